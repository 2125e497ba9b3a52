"""Plots as data, with no Qt. The window draws them in pyqtgraph; files and the report get them as SVG."""

"""Typed spans in any format, with brat's relations and attributes."""

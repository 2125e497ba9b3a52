"""The panels that set many systems side by side."""

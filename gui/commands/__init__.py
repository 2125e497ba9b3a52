"""Turns commands and gestures into edits of the project."""

"""Scores as data and as text."""

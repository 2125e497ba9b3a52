"""Checks on files."""

"""Data that ships with Goldsmith."""

from pathlib import Path

FOLDER = Path(__file__).parent

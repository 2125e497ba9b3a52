"""Intervals and tests from the documents' tallies. This imports numpy, so import it only where it is used."""

"""From paths to a project: which file is what, pairing, and repairs."""

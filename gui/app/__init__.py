"""The program: its start, the window and the workspace."""

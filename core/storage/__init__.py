"""What is kept on disk: the gold's files, the project file with its journal, and patches."""

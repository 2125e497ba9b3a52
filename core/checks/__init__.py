"""What is wrong with a file or a gold, and how to mend it."""

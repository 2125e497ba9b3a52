"""The text with its marks. Only the lines on screen are laid out, so a long document costs what a short one does."""

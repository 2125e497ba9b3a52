"""A frozen language model, and a tagger on top of it that learns from the gold itself. It all works offline."""

"""Text: offsets and their units, words and sentences, and the wording of messages."""

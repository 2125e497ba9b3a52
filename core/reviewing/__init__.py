"""Finding errors in a gold, suggesting mentions, and settling what annotators disagree on."""

"""What the formats for entity linking share."""

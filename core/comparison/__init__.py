"""Setting many systems side by side: the table of all their cases, gaps, buckets and teams."""

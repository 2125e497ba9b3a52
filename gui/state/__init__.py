"""What the window shows, apart from any widget: the selection, the leaderboard, jobs and settings."""

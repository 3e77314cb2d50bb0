"""Pictures, videos and reports, made with no display."""

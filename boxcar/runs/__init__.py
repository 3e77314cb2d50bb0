"""Opens a run of either kind, plain or an expedition, from what a user asks or has stored."""

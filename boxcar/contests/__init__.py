"""Leaderboards, tournaments and comparisons of searches."""

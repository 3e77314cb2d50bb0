"""A track as data: its ground, the families that generate it, and edits to it."""

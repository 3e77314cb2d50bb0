"""Reads what release 2.0.0 stored, and upgrades it. These readers must go on reading all of it."""

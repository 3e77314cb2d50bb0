"""Reads what release 1.0.0 stored, and upgrades it. These readers must never change."""

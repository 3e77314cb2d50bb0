"""Builds cars and ground as pymunk bodies, and drives one car at a time."""

"""A car as data: its genes, measurements, mass and colours, and edits to it."""

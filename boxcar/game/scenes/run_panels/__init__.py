"""What the scenes of a run are made of: its replay, its dock, and the link to its training."""

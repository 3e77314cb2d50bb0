"""An expedition as data: its levels, and how far a run has come through them."""

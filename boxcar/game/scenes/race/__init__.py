"""The race: the player's controls, the drive under way, and its results."""

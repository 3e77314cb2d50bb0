"""The game's sound, all of it synthesised."""

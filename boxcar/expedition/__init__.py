"""The Expedition: a game that hands one level after another to the training loop."""

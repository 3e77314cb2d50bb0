"""The kinds of part that a car may have on its chassis, a module for each."""

"""One module for each lesson's screen."""

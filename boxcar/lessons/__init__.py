"""Small classic problems that show the searches without the cars."""

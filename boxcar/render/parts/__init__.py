"""How each kind of part looks, a module for each."""

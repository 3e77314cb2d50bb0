"""The kinds of part as pymunk bodies and forces, a module for each."""

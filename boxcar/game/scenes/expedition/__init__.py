"""The screens of an expedition: its live levels, their cards, the map and the team."""

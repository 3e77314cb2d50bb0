"""The air and the water of this flat world. Its areas are those of the side view."""

WATER_DENSITY = 130.0  # kg displaced by each square metre
AIR_DENSITY = 1.2  # kg/m³, near the ground
THIN_AIR_FROM = 9.0  # m above the highest ground nearby, where the air begins to thin
NO_AIR_FROM = 18.0  # m; so whatever flies stays in view with the ground
NEARBY = 16.0  # m either way
DROWNING_SECONDS = 1.5  # that an engine lasts under water

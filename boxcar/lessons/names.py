"""The lessons by name. Importing this loads none of them."""

LESSONS = {
    "phrase": "Random letters evolve into any text that you type",
    "landscape": "A thousand dots climb a map of fitness",
    "faces": "Your clicks are the fitness: breed an avatar",
    "picture": "Translucent triangles evolve to copy an image",
}
LANDSCAPES = {
    "peak": "One peak: everyone climbs it",
    "peaks": "Many peaks: it is easy to settle on a low one",
    "moving": "A moving peak: only a varied population keeps up",
    "crowding": "Crowding lowers fitness, so the population spreads out",
}
DEFAULT_PHRASE = "Hello, world"

"""The lessons by name. Importing this loads none of them."""

from typing import NamedTuple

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


class Guide(NamedTuple):
    goal: str
    things_to_try: tuple[str, ...]


GUIDES = {
    "phrase": Guide(
        "Reach the text in as few generations as you can.",
        (
            "Set the mutation rate to 0 and restart. Why does it stop short?",
            "Set it to 1. Why does it never settle?",
            "Switch crossover to none. How much longer does it take?",
        ),
    ),
    "landscape": Guide(
        "Get the dots onto the highest peak, on every map.",
        (
            "On peaks, make the mutation size tiny and restart a few times.",
            "On moving, set the mutation rate to 0 and watch them fall behind.",
            "On crowding, see whether any selection can pull them together.",
        ),
    ),
    "faces": Guide(
        "Breed the angriest face that you can in 20 clicks.",
        (
            "Vote for one feature at a time, such as the eyebrows.",
            "When all look alike, raise the mutation size under Settings.",
            "Start a new batch and aim for the same face. Do you get it?",
        ),
    ),
    "picture": Guide(
        "Make the copy as like the image as you can in a minute.",
        (
            "Begin with a large mutation size, and shrink it as the copy takes shape.",
            "Raise the mutation rate. Why does changing more at once do worse?",
            "Drop a photo of your own on the window.",
        ),
    ),
}

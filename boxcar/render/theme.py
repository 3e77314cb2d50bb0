"""The game's colours: one set for panels and text, and a palette for each terrain family."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from boxcar.model.colour import Colour
from boxcar.model.outcome import Ending
from boxcar.model.track.track import Track


def rgb(code: str) -> Colour:
    return int(code[0:2], 16), int(code[2:4], 16), int(code[4:6], 16)


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return (
        round(a[0] + (b[0] - a[0]) * share),
        round(a[1] + (b[1] - a[1]) * share),
        round(a[2] + (b[2] - a[2]) * share),
    )


WHITE = rgb("ffffff")
INK = rgb("121826")
PANEL = rgb("1a2236")
RAISED = rgb("283350")
LINE = rgb("3a4768")
TEXT = rgb("f1f4fb")
MUTED = rgb("9aa7c4")
GOLD = rgb("ffc53d")
GREEN = rgb("4ade9b")
BLUE = rgb("5cb8ff")
RED = rgb("ff6b6b")
VIOLET = rgb("b794ff")
ICE = rgb("a8ecff")
WATER = rgb("1c8fd6")
FOAM = rgb("f2fdff")

ENDINGS = {
    Ending.FINISHED: GREEN,
    Ending.STALLED: GOLD,
    Ending.FLIPPED: RED,
    Ending.FELL: VIOLET,
    Ending.ROLLED_BACK: BLUE,
    Ending.OUT_OF_TIME: MUTED,
    Ending.FAULT: WHITE,
    Ending.DROPPED: rgb("ff9a4d"),
    Ending.STOPPED: MUTED,
    Ending.SANK: rgb("2fd4d9"),
}


SKYLINES = ("rolling", "jagged", "mesa")
FADE_METRES = 10.0  # from one region's scenery to the next
FADE_STEPS = 10  # few, since the sky and the plants are drawn afresh for each


@dataclass(frozen=True)
class Palette:
    zenith: Colour
    horizon: Colour
    sun: Colour
    ridge: Colour
    edge: Colour
    topsoil: Colour
    bedrock: Colour
    skyline: tuple[float, ...]  # how much it has of each of `SKYLINES`
    plant: str  # pine, bush, palm, cactus or crystal


PALETTE_COLOURS = ("zenith", "horizon", "sun", "ridge", "edge", "topsoil", "bedrock")


def _palette(colours: str, skyline: str, plant: str) -> Palette:
    """`colours` are hex codes, in the order of `PALETTE_COLOURS`."""
    codes = zip(PALETTE_COLOURS, colours.split(), strict=True)
    named = {name: rgb(code) for name, code in codes}
    shares = tuple(1.0 if name == skyline else 0.0 for name in SKYLINES)
    return Palette(**named, skyline=shares, plant=plant)


PALETTES = {
    "classic": _palette("3d8fe0 d6f0f5 fffbe0 3f8594 74c947 9a6640 40282a", "jagged", "pine"),
    "hills": _palette("58aee8 fdf3cf fffdf0 4f9e6c 9bd943 a8763f 4a3024", "rolling", "bush"),
    "peak": _palette("2f5fae f6d9d0 fff3e6 5a6b9c f2f6fc 737c96 2b3048", "jagged", "pine"),
    "stairs": _palette("3fa7b5 fbe9bd fffbea c08a5c f7dc9c cf9a5c 63402e", "mesa", "bush"),
    "jumps": _palette("6a4fa8 ffbd7a fff0c2 a04f62 f6b564 b8573a 451f2e", "mesa", "cactus"),
    "rubble": _palette("5d7d99 efdcc0 fff8e8 7d7670 c9bb9c 85766a 332d30", "jagged", "cactus"),
    "tunnel": _palette("23285c 8f8ad0 e8e6ff 40407e 6ee7cf 4a4272 1a1730", "jagged", "crystal"),
    "ice": _palette("3a79b8 e3f7ff ffffff 74a7cc ffffff 5a7ba3 22304f", "jagged", "pine"),
    "speedway": _palette("3b3f96 ff9d8a ffe9b0 6d4483 30354a 8a6a78 2c2238", "rolling", "bush"),
    "gauntlet": _palette("3a2450 f28f5c ffe3a3 6e3448 e8a04a 66444a 221822", "jagged", "crystal"),
    "bridges": _palette("2e8f9e d8f5d8 fffde6 2f7a63 5fd068 7a5a44 2a2426", "jagged", "bush"),
    "junkyard": _palette("6f8296 f5d6a0 fff4d6 8a6f5c a39a7c 6b5b52 29242a", "mesa", "cactus"),
    "endless": _palette("4a5fd0 ffd9e8 fffaf0 7a6aa8 8fe08a 8a6258 30222e", "rolling", "pine"),
    "lake": _palette("2f9be0 e4f8ee fffbe0 3d9488 86d65a c9a56b 54402f", "rolling", "palm"),
    "chasm": _palette("2d7fd0 ffe3bd fff6dc a8688a e9b872 b5603c 47222a", "mesa", "cactus"),
    "cliff": _palette("5f8fe0 ffe2d2 fffaf0 5f8a9c 7fcf6a c9c0ac 57525c", "mesa", "pine"),
    "gale": _palette("3d5273 b9c9c8 e9efe6 4c6b6c a9b95a 6f5f4a 2a2830", "rolling", "bush"),
    "triathlon": _palette("1f86d6 fff0c9 fffdf0 3f8fa0 f3dc94 c08a55 4d3230", "jagged", "palm"),
}


def palette_for(family: str) -> Palette:
    return PALETTES.get(family, PALETTES["classic"])


def palette_at(track: Track, x: float) -> Palette:
    """Where a track has regions, their scenery fades from one to the next."""
    if not track.regions:
        return palette_for(track.family)
    # A fade is centred on the border, so a region begins to show before it.
    begun = bisect_left(track.regions, x + FADE_METRES / 2, key=lambda region: region.x)
    region = track.regions[max(begun - 1, 0)]
    before = track.regions[max(begun - 2, 0)]
    share = (x - region.x) / FADE_METRES + 0.5
    step = round(FADE_STEPS * min(max(share, 0), 1))
    return _faded(palette_for(before.family), palette_for(region.family), step / FADE_STEPS)


@lru_cache(maxsize=64)
def _faded(one: Palette, other: Palette, share: float) -> Palette:
    colours = {
        name: mix(getattr(one, name), getattr(other, name), share) for name in PALETTE_COLOURS
    }
    skyline = tuple(a + (b - a) * share for a, b in zip(one.skyline, other.skyline, strict=True))
    plant = other.plant if share > 0.5 else one.plant
    return Palette(**colours, skyline=skyline, plant=plant)

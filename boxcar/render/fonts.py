"""Draws a line of text. Letters that the bundled fonts lack come from the system's."""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import pygame
import pygame.freetype
from pygame import Surface

from boxcar.model.colour import Colour

FONTS = {
    "text": "Inter-Medium.otf",
    "bold": "Inter-Bold.otf",
    "logo": "InterDisplay-BlackItalic.otf",
    "mono": "JetBrainsMono-Bold.ttf",
}
# How the names of wide-ranging fonts begin on Windows, macOS and Linux, in order of preference.
SYSTEM_FONTS = (
    "segoeui", "microsoftyahei", "malgungothic", "yugothic", "nirmalaui", "leelawadee",
    "pingfang", "hiragino", "applesdgothic", "geezapro", "arialunicode",
    "notosanscjk", "notosansarabic", "dejavusans", "wenquanyi", "droidsans", "notosans",
)  # fmt: skip
SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
RIGHT_TO_LEFT = ("Arab", "Hebr")


def font_path(font: str) -> str:
    return str(files("boxcar_assets") / "fonts" / FONTS[font])


def needs_system_font(text: str, font: str = "text") -> bool:
    return not text.isascii() and any(_file_for(char, font) != font_path(font) for char in text)


def text_width(text: str, font: str, size: int) -> int:
    return sum(face.size(run)[0] for run, face in _runs(text, font, size))


def render_line(text: str, font: str, size: int, colour: Colour) -> Surface:
    own = load_font(font_path(font), size)
    runs = [(run, face) for run, face in _runs(text, font, size) if face.size(run)[0]]
    if all(face is own for _, face in runs):
        return own.render(text if runs else " ", True, colour)
    spare = size // 4  # above and below, for scripts that are taller
    width = text_width(text, font, size) + 2
    line = Surface((width, own.get_height() + 2 * spare), pygame.SRCALPHA)
    x = 0
    for run, face in runs:
        top = spare + own.get_ascent() - face.get_ascent()
        line.blit(face.render(run, True, colour), (x, top))
        x += face.size(run)[0]
    return line


def load_font(path: str, size: int, script: str = "") -> pygame.font.Font:
    """Do not keep it: any code in the process may call `pygame.quit`, which voids every font."""
    try:
        _open_font(path, size, script).get_height()
    except pygame.error:
        _open_font.cache_clear()
    return _open_font(path, size, script)


@lru_cache(maxsize=128)
def _open_font(path: str, size: int, script: str) -> pygame.font.Font:
    pygame.font.init()
    face = pygame.font.Font(path, max(size, 1))
    if script:
        face.set_script(script)
        face.set_direction(
            pygame.DIRECTION_RTL if script in RIGHT_TO_LEFT else pygame.DIRECTION_LTR
        )
    return face


@cache
def system_font_files() -> list[str]:
    names = sorted(pygame.font.get_fonts())
    paths = []
    for start in SYSTEM_FONTS:
        paths += [pygame.font.match_font(name) for name in names if name.startswith(start)]
    return [path for path in dict.fromkeys(paths) if path]  # each only once


def _runs(text: str, font: str, size: int) -> Iterator[tuple[str, pygame.font.Font]]:
    """Stretches that share a font and a script. A space stays with the word before it."""
    if not needs_system_font(text, font):
        yield text, load_font(font_path(font), size)
        return
    own = (font_path(font), "")
    kinds = [(_file_for(char, font), _script_of(char)) for char in text]
    for at in range(1, len(text) - 1):
        before, after = kinds[at - 1], kinds[at + 1]
        if text[at] == " " and before == after and before != own:
            kinds[at] = before
    start = 0
    for (path, script), alike in groupby(kinds):
        end = start + len(list(alike))
        yield text[start:end], load_font(path, size, script)
        start = end


def _script_of(char: str) -> str:
    first_word, _, _ = unicodedata.name(char, "").partition(" ")
    return SCRIPTS.get(first_word, "")


@lru_cache(maxsize=4096)
def _file_for(char: str, font: str) -> str:
    own = font_path(font)
    if char.isascii() or _has(own, char):
        return own
    return next((path for path in system_font_files() if _has(path, char)), own)


def _has(path: str, char: str) -> bool:
    try:
        return _has_glyph(path, char)
    except pygame.error:  # voided by `pygame.quit`
        _glyphs_of.cache_clear()
        return _has_glyph(path, char)


def _has_glyph(path: str, char: str) -> bool:
    face = _glyphs_of(path)
    return face is not None and face.get_metrics(char) != [None]


@cache
def _glyphs_of(path: str) -> pygame.freetype.Font | None:
    """Unlike pygame.font, freetype says which characters a font lacks."""
    pygame.freetype.init()
    try:
        face = pygame.freetype.Font(path, 12, ucs4=True)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None

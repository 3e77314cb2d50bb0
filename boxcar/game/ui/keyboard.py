"""Makes shortcuts work on every keyboard layout."""

from string import ascii_lowercase

import pygame
from pygame import Event

# What each position bears on a US keyboard.
LETTERS = {pygame.KSCAN_A + index: ord(letter) for index, letter in enumerate(ascii_lowercase)}
DIGITS = {pygame.KSCAN_1 + index: ord(digit) for index, digit in enumerate("1234567890")}
SIGNS = {pygame.KSCAN_MINUS: pygame.K_MINUS, pygame.KSCAN_EQUALS: pygame.K_EQUALS}
US_KEYS = LETTERS | DIGITS | SIGNS


def with_latin_key(event: Event) -> Event:
    """A key that types a letter outside ASCII counts as the US key in the same position.

    Typed text arrives in other events, and is left alone.
    """
    if event.type not in (pygame.KEYDOWN, pygame.KEYUP) or pygame.key.name(event.key):
        return event
    key = US_KEYS.get(getattr(event, "scancode", 0), event.key)
    return Event(event.type, event.dict | {"key": key})

"""The system's clipboard. Whatever is wrong with it is raised as a BoxCarError."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from boxcar.errors import BoxCarError


def read_text() -> str:
    """Empty if the clipboard is, or if it holds something else, such as a picture."""
    with explained():
        return pygame.scrap.get_text()


def write_text(text: str) -> None:
    with explained():
        pygame.scrap.put_text(text)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError:
        raise BoxCarError("the clipboard's text cannot be read; copy it again") from None
    except pygame.error as error:
        raise BoxCarError(f"the clipboard is out of reach ({error})") from None

"""Pictures as text, for pages that stand alone."""

import base64
import io

import pygame
from pygame import Surface


def embedded(surface: Surface) -> str:
    buffer = io.BytesIO()
    pygame.image.save(surface, buffer, "picture.png")
    return data_url(buffer.getvalue())


def data_url(picture: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64," + base64.b64encode(picture).decode()

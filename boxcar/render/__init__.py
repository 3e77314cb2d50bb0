"""Draws tracks, cars and charts on any Surface, from traces alone."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "boxcar")
os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # or input methods hide their list of candidates

import pygame

from boxcar.errors import BoxCarError

if not getattr(pygame, "IS_CE", False):
    raise BoxCarError(
        "the old pygame package is hiding pygame-ce; "
        "run: pip uninstall -y pygame && pip install --force-reinstall pygame-ce"
    )

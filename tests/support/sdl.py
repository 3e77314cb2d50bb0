"""The SDL library that pygame has loaded, for what pygame cannot do itself."""

import ctypes
from pathlib import Path

import psutil


def sdl_library():
    paths = (region.path for region in psutil.Process().memory_maps())
    return ctypes.CDLL(next(path for path in paths if Path(path).name.startswith("libSDL2-2")))

"""Writes a film as a GIF, an MP4 or a PNG, one frame at a time."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from typing import cast

import numpy as np
import pygame
from PIL import GifImagePlugin, Image
from pygame import Surface

from boxcar.errors import BoxCarError
from boxcar.export.film import Shot
from boxcar.physics.driving import ShowProgress
from boxcar.render.camera import Camera
from boxcar.storage.files import replacing

GIF_SIZE = (512, 288)  # pixels
GIF_RATE = 25  # frames a second; GIF delays come in steps of 10 ms
UNCHANGED = 127  # the transparent index, after all the colours
VIDEO_SIZE = (1280, 720)  # pixels
VIDEO_RATE = 50  # frames a second
PALETTE_SAMPLES = 4  # frames from each shot


def require_format(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise BoxCarError(f"export writes .gif, .mp4 or .png, not {path.name}")


def export_film(film: Sequence[Shot], path: Path, progress: ShowProgress = lambda _: None) -> None:
    require_format(path)
    with replacing(path) as scratch:
        write = WRITERS[path.suffix.lower()]
        write(film, scratch, progress)


def _write_png(film: Sequence[Shot], path: Path, _progress: ShowProgress) -> None:
    still = _still(film[-1], VIDEO_SIZE, share=0.6)
    _image(still).save(path, "PNG")


def _write_gif(film: Sequence[Shot], path: Path, progress: ShowProgress) -> None:
    """One palette and no dithering keep flat colours flat, which is what GIFs compress."""
    width, height = GIF_SIZE
    palette = _gif_palette(film)
    previous = np.full((height, width), UNCHANGED, np.uint8)
    with path.open("wb") as file:
        file.writelines(_gif_header(palette))
        for surface in _frames(film, GIF_SIZE, GIF_RATE, progress):
            pixels = np.asarray(_image(surface).quantize(palette=palette, dither=Image.Dither.NONE))
            changes = Image.fromarray(np.where(pixels == previous, UNCHANGED, pixels))
            previous = pixels
            chunks = GifImagePlugin.getdata(
                changes, transparency=UNCHANGED, duration=1000 // GIF_RATE, disposal=1
            )
            file.writelines(chunks)
            chunks.clear()  # Pillow's collector would hold them until the next full collection
        file.write(b";")  # the mark that ends a GIF


def _gif_palette(film: Sequence[Shot]) -> Image.Image:
    """A sheet of stills from every shot, reduced to the colours that the whole GIF will have."""
    width, height = GIF_SIZE
    shares = [(index + 1) / PALETTE_SAMPLES for index in range(PALETTE_SAMPLES)]
    sheet = Image.new("RGB", (width, height * len(film) * len(shares)))
    for index, (shot, share) in enumerate(product(film, shares)):
        still = _still(shot, GIF_SIZE, share)
        sheet.paste(_image(still), (0, index * height))
    return sheet.quantize(colors=UNCHANGED, method=Image.Quantize.MAXCOVERAGE, kmeans=1)


def _gif_header(palette: Image.Image) -> list[bytes]:
    """Its table of colours is filled up with black, as far as the transparent index."""
    table_size = 3 * (UNCHANGED + 1)  # red, green and blue for each
    colours = bytes(palette.getpalette() or [])
    cover = palette.crop((0, 0, *GIF_SIZE))
    cover.putpalette(colours[:table_size].ljust(table_size, b"\0"))
    header, _ = GifImagePlugin.getheader(cover, info={"loop": 0})
    return header


def _write_mp4(film: Sequence[Shot], path: Path, progress: ShowProgress) -> None:
    try:
        import imageio_ffmpeg
    except ImportError:
        raise BoxCarError('MP4 needs the video extra: pip install ".[video]"') from None
    try:
        ffmpeg = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise BoxCarError("ffmpeg was not found; reinstall the video extra") from None
    width, height = VIDEO_SIZE
    source = f"-f rawvideo -pix_fmt bgr0 -s {width}x{height} -r {VIDEO_RATE} -i -"
    # The lookahead, which this preset leaves out, halves the file at no cost in time.
    speed = "-preset superfast -x264-params mbtree=1:rc-lookahead=10"
    encoding = f"-vcodec libx264 -pix_fmt yuv420p {speed} -crf 22 -movflags +faststart"
    command = [ffmpeg, "-y", "-v", "error", *source.split(), *encoding.split(), path.absolute()]
    # Not through imageio-ffmpeg's own writer, which ignores the exit status.
    with (
        tempfile.TemporaryFile() as log,
        Popen(command, stdin=PIPE, stdout=DEVNULL, stderr=log) as process,
    ):
        assert process.stdin
        took_every_frame = False
        with suppress(OSError), process.stdin:
            for surface in _frames(film, VIDEO_SIZE, VIDEO_RATE, progress):
                process.stdin.write(cast(bytes, surface.get_buffer()))
            took_every_frame = True
        status = process.wait()
        log.seek(0)
        complaint = log.readline().decode("ascii", "backslashreplace").strip()
    # It reports some failures to write, such as a full disk, and still exits with 0.
    if status or complaint or not took_every_frame:
        reason = complaint or f"status {status}"
        raise BoxCarError(f"ffmpeg failed ({reason}); nothing was written")


WRITERS = {".png": _write_png, ".gif": _write_gif, ".mp4": _write_mp4}


def _frames(
    film: Sequence[Shot], size: tuple[int, int], rate: int, progress: ShowProgress
) -> Iterator[Surface]:
    total = sum(shot.frame_count(rate) for shot in film)
    done = 0
    for shot in film:
        for surface in shot.frames(size, rate):
            progress(done / total)
            yield surface
            done += 1


def _still(shot: Shot, size: tuple[int, int], share: float) -> Surface:
    surface = Surface(size, depth=32)
    shot.draw(surface, Camera(), share * shot.duration)
    return surface


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))

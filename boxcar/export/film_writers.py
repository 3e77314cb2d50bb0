"""Writes a film as a GIF, an MP4 or a PNG, one frame at a time."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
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

GIF_SIZE, GIF_RATE = (512, 288), 25  # GIF delays come in steps of 10 ms
UNCHANGED = 127  # the transparent index, after all the colours
VIDEO_SIZE, VIDEO_RATE = (1280, 720), 50
PALETTE_SAMPLES = 4  # frames from each shot


def require_format(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise BoxCarError(f"export writes .gif, .mp4 or .png, not {path.name}")


def export_film(film: Sequence[Shot], path: Path, progress: ShowProgress = lambda _: None) -> None:
    require_format(path)
    with replacing(path) as scratch:
        WRITERS[path.suffix.lower()](film, scratch, progress)


def _write_png(film: Sequence[Shot], path: Path, _progress: ShowProgress) -> None:
    _image(_still(film[-1], VIDEO_SIZE, 0.6)).save(path, "PNG")


def _write_gif(film: Sequence[Shot], path: Path, progress: ShowProgress) -> None:
    """One palette and no dithering keep flat colours flat, which is what GIFs compress."""
    width, height = GIF_SIZE
    shares = [(index + 1) / PALETTE_SAMPLES for index in range(PALETTE_SAMPLES)]
    stills = [_image(_still(shot, GIF_SIZE, share)) for shot in film for share in shares]
    sheet = Image.new("RGB", (width, height * len(stills)))
    for index, still in enumerate(stills):
        sheet.paste(still, (0, index * height))
    palette = sheet.quantize(UNCHANGED, Image.Quantize.MAXCOVERAGE, kmeans=1)
    previous = np.full((height, width), UNCHANGED, np.uint8)
    with path.open("wb") as file:
        cover = palette.crop((0, 0, *GIF_SIZE))
        cover.putpalette([*(palette.getpalette() or []), *[0] * 3 * UNCHANGED][: 3 * UNCHANGED + 3])
        file.writelines(GifImagePlugin.getheader(cover, info={"loop": 0})[0])
        for surface in _frames(film, GIF_SIZE, GIF_RATE, progress):
            pixels = np.asarray(_image(surface).quantize(palette=palette, dither=Image.Dither.NONE))
            changes = Image.fromarray(np.where(pixels == previous, UNCHANGED, pixels))
            previous = pixels
            chunks = GifImagePlugin.getdata(
                changes, transparency=UNCHANGED, duration=1000 // GIF_RATE, disposal=1
            )
            file.writelines(chunks)
            chunks.clear()  # Pillow's collector would hold them until the next full collection
        file.write(b";")


def _write_mp4(film: Sequence[Shot], path: Path, progress: ShowProgress) -> None:
    try:
        import imageio_ffmpeg
    except ImportError:
        raise BoxCarError('MP4 needs the video extra: pip install ".[video]"') from None
    try:
        ffmpeg = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise BoxCarError("ffmpeg was not found; reinstall the video extra") from None
    size = "{}x{}".format(*VIDEO_SIZE)
    source = f"-f rawvideo -pix_fmt bgr0 -s {size} -r {VIDEO_RATE} -i -"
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
        raise BoxCarError(f"ffmpeg failed ({complaint or f'status {status}'}); nothing was written")


WRITERS = {".png": _write_png, ".gif": _write_gif, ".mp4": _write_mp4}


def _frames(
    film: Sequence[Shot], size: tuple[int, int], rate: int, progress: ShowProgress
) -> Iterator[Surface]:
    total = sum(shot.frame_count(rate) for shot in film)
    for done, surface in enumerate(frame for shot in film for frame in shot.frames(size, rate)):
        progress(done / total)
        yield surface


def _still(shot: Shot, size: tuple[int, int], share: float) -> Surface:
    surface = Surface(size, depth=32)
    shot.draw(surface, Camera(), share * shot.duration)
    return surface


def _image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))

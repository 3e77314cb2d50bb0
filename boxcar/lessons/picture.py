"""Copy an image with translucent triangles, each generation bred from a single parent."""

import warnings
from pathlib import Path

import numpy as np
import pygame
from PIL import Image, ImageDraw, ImageOps

from boxcar.arrays import Floats
from boxcar.errors import BoxCarError
from boxcar.lessons.base import Lesson
from boxcar.model.car.edits import starter
from boxcar.render.car_pictures import car_picture
from boxcar.search.gene_layout import Group, Layout
from boxcar.search.options import SearchOptions
from boxcar.storage.files import replacing

TRIANGLES = 60
GENES_EACH = 10  # three corners, then red, green, blue and opacity
JUDGED_SIZE = 56  # pixels a side
SHOWN_SIZE = 512
MAX_PIXELS = 150_000_000


class Picture(Lesson):
    generations = 2000

    def __init__(self, seed: int, image: Path | Image.Image | None = None) -> None:
        if isinstance(image, Path):
            image = _read(image)
        self.target = image or _car()
        self._wanted = np.asarray(self.target.resize((JUDGED_SIZE, JUDGED_SIZE)), np.float32)
        self._ground = tuple(self._wanted.mean(axis=(0, 1)).astype(int).tolist())
        options = SearchOptions(
            "ga",
            population=8,
            selection="truncation",
            top=1,
            crossover="none",
            mutation_rate=0.006,
            mutation_size=0.22,
            elites=1,
        )
        triangles = Group(start=0, count=TRIANGLES, width=GENES_EACH)
        layout = Layout(TRIANGLES * GENES_EACH, groups=(triangles,))
        super().__init__(layout, options, seed)

    def score(self, genes: Floats) -> Floats:
        """1 for a perfect copy."""
        errors = []
        for individual in genes:
            copy = np.asarray(self.paint(individual, JUDGED_SIZE))
            errors.append(np.square(self._wanted - copy).mean())
        scores: Floats = 1 - np.sqrt(np.array(errors, float)) / 255
        return scores

    def paint(self, genes: Floats, size: int) -> Image.Image:
        image = Image.new("RGB", (size, size), self._ground)
        brush = ImageDraw.Draw(image, "RGBA")
        triangles = genes.reshape(TRIANGLES, GENES_EACH)
        # A corner may lie a little outside the image, so that its edges can be covered.
        corners = ((triangles[:, :6] * 1.3 - 0.15) * size).tolist()
        colours = (triangles[:, 6:] * (255, 255, 255, 200)).astype(int).tolist()
        for triangle, colour in zip(corners, colours, strict=True):
            brush.polygon(triangle, tuple(colour))
        return image

    def save(self, path: Path) -> None:
        with replacing(path) as scratch:
            self.paint(self.genes[0], 2 * SHOWN_SIZE).reduce(2).save(scratch, "PNG")

    def status(self) -> str:
        return f"{self.scores[0]:.1%} alike"


def _car() -> Image.Image:
    size = SHOWN_SIZE, SHOWN_SIZE
    pixels = pygame.image.tobytes(car_picture(starter(), "classic", size), "RGB")
    return Image.frombytes("RGB", size, pixels)


def _read(path: Path) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as image:
            if image.width * image.height > MAX_PIXELS:
                raise ValueError(f"it has over {MAX_PIXELS:,} pixels")
            image.draft("RGB", (SHOWN_SIZE, SHOWN_SIZE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise BoxCarError(f"cannot read {path} as a picture ({error}); use a PNG or JPEG") from None
    square = ImageOps.fit(upright, (SHOWN_SIZE, SHOWN_SIZE))
    paper = Image.new("RGBA", square.size, "white")
    return Image.alpha_composite(paper, square).convert("RGB")

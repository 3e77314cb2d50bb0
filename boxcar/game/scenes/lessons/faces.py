"""The faces lesson: the Breed scene, for avatars."""

from collections.abc import Mapping, Sequence
from typing import Any

import pygame

from boxcar.arrays import Floats, Mask
from boxcar.game.app import App
from boxcar.game.scenes.voting_grid import VotingGrid
from boxcar.game.ui.widgets import Button
from boxcar.lessons.base import changed_options
from boxcar.lessons.faces import LAYOUT, OPTIONS, Face, face_picture
from boxcar.lessons.names import GUIDES
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.storage.files import free_path, replacing
from boxcar.storage.saves_folder import EXPORTS

SAVED_SIZE = 512


class Faces(VotingGrid[Face]):
    title = "Faces"
    guide = GUIDES["faces"]
    help = (
        "Genes set the eyes, eyebrows, nose and mouth. A click is a vote, and breeds that face "
        "with the top-voted one. The child starts with its parents' scores, weighted by how much "
        "it takes after each, and replaces the least liked face."
    )

    def __init__(
        self, app: App, seed: int | None = None, changes: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(app, LAYOUT, changed_options(changes or {}, OPTIONS), seed)

    def grow(self, genes: Floats, mutated: Mask, parents: Sequence[Face]) -> Face:
        return tuple(genes.tolist())

    def draw_body(self, canvas: Canvas, body: Face) -> None:
        canvas.surface.fill(theme.RAISED)
        size = round(0.9 * min(canvas.surface.get_size()))
        canvas.image(face_picture(body, size), canvas.area.center)

    def buttons(self) -> list[Button]:
        return [Button("Save best", self._save, key="s", look="primary")]

    def _save(self) -> None:
        path = free_path(EXPORTS, "face", ".png")
        picture = face_picture(self.favourites()[0].body, SAVED_SIZE)
        with replacing(path) as scratch, scratch.open("wb") as file:
            pygame.image.save(picture, file, path.name)
        self.app.notices.show("The top-voted face is saved", file=path)

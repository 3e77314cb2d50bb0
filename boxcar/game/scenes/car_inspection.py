"""One car up close: its genes in plain words, its parents, and the champion's family line."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from pygame import FRect

from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui.highlight import highlight
from boxcar.game.ui.layout import PAD, cut_bottom, cut_right, grid, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.description import mutations, traits
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.lineage import Individual, spread
from boxcar.model.text import counted
from boxcar.render import theme
from boxcar.render.canvas import BODY, HEADING, NOTE, Canvas
from boxcar.render.car_pictures import draw_car_picture
from boxcar.storage.run_history import Log

STRIP = 9


class CarInspection(Scene):
    help = "Click any car in the family line to inspect it. A part that mutates shifts its colour."

    def __init__(
        self,
        app: App,
        car: Champion,
        individual: Individual | None,
        log: Log,
        champion: int,
        relatives: Iterable[Individual],
    ) -> None:
        """With no `individual`, the car is the champion."""
        super().__init__(app)
        self.car = car
        self.individual = individual
        self.line: list[Individual] | None = None
        self._known = {relative.id: relative for relative in relatives}
        parent = individual.parent if individual else None
        app.task_pool.submit(Log.family_lines, log, champion, parent, then=self._arrive)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app = self.app
        car = self.car
        canvas.fill(canvas.area, theme.INK)
        buttons = [
            Button("Save car", partial(sharing.save_car, app, car), "s"),
            Button("Garage", partial(app.go.garage, car), "g"),
            Button("Drive it", partial(app.go.race, car), "d"),
        ]
        born = f"born in generation {self.individual.born:,}" if self.individual else ""
        below = self.top_bar(canvas, ui, car.name, born, buttons)
        upper, lower = cut_bottom(padded(below), 190)
        upper.h -= PAD
        picture, facts = cut_right(upper, 680)
        picture.w -= PAD
        draw_car_picture(canvas, picture, car.genome, car.track.family, theme.INK)
        canvas.panel(facts)
        found = traits(car.design)
        line = 27 if len(found) <= 7 else 22
        inner = padded(facts, 20)
        genes, parents = cut_bottom(inner, inner.h - 48 - line * len(found))
        canvas.text("Its genes", genes.topleft, HEADING, "topleft")
        for row, (trait, value) in enumerate(found):
            y = genes.y + 46 + line * row
            canvas.text(trait, (genes.x, y), BODY.tinted(theme.MUTED))
            canvas.text(value, (genes.x + 100, y))
        self._draw_parents(canvas, parents)
        self._draw_line(canvas, ui, lower)

    def _arrive(self, lines: list[list[Individual]]) -> None:
        self.line = lines[0]
        self._known |= {car.id: car for line in lines for car in line}
        if self.individual is None and self.line:
            self.individual = self.line[-1]

    def _select(self, individual: Individual, _at: object) -> None:
        self.individual = individual
        origin = replace(self.car.origin, generation=individual.born)
        spec = DriveSpec(individual.genome, self.car.track, self.car.rules)
        self.car = Champion(nickname(individual.genome), spec, origin=origin)

    def _draw_parents(self, canvas: Canvas, area: FRect) -> None:
        canvas.text("Its parents", area.topleft, HEADING, "topleft")
        individual = self.individual
        if individual is None:
            return
        top = area.y + 34
        if individual.parent is None:
            canvas.paragraph("None: it is a founder.", (area.x, top), area.w, BODY)
            return
        parent = self._known.get(individual.parent)
        genomes = [parent.genome] if parent else []
        if individual.mate_genome:
            genomes.append(individual.mate_genome)
        height = min(area.bottom - top, 150)
        for index, genome in enumerate(genomes):
            picture = FRect(area.x + index * 184, top, 172, height)
            draw_car_picture(canvas, picture, genome, self.car.track.family)
        x = area.x + 184 * len(genomes) + 6
        mixing = "A cross of two parents." if individual.mate_genome else "A copy of one parent."
        changed = "; ".join(mutations(individual.genome, individual.mutated)) or "nothing"
        canvas.paragraph(
            f"{mixing}\nMutated: {changed}.", (x, top), area.right - x, BODY._replace(size=14)
        )

    def _draw_line(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        canvas.panel(area)
        inner = padded(area, 16)
        heading = canvas.text("The champion's family line", inner.topleft, HEADING, "topleft")
        count = "looking it up…" if self.line is None else counted(len(self.line), "car")
        canvas.text(count, (heading.right + 12, heading.centery + 1), NOTE)
        cells = grid(FRect(inner.x, inner.y + 34, inner.w, inner.h - 56), STRIP, 1, gap=12)
        for car, cell in zip(spread(self.line or [], STRIP), cells, strict=False):
            pointed = ui.zone(f"Born {car.born}", cell, partial(self._select, car))
            lit = highlight(car == self.individual, pointed, plain=theme.PANEL, pointed=theme.MUTED)
            canvas.frame(cell, lit)
            draw_car_picture(canvas, cell, car.genome, self.car.track.family, lit)
            caption = f"Generation {car.born:,}"
            canvas.text(caption, (cell.centerx, cell.bottom + 16), NOTE, "center", width=cell.w)

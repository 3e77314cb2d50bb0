"""Saved champions driving, alone or against each other."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, FRect

from boxcar.game import routes, sharing, theatre
from boxcar.game.app import App
from boxcar.game.scene import PAD, ROW, Scene, cut_bottom, cut_right, padded
from boxcar.game.theatre import Theatre
from boxcar.game.widgets import Button, Widgets
from boxcar.model.champion import Champion
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.render.stage import Actor
from boxcar.training.jobs import lined_up


class Replay(Scene):
    help = "Drag the bar to scrub. In a race, click a car or its name to follow it."

    def __init__(self, app: App, cars: Sequence[Champion]) -> None:
        super().__init__(app)
        self.cars = cars
        self.theatre = Theatre(cars[0].track)
        if len(cars) == 1 and cars[0].trace:
            self._present(cars)
        else:
            app.studio.ask(lined_up, cars, then=self._present)
        if notes := [note for car in cars for note in car.notes]:
            more = f", and {len(notes) - 1} more" if notes[1:] else ""
            app.say(f"On import, {notes[0]}{more}", theme.GOLD)

    @property
    def followed(self) -> Champion:
        hero = self.theatre.hero
        return self.cars[self.theatre.actors.index(hero) if hero else 0]

    def update(self, elapsed: float) -> None:
        self.theatre.update(elapsed)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.theatre.scroll(-event.y)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app, car, playback = self.app, self.followed, self.theatre.playback
        facts = [car.track.name, str(car.rules)]
        if car.nudged:
            facts.append(f"finishes {car.nudged.finish_rate:.0%} of fresh starts")
        if car.origin.by == "player":
            facts.insert(0, "driven by a player")
        buttons = [
            Button("Save car", partial(sharing.save_car, app, car), "s"),
            Button("Copy code", partial(sharing.copy_code, app, car), "c"),
            Button("Export", partial(sharing.offer_export, app, car.name, self.cars), "e"),
        ]
        below = self.top_bar(canvas, ui, car.name, "  ·  ".join(facts), buttons)
        stage, dock = cut_bottom(below, ROW + 2 * PAD)
        if len(self.cars) > 1:
            stage, side = cut_right(stage, theatre.LIST_WIDTH)
            self.theatre.draw_ranking(canvas, ui, side)
        self.theatre.draw(canvas, stage, ui, waiting="" if self.theatre.hero else "Lining up…")
        canvas.fill(dock, theme.PANEL)
        transport, onward = cut_right(padded(dock), 360)
        playback.draw(canvas, ui, transport, Button("Restart", partial(playback.seek, 0), "r"))
        ways = [
            Button("Drive it", partial(routes.race, app, car), "d"),
            Button("Garage", partial(routes.garage, app, car), "g"),
            Button("Evolve it", partial(routes.evolve_from, app, [car]), "v", "primary"),
        ]
        ui.row(FRect(onward.x + 20, onward.y, onward.w - 20, ROW), ways)

    def _present(self, cars: Sequence[Champion]) -> None:
        self.cars = cars
        self.theatre.show(cars[0].track, [Actor.of(car) for car in cars], len(cars) > 1)

"""Saved champions driving, alone or against each other."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Event, FRect

from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scene import Scene
from boxcar.game.ui import replay_view
from boxcar.game.ui.layout import PAD, ROW, cut_bottom, cut_right, padded
from boxcar.game.ui.replay_view import ReplayView
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.champion import Champion
from boxcar.physics.replays import on_same_track
from boxcar.render import theme
from boxcar.render.canvas import Canvas
from boxcar.render.shown_drive import ShownDrive, uniquely_named


class Replay(Scene):
    help = "Drag the bar to scrub. In a race, click a car or its name to follow it."

    def __init__(self, app: App, cars: Sequence[Champion]) -> None:
        super().__init__(app)
        self.cars = cars
        self.replay_view = ReplayView(cars[0].track, mixer=app.speaker)
        self.replay_view.names_leaders = True
        if len(cars) == 1 and cars[0].trace:
            self._present(cars)
        else:
            app.task_pool.submit(on_same_track, cars, then=self._present)
        notes = [note for car in cars for note in car.notes]
        if notes:
            more = f", and {len(notes) - 1} more" if len(notes) > 1 else ""
            app.say(f"On import, {notes[0]}{more}", theme.GOLD)

    @property
    def followed(self) -> Champion:
        followed = self.replay_view.followed
        return self.cars[self.replay_view.drives.index(followed) if followed else 0]

    def update(self, elapsed: float) -> None:
        self.replay_view.update(elapsed)

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.replay_view.turn_wheel(event.y, self.app.ui.pointer)

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        app = self.app
        car = self.followed
        playback = self.replay_view.playback
        facts = [car.track.title, str(car.rules)]
        if car.nudged:
            facts.append(str(car.nudged))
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
            stage, side = cut_right(stage, replay_view.LIST_WIDTH)
            self.replay_view.draw_ranking(canvas, ui, side)
        waiting = "" if self.replay_view.followed else "Lining up…"
        self.replay_view.draw(canvas, stage, ui, waiting=waiting)
        canvas.fill(dock, theme.PANEL)
        transport, onward = cut_right(padded(dock), 400)
        playback.draw(canvas, ui, transport, Button("Restart", partial(playback.seek, 0), "r"))
        race_label = "Race this drive" if car.spec.pedals else "Drive it"
        ways = [
            Button(race_label, partial(app.go.race, car), "d"),
            Button("Garage", partial(app.go.garage, car), "g"),
            Button("Evolve it", partial(app.go.evolve_from, [car]), "v", "primary"),
        ]
        ui.row(FRect(onward.x + 20, onward.y, onward.w - 20, ROW), ways)

    def _present(self, cars: Sequence[Champion]) -> None:
        self.cars = cars
        drives = uniquely_named([ShownDrive.of(car) for car in cars])
        self.replay_view.show(cars[0].track, drives, follow_leader=len(cars) > 1)

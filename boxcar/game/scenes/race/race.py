"""The player drives, on the same physics, against ghosts of evolution's best or of a friend."""

import math
import threading
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, FRect

from boxcar.errors import BoxCarError
from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.background import tasks
from boxcar.game.scene import Scene
from boxcar.game.scenes.race.controls import DriverControls
from boxcar.game.scenes.race.live_drive import LiveDrive
from boxcar.game.scenes.race.results import draw_results, ordinal
from boxcar.game.sound.drive_sounds import sound_drive
from boxcar.game.ui.layout import ROW, cut_bottom, padded
from boxcar.game.ui.widgets import Button, Widgets
from boxcar.model.car.description import parts_in_words
from boxcar.model.car.parts.propeller import Propeller
from boxcar.model.champion import Champion
from boxcar.model.delivery import delivery
from boxcar.model.generation import Record
from boxcar.model.outcome import Outcome
from boxcar.model.pedals import Pedal
from boxcar.model.rules import Rules
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.track import Track
from boxcar.physics.driving import stop
from boxcar.physics.ground import prepare_ground
from boxcar.physics.replays import with_replay
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import HEADING, NOTE, TITLE, Canvas, Style
from boxcar.render.hud import draw_hud
from boxcar.render.shown_drive import ShownDrive, ranked, uniquely_named
from boxcar.render.world import draw_world
from boxcar.storage.champion_file import load_champion, save_champion
from boxcar.storage.lookup import find_car
from boxcar.storage.saves_folder import saved, shipped

DOCK = 76
LONGEST_LABEL = 20
SAVED_CARS_OFFERED = 6
COUNT_FROM = 3
COUNT_SECONDS = 0.7
RESULTS_AFTER = 2.0  # s from the end of the drive
COUNT = Style(96, theme.GOLD, "logo")


class Race(Scene):
    help = (
        "Hold → to drive, ↓ to brake and ← to reverse, or hold the pedals with the mouse. On a "
        "gamepad the triggers drive and reverse, B brakes and Start restarts. In the air, the "
        "throttle lifts the nose and the brake drops it. The throttle also works a propeller. "
        "Evolved ghosts only hold the throttle, but a cargo race takes judgement. Your fastest "
        "finish is saved when you leave."
    )

    def __init__(self, app: App, car: Champion | None, keep_as: Path | None = None) -> None:
        super().__init__(app)
        self._given = car or find_car(shipped()["classic"])
        self.car = self._given
        self._garage = _cars_on_offer()
        self._chosen = self.car.name[:LONGEST_LABEL] if car else "classic champion"
        self._keep_as = keep_as
        self.controls = DriverControls(app.ui)
        self._camera = Camera()
        self.drive: LiveDrive | None = None  # None until the ground is ready
        self.countdown = math.inf  # s to go; infinite until the player is ready
        self.ghosts: list[ShownDrive] = []
        self.rivals: dict[str, Outcome] = {}  # the ghosts' results, or a time that has no ghost
        self._best: Champion | None = None
        self._best_is_saved = False
        self._is_saved = False  # this drive is in the gallery
        self._level_has_finish = False  # the level's file holds this drive, or a faster one
        self._record: Record | None = None
        self._elapsed = 0.0
        self._line_up(self.car)

    @property
    def is_challenge(self) -> bool:
        return bool(self._given.spec.pedals) and self._is_as_given

    @property
    def _is_as_given(self) -> bool:
        return (self.car.track, self.car.rules) == (self._given.track, self._given.rules)

    def handle(self, event: Event) -> None:
        self.controls.handle(event)
        if event.type == pygame.MOUSEWHEEL:
            self._camera.zoom_by(event.y)
        elif (
            event.type == pygame.CONTROLLERBUTTONDOWN
            and event.button == pygame.CONTROLLER_BUTTON_START
        ):
            self._restart()

    def resume(self) -> None:
        self.controls.release()

    def update(self, elapsed: float) -> None:
        self.controls.find_gamepads()
        self._elapsed = elapsed
        pedal = self.controls.pedal
        if self.drive is None:
            if not self._builder.is_alive():
                self.drive = LiveDrive(self.car)
        elif self.countdown == math.inf:
            if pedal != Pedal.COAST:
                self._start()
        elif self.countdown > 0:
            self._count_down(elapsed)
        else:
            before = self.drive.time
            had_ended = self.drive.outcome is not None
            self.drive.advance(elapsed, pedal)
            sound_drive(self.app.speaker, self.drive.shown, before, self.drive.time, self._record)
            if self.drive.outcome and self.drive.outcome.finished and not had_ended:
                self._earn_star(self.drive.result())

    def leave(self) -> None:
        self._note_finish()
        if self._best and not self._best_is_saved:
            sharing.save_now(self.app, self._best)
        self._best = None
        self._put_away()

    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        car = self.car
        pick_track = partial(self.app.go.pick_track, car.track, car.rules, self._set_track)
        buttons = [
            Button("Cargo race", self._cargo_race, "c"),
            Button("Track", pick_track, "t"),
            Button("Restart", self._restart, "r"),
        ]
        title = "Challenge" if self.is_challenge else "Race"
        detail = f"{car.track.title}  ·  {car.rules}"
        area, dock = cut_bottom(self.top_bar(canvas, ui, title, detail, buttons), DOCK)
        self._draw_stage(canvas.inside(area))
        if self.drive:
            self._draw_over_stage(canvas, ui, area, self.drive)
        canvas.fill(dock, theme.PANEL)
        self._draw_dock(canvas, ui, padded(dock))

    def _draw_stage(self, stage: Canvas) -> None:
        track = self.car.track
        size = stage.surface.get_size()
        if self.drive is None:
            draw_world(stage.surface, self._camera.at_start(track, size), track)
            return
        shown, time = self.drive.shown, self.drive.time
        view = self._camera.follow(shown, track, time, size, self._elapsed)
        records = [self._record] if self._record else []
        draw_world(stage.surface, view, track, time, shown, others=self.ghosts, records=records)
        draw_hud(stage, track, shown, time, others=self.ghosts, record=self._record)

    def _draw_dock(self, canvas: Canvas, ui: Widgets, dock: FRect) -> None:
        caption = canvas.text("Car", (dock.x + 4, dock.centery), NOTE)
        menu = FRect(caption.right + 10, dock.centery - 17, 225, 34)
        ui.choice("Car", menu, list(self._garage), self._chosen, self._set_car)
        if self._record:
            canvas.text(
                f"To beat: {self._record}",
                (menu.right + 24, dock.centery),
                HEADING.tinted(theme.GOLD),
            )
        self.controls.draw(canvas, FRect(dock.right - 540, dock.y, 540, dock.h))

    def _draw_over_stage(self, canvas: Canvas, ui: Widgets, area: FRect, drive: LiveDrive) -> None:
        below = FRect(0, 0, 320, ROW + 8).move_to(midbottom=(area.centerx, area.bottom - 16))
        hint = area.centerx, below.y - 26
        if self.countdown == math.inf:
            ui.button(below, Button("Start", self._start, "return", "primary"))
            if advice := _advice_for(self.car):
                canvas.chip(advice, hint, HEADING)
        elif drive.time < COUNT_SECONDS:
            count = math.ceil(self.countdown / COUNT_SECONDS)
            canvas.chip(str(count) if count > 0 else "GO!", below.midbottom, COUNT, "midbottom")
        elif drive.is_stuck:
            canvas.chip("Stuck? Reverse and take a run at it.", hint, HEADING)
            ui.row(
                below,
                [
                    Button("Give up", partial(stop, drive.simulation), "g"),
                    Button("Try again", self._restart, look="primary"),
                ],
            )
        if drive.outcome and drive.time > drive.outcome.time + RESULTS_AFTER:
            buttons = [
                Button("Replay", lambda: self.app.go.replay([drive.result()]), "p"),
                Button("Save result", None if self._is_saved else partial(self._save, drive), "s"),
                Button(
                    "Challenge a friend",
                    lambda: sharing.offer_challenge(self.app, drive.result()),
                    "f",
                ),
                Button("Race again", self._restart, "return", "primary"),
            ]
            draw_results(canvas, ui, area, drive.outcome, self.rivals, buttons)
        elif self.ghosts and drive.time:
            order = ranked([drive.shown, *self.ghosts], drive.time, self.car.track)
            place = order.index(drive.shown) + 1
            style = TITLE.tinted(theme.GOLD if place == 1 else theme.TEXT)
            canvas.chip(
                f"{ordinal(place)} of {len(order)}", (area.x + 14, area.y + 84), style, "topleft"
            )

    def _start(self) -> None:
        self.countdown = COUNT_FROM * COUNT_SECONDS + 1e-6

    def _count_down(self, elapsed: float) -> None:
        before = self.countdown // COUNT_SECONDS
        self.countdown -= elapsed
        self._rev(self.controls.pedal == Pedal.THROTTLE)
        if self.countdown // COUNT_SECONDS < before:
            self.app.speaker.play("ready" if self.countdown > 0 else "go", 0.6)

    def _rev(self, is_pressed: bool) -> None:
        if self.car.design.wheels:
            self.app.speaker.run_motor(8.0 if is_pressed else 0.0)
        if "propeller" in self.car.genome.extra_kinds:
            self.app.speaker.run_propeller(float(is_pressed))

    def _line_up(self, car: Champion) -> None:
        """Long ground takes a while to build, so that is done beside the window."""
        self.car = car
        self.countdown = math.inf
        self.ghosts = []
        self.rivals = {}
        self._record = None
        self._builder = threading.Thread(
            target=prepare_ground, args=(car.track, car.rules.breakable)
        )
        self._builder.start()
        if self.is_challenge:
            self.app.task_pool.submit(with_replay, self._given, then=self._meet_challenger)
        else:
            self.app.task_pool.submit(
                tasks.best_rivals, self._given, car.track, car.rules, then=self._meet
            )

    def _meet(self, cars: list[Champion]) -> None:
        if cars and (cars[0].track, cars[0].rules) == (self.car.track, self.car.rules):
            self.ghosts = uniquely_named([ShownDrive.of(car, ghost=True) for car in cars])
            self._set_rivals({ghost.name: ghost.outcome for ghost in self.ghosts if ghost.outcome})

    def _meet_challenger(self, drive: Champion) -> None:
        if drive.claim and self.is_challenge:
            self._set_rivals({"Challenger": drive.claim.outcome})
            self.app.say(
                "This computer drives a little differently, so you race the time alone", theme.GOLD
            )
        elif self.is_challenge:
            self._meet([replace(drive, name="Challenger")])

    def _set_rivals(self, rivals: dict[str, Outcome]) -> None:
        self.rivals = rivals
        self._record = Record.of(min(rivals.values(), key=lambda outcome: outcome.rank))

    def _note_finish(self) -> None:
        """Only the fastest finish is saved unasked, or practice would flood the gallery."""
        if self.drive is None or self.drive.outcome is None:
            return
        outcome = self.drive.outcome
        best = self._best.outcome if self._best else None
        if outcome.finished and (best is None or outcome.time < best.time):
            self._best = self.drive.result()
            self._best_is_saved = self._is_saved or self._level_has_finish
        if self._record and self._record.gain(outcome):
            self._record = Record.of(outcome)

    def _earn_star(self, result: Champion) -> None:
        """At once, so that no way of quitting can lose it."""
        if self._keep_as is None or not self._is_as_given:
            return
        before = None
        with suppress(BoxCarError):
            before = load_champion(self._keep_as).outcome
        if before is None:
            save_champion(result, self._keep_as)
            self.app.say("A star for driving it yourself!", theme.GOLD)
        elif result.outcome and result.outcome.time < before.time:
            save_champion(result, self._keep_as)
            self.app.say("Your best time on this level!", theme.GOLD)
        self._level_has_finish = True

    def _put_away(self) -> None:
        if self.drive:
            self.drive.close()
        self.drive = None
        self._is_saved = False
        self._level_has_finish = False

    def _restart(self) -> None:
        self._note_finish()
        self._put_away()
        self._start()

    def _change_to(self, car: Champion) -> None:
        self.leave()
        self._line_up(car)

    def _set_car(self, name: str) -> None:
        car = find_car(self._garage[name]) if name in self._garage else self.car
        self._change_to(car.moved_to(self.car.track, self.car.rules))
        self._chosen = name

    def _set_track(self, track: Track, rules: Rules) -> None:
        """One shipped champion gives way to the new family's own, if they differ in parts."""
        car = self.car
        local = f"{track.family} champion"
        is_shipped = self._chosen in self._garage and self._chosen.endswith(" champion")
        has_other_needs = parts_needed([track]) != parts_needed([car.track])
        if is_shipped and has_other_needs and local in self._garage:
            car = find_car(self._garage[local])
            self._chosen = local
        self._change_to(car.moved_to(track, rules))

    def _cargo_race(self) -> None:
        self._change_to(delivery())
        self._chosen = self.car.name

    def _save(self, drive: LiveDrive) -> None:
        sharing.save_now(self.app, drive.result())
        self._is_saved = True


def _advice_for(car: Champion) -> str:
    """What to know before the start, if anything."""
    if car.rules.cargo:
        return "Ease off before the bumps, or the load will fly"
    if car.design.parts_of(Propeller):
        return "The throttle works the propeller, and reverse turns it backwards"
    needed = parts_needed([car.track])
    if needed and not car.genome.extra_kinds:
        return f"This car has only wheels. Here, evolution builds with {parts_in_words(needed)}"
    return ""


def _cars_on_offer() -> dict[str, Path]:
    """By their names on the menu."""
    cars = {f"{name} champion": path for name, path in shipped().items()}
    with suppress(BoxCarError):  # the gallery says why saved cars cannot be listed
        for path in saved()[:SAVED_CARS_OFFERED]:
            cars[f"saved: {path.stem[:LONGEST_LABEL]}"] = path
    return cars

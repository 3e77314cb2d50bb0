"""The player is the fitness function for cars."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from boxcar.arrays import Floats, Mask
from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scenes.voting_grid import VotingGrid
from boxcar.game.ui.widgets import Button
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome, encode
from boxcar.model.car.nickname import nickname
from boxcar.model.car.paint import fresh_paint, inherit_paint
from boxcar.model.champion import Champion
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome
from boxcar.model.rules import Rules
from boxcar.model.trace import Trace
from boxcar.model.track.generator import generate
from boxcar.model.track.recipe import Recipe
from boxcar.model.track.track import Track
from boxcar.physics.driving import record
from boxcar.render import theme
from boxcar.render.camera import Camera
from boxcar.render.canvas import NOTE, Canvas
from boxcar.render.shown_drive import ShownDrive
from boxcar.render.world import draw_plain_world
from boxcar.search.manual_breeding import Candidate
from boxcar.search.options import SearchOptions

PLAN = BodyPlan()
OPTIONS = SearchOptions("ga", crossover="multi-parent", crossover_rate=1.0)
SHOWN_SECONDS = 20
HOLD = 0.2  # s before a drive begins again
HANDED_OVER = 6
ZOOM = 2.0


class Playing(NamedTuple):
    drive: ShownDrive
    camera: Camera
    began: float  # s on the scene's clock


class Breed(VotingGrid[Genome]):
    title = "Breed"
    help = (
        "You decide what is good. Vote with the arrows. Click a car to vote for it and cross it "
        "with the top-voted one; the child replaces the least liked. Evolve hands your favourites "
        "over to automatic evolution. When you leave, your favourite is saved in the gallery."
    )

    def __init__(self, app: App) -> None:
        self.track = generate(Recipe(difficulty=0.6))
        self.drives: dict[Genome, Playing | None] = {}  # None while it is being recorded
        self.rules = Rules()
        self._clock = 0.0
        self._kept: Genome | None = None
        super().__init__(app, PLAN.layout, OPTIONS, None)

    def grow(self, genes: Floats, mutated: Mask, parents: Sequence[Genome]) -> Genome:
        if parents:
            return Genome.of(PLAN, genes, inherit_paint(genes, mutated, parents, self.rng))
        return Genome.of(PLAN, genes, fresh_paint(PLAN, self.rng))

    def found(self) -> Candidate[Genome]:
        """Most random cars cannot move, so founders have wheels under their nose and tail."""
        while True:
            candidate = super().found()
            design = develop(PLAN, encode(candidate.genes))
            _, bottom, _, _ = design.bounds
            feet = [
                wheel.centre[0]
                for wheel in design.wheels
                if wheel.centre[1] - wheel.radius < bottom + 0.4
            ]
            if feet and min(feet) < -0.2 and max(feet) > 0.2:
                return candidate

    def update(self, elapsed: float) -> None:
        self._clock += elapsed
        bodies = [candidate.body for candidate in self.ballot.value.candidates]
        for genome in set(bodies) - set(self.drives):
            spec = self._spec(genome)
            self.app.task_pool.submit(record, spec, then=partial(self._arrive, spec))
        self.drives = {genome: self.drives.get(genome) for genome in bodies}

    def draw_body(self, canvas: Canvas, body: Genome) -> None:
        size = canvas.surface.get_size()
        playing = self.drives.get(body)
        if playing is None:
            draw_plain_world(canvas.surface, Camera(ZOOM).at_start(self.track, size), self.track)
            return
        drive, camera, began = playing
        time = min((self._clock - began) % (drive.trace.duration + HOLD), drive.trace.duration)
        view = camera.follow(drive, self.track, time, size, elapsed=0)
        draw_plain_world(canvas.surface, view, self.track, drive, time)
        canvas.text(f"{drive.distance(time, self.track):.0f} m", (10, 16), NOTE.tinted(theme.WHITE))

    def _use(self, track: Track, rules: Rules) -> None:
        self.track = track
        self.rules = rules
        self.drives = {}

    def buttons(self) -> list[Button]:
        return [
            Button("Track", lambda: self.app.go.pick_track(self.track, self.rules, self._use), "t"),
            Button("Save best", self._save, "s"),
            Button("Evolve", self._hand_over, "v", "primary"),
        ]

    def leave(self) -> None:
        best = self.favourites()[0]
        if best.votes > 0 and best.body != self._kept:
            self._save()

    def _spec(self, genome: Genome) -> DriveSpec:
        return DriveSpec(genome, self.track, replace(self.rules, time_limit=SHOWN_SECONDS))

    def _car(self, genome: Genome) -> Champion:
        return Champion(nickname(genome), DriveSpec(genome, self.track, self.rules))

    def _save(self) -> None:
        best = self.favourites()[0].body
        sharing.save_now(self.app, self._car(best))
        self._kept = best

    def _hand_over(self) -> None:
        best = self.favourites()[:HANDED_OVER]
        self.app.go.evolve_from([self._car(candidate.body) for candidate in best])

    def _arrive(self, spec: DriveSpec, recording: tuple[Outcome, Trace]) -> None:
        if spec != self._spec(spec.genome):
            return  # the track has changed since
        outcome, trace = recording
        drive = ShownDrive("", spec.genome, trace, outcome)
        self.drives[spec.genome] = Playing(drive, Camera(ZOOM), began=self._clock)

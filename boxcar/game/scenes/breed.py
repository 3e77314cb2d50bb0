"""The player is the fitness function for cars."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from boxcar.arrays import Floats, Mask
from boxcar.game import sharing
from boxcar.game.app import App
from boxcar.game.scenes.voting_grid import VotingGrid
from boxcar.game.ui.part_controls import Parts
from boxcar.game.ui.undo import Undoable
from boxcar.game.ui.widgets import Button
from boxcar.model.car.body_plan import BodyPlan
from boxcar.model.car.design import Design, develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.car.paint import fresh_paint, inherit_paint
from boxcar.model.car.parts.balloon import Balloon
from boxcar.model.car.parts.propeller import Propeller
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
from boxcar.search.manual_breeding import Ballot, Candidate
from boxcar.search.options import SearchOptions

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
        self.parts: Parts = frozenset()
        super().__init__(app, self._plan.layout, OPTIONS, None)

    @property
    def _plan(self) -> BodyPlan:
        return BodyPlan(extras=bool(self.parts))

    def grow(self, genes: Floats, mutated: Mask, parents: Sequence[Genome]) -> Genome:
        plan = self._plan
        [genes] = self._layout.with_allowed_kinds(genes[None])
        if parents:
            return Genome.of(plan, genes, inherit_paint(genes, mutated, parents, self.rng))
        return Genome.of(plan, genes, fresh_paint(plan, self.rng))

    def found(self) -> Candidate[Genome]:
        """Most random cars cannot move, so it draws until one can. It has a part, if any may."""
        while True:
            candidate = super().found()
            genome = candidate.body
            if self.parts and not genome.extra_kinds:
                continue
            if _looks_able_to_move(develop(genome.plan, genome.code)):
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

    def _pick_track(self) -> None:
        self.app.go.pick_track_and_parts(self.track, self.rules, self.parts, then=self._use)

    def _use(self, track: Track, rules: Rules, parts: Parts) -> None:
        if parts != self.parts:
            self._change_parts(parts)
        self.track = track
        self.rules = rules
        self.drives = {}

    def _change_parts(self, parts: Parts) -> None:
        """Cars with votes stay, with those of their parts that they may keep. The rest are new."""
        if not self.favourites()[0].body.extra_kinds <= parts:
            self.leave()  # which saves the favourite whole
        self.parts = parts
        self._layout = self._plan.layout_allowing(parts)
        candidates = []
        for candidate in self.ballot.value.candidates:
            if candidate.votes > 0:
                genome = candidate.body.keeping(parts).fitted_to(self._plan)
                candidates.append(replace(candidate, body=genome, genes=genome.values))
            else:
                candidates.append(self.found())
        self.ballot = Undoable(Ballot(tuple(candidates)))  # earlier ballots have other genes

    def buttons(self) -> list[Button]:
        return [
            Button("Track", self._pick_track, "t"),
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
        self.app.go.evolve_from([self._car(candidate.body) for candidate in best], self.parts)

    def _arrive(self, spec: DriveSpec, recording: tuple[Outcome, Trace]) -> None:
        if spec != self._spec(spec.genome):
            return  # the track has changed since
        outcome, trace = recording
        drive = ShownDrive("", spec.genome, trace, outcome)
        self.drives[spec.genome] = Playing(drive, Camera(ZOOM), began=self._clock)


def _looks_able_to_move(design: Design) -> bool:
    """It has wheels under its nose and tail, and whatever else it has does not hold it back."""
    propellers = design.parts_of(Propeller)
    if any(math.cos(propeller.angle) < 0.7 for propeller in propellers):
        return False
    lift = sum(balloon.lift for balloon in design.parts_of(Balloon))
    if lift > design.mass / 2 and not propellers:
        return False
    _, bottom, _, _ = design.bounds
    feet = [wheel for wheel in design.wheels if wheel.centre[1] - wheel.radius < bottom + 0.4]
    places = [wheel.centre[0] for wheel in feet]
    if not (places and min(places) < -0.2 and max(places) > 0.2):
        return False
    ground = max(wheel.centre[1] - wheel.radius for wheel in feet)
    others = [part for part in design.parts if part not in design.wheels]
    return all(y - radius > ground for part in others for _, y, radius in part.discs)

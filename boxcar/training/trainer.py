"""One generation after another: the loop that the window, the terminal and the API all step."""

import copy
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Mask, Rng
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.kinds import Kind
from boxcar.model.generation import Generation, Scores
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Ending, Outcome
from boxcar.model.rules import RULES_VERSION
from boxcar.model.track.track import Track
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.dependable_operators import adjust
from boxcar.search.gene_layout import diversity
from boxcar.search.registry import make_search
from boxcar.search.selection import best_first, spread
from boxcar.training.champion_checks import drive_from
from boxcar.training.champion_selection import ChampionSelection, Contender
from boxcar.training.custom import Custom
from boxcar.training.pedigree import Pedigree
from boxcar.training.scoring import Sample, custom_score, scores_alike, with_latest
from boxcar.training.settings import Settings
from boxcar.training.stage import Stage
from boxcar.training.stages import Stages
from boxcar.training.starts import Start, Stream, derived_rng

TRIAL_SHARE = 0.25  # trials in a generation, as a share of the population
CARS_PER_NOMINEE = 200
MOST_NOMINEES = 4
FAVOUR_STEP = 0.04
SAMPLED_ENDS = 48

DriveChampion = Callable[[Sequence[Start]], list[Outcome]]
Examine = Callable[[Contender, DriveChampion], None]
"""May put the champion to further tests after its trials. The generation counts those drives."""


class Entry(NamedTuple):
    """One car's showing in a generation, on the first track."""

    car: Individual
    start: Start
    outcome: Outcome
    parent: Individual | None
    score: float


@dataclass
class DrivesDone:
    """Outcomes so far in the generation under way, by the position of their spec."""

    training: dict[int, Outcome] = field(default_factory=dict)
    trials: dict[int, Outcome] = field(default_factory=dict)
    examinations: list[Outcome] = field(default_factory=list)  # done again if it is abandoned

    def outcomes(self) -> list[Outcome]:
        return [*self.training.values(), *self.trials.values(), *self.examinations]


class Trainer:
    """Breeds, drives and scores generations in memory. `Run` keeps one in a folder."""

    def __init__(self, stages: Stages, custom: Custom | None = None) -> None:
        self.stages = stages
        self.custom = custom or Custom()
        self.search = self._new_search(self.stage.settings)
        self.pedigree = Pedigree()
        self.selection = self.new_selection()
        self.generation = 0
        self.drives = 0
        self.faults = 0
        self.simulated_seconds = 0.0
        self.latest_cars: list[Entry] = []  # the latest generation, best first
        self.remembered: dict[int, list[Outcome]] = {}  # of members, where drives repeat exactly
        self.unfinished = DrivesDone()
        self.samples: list[Sample] = []

    @property
    def stage(self) -> Stage:
        return self.stages.latest

    @property
    def tracks(self) -> tuple[Track, ...]:
        """Those of the coming generation."""
        return self.stage.tracks_in(self.generation)

    def new_selection(self) -> ChampionSelection:
        if self.custom.fitness:
            return ChampionSelection(floor_score=None, finish_first=False)
        return ChampionSelection()

    def has_the_same_fitness(self) -> bool:
        """After a restore: whether the scores so far are what the fitness would give now."""
        if self.custom.fitness is None or not self.generation:
            return True
        contenders = [
            Sample(self.genome(contender), contender.standard, contender.scores[0])
            for contender in self.selection.roster
            if contender.standard
        ]
        return bool(self.samples) and scores_alike(self.custom.fitness, self.samples + contenders)

    def step(
        self,
        evaluator: Evaluator,
        on_progress: OnProgress = ignore_progress,
        examine: Examine | None = None,
    ) -> Generation:
        """Drive one generation and its champion's trials, and return what is kept of it.

        `on_progress` is called often and may raise to abandon the step. Nothing changes until every
        drive is done, except that finished drives wait in `unfinished` for the next try.
        Raises BoxCarError if a custom function misbehaves or the evaluator fails.
        """
        stage = self.stage
        tracks = self.tracks
        batch = self.search.ask(self._rng(Stream.BREEDING))
        cars = self.pedigree.make_individuals(
            batch, stage.settings.plan, self.generation, self._rng(Stream.PAINT)
        )
        starts = stage.training_starts(tracks, self.generation, len(cars))
        outcomes = self._drive_batch(cars, starts, evaluator, on_progress)
        scores = [
            self._scores(car.genome, row, results)
            for car, row, results in zip(cars, starts, outcomes, strict=True)
        ]
        feedback = self._feedback(cars, scores, outcomes)
        order = best_first(feedback.scores).tolist()
        entries = [
            Entry(
                car=cars[i],
                start=starts[i][0],
                outcome=outcomes[i][0],
                parent=self.pedigree.parent(cars[i]),
                score=feedback.scores.item(i),
            )
            for i in order
        ]
        selection = self._choose_champion(entries, examine, evaluator.for_champions, on_progress)

        # Every drive is done, so from here on the step cannot be abandoned.
        self.search.tell(batch, feedback._replace(nothing=selection.floor_score or 0.0))
        if self.custom.fitness:
            latest = [Sample(cars[i].genome, outcomes[i][0], scores[i][0]) for i in order]
            self.samples = with_latest(self.samples, latest)
        self.selection = selection
        self.pedigree.add(cars)
        self.latest_cars = entries
        summary = self._account(batch, feedback.scores)
        self.generation += 1
        self._prepare_next(tracks, dict(zip(batch.ids.tolist(), outcomes, strict=True)))
        return summary

    def admit(self, genome: Genome) -> None:
        """Add a car to the next generation. It may also challenge the champion at once."""
        genome = self.stage.settings.fit(genome)
        who = self.search.admit(genome.values)
        self.pedigree.add([Individual(who, self.generation, genome)])
        if self.stage.holds_trials:
            self.selection.nominate(who)
        self.unfinished = DrivesDone()

    def favour(self, car: Individual) -> None:
        """Give a car a quarter of a generation's worth of children, whatever it scored."""
        settings = self.stage.settings
        genome = self._refitted(car.genome)
        rng = derived_rng(settings.seed, Stream.FAVOURS, self.search.next_id)
        copies = np.tile(genome.values, (max(settings.population // 4, 1), 1))
        for genes in adjust(copies, FAVOUR_STEP, settings.layout, rng):
            self._add_child(Genome.of(genome.plan, genes, genome.paint), car.id, genes != copies[0])
        self.pedigree.add([car])
        self.unfinished = DrivesDone()

    def send_back(self, former_selves: Mapping[int, Genome]) -> None:
        """Earlier cars, by their ids, join the next generation as their own unchanged children."""
        present = {self.pedigree.cars[who].genome for who in self.search.arrival_ids.tolist()}
        for who, former_self in former_selves.items():
            genome = self._refitted(former_self)
            if genome not in present:
                present.add(genome)
                self._add_child(genome, who)

    def begin_stage(self, stage: Stage, rejudge: bool) -> None:
        """Go on with the cars bred so far. To `rejudge` is to choose the champion afresh.

        A change of parts calls for that, since the champion may lose some of its own.
        """
        former = self.stage.settings
        champion = self.selection.champion.id if self.selection.champion else None
        search = self._new_search(stage.settings)
        search.take_over(self.search)
        self.search = search
        self.stages.begin(self.generation, stage)
        if stage.settings.parts != former.parts:
            champion = self._refit_arrivals(champion)
        if rejudge:
            self.selection = self.new_selection()
            if champion is not None and stage.holds_trials:
                self.selection.nominate(champion)
        self.remembered = {}
        self.unfinished = DrivesDone()

    def elites(self) -> list[tuple[Genome, float]]:
        """The best car of each kind with its score, if the search keeps them."""
        if not self.search.needs_niches:
            return []
        members = zip(self.search.ids.tolist(), self.search.scores.tolist(), strict=True)
        return [(self.pedigree.cars[who].genome, score) for who, score in members]

    def genome(self, contender: Contender) -> Genome:
        return self.pedigree.cars[contender.id].genome

    def _new_search(self, settings: Settings) -> Search:
        return make_search(settings.layout, settings, self.custom.operators_for(settings.plan))

    def _add_child(self, genome: Genome, parent: int, mutated: Mask | None = None) -> int:
        changed = () if mutated is None else tuple(np.flatnonzero(mutated).tolist())
        who = self.search.admit(genome.values)
        self.pedigree.add([Individual(who, self.generation, genome, parent, mutated=changed)])
        return who

    def _refitted(self, genome: Genome) -> Genome:
        """One of the run's own cars, without any parts that are no longer allowed."""
        settings = self.stage.settings
        return settings.fit(genome.keeping(settings.part_names))

    def _refit_arrivals(self, champion: int | None) -> int | None:
        """After a change of parts, each goes on as its own child. Returns the champion's new id."""
        former_ids = self.search.arrival_ids.tolist()
        if champion is not None and champion not in former_ids:
            former_ids.append(champion)
        next_id = self.search.next_id
        self.search = self._new_search(self.stage.settings)
        self.search.next_id = next_id
        children = {
            who: self._add_child(self._refitted(self.pedigree.cars[who].genome), who)
            for who in former_ids
        }
        return children.get(champion)

    def _rng(self, stream: Stream) -> Rng:
        return derived_rng(self.stage.settings.seed, stream, self.generation)

    def _drive_batch(
        self,
        cars: list[Individual],
        starts: list[list[Start]],
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> list[list[Outcome]]:
        rules = self.stage.settings.rules
        specs = [
            start.spec(car.genome, rules)
            for car, row in zip(cars, starts, strict=True)
            if car.id not in self.remembered
            for start in row
        ]
        fresh = iter(evaluator.drive(specs, on_progress, self.unfinished.training))
        return [self.remembered.get(car.id) or [next(fresh) for _ in starts[0]] for car in cars]

    def _feedback(
        self, cars: list[Individual], scores: list[list[float]], outcomes: list[list[Outcome]]
    ) -> Feedback:
        solved = niches = None
        if self.custom.fitness is None:
            solved = np.array([all(outcome.finished for outcome in row) for row in outcomes])
        if self.search.needs_niches:
            designs = [develop(car.genome.plan, car.genome.code) for car in cars]
            niches = np.array([Kind.of(design).niche for design in designs])
        means = np.array([sum(row) / len(row) for row in scores])
        return Feedback(means, solved, niches)

    def _scores(self, genome: Genome, starts: list[Start], outcomes: list[Outcome]) -> list[float]:
        drives = zip(starts, outcomes, strict=True)
        return [self._score(genome, start.track, outcome) for start, outcome in drives]

    def _score(self, genome: Genome, track: Track, outcome: Outcome) -> float:
        if self.custom.fitness is None:
            return self.stage.score(outcome, track)
        return custom_score(self.custom.fitness, genome, outcome)

    def _choose_champion(
        self,
        entries: list[Entry],
        examine: Examine | None,
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> ChampionSelection:
        """A new selection that has met this generation. The trainer's own is left as it is."""
        stage = self.stage
        known = self.pedigree.cars | {entry.car.id: entry.car for entry in entries}
        selection = copy.deepcopy(self.selection)
        if selection.floor_score is None:
            selection.floor_score = float(np.median([entry.score for entry in entries]))
        if stage.holds_trials:
            nominees = min(1 + len(entries) // CARS_PER_NOMINEE, MOST_NOMINEES)
            for entry in entries[:nominees]:
                selection.nominate(entry.car.id, entry.score)
            budget = int(TRIAL_SHARE * len(entries) * len(stage.tracks))
            self._hold_trials(selection, budget, known, evaluator, on_progress)
        else:
            selection.offer(entries[0].car.id, entries[0].outcome, entries[0].score)
        champion = selection.roster[0]
        examinations: list[Outcome] = []

        def drive_champion(starts: Sequence[Start]) -> list[Outcome]:
            genome = known[champion.id].genome
            outcomes = drive_from(genome, starts, stage.settings.rules, evaluator, on_progress)
            examinations.extend(outcomes)
            return outcomes

        if examine:
            examine(champion, drive_champion)
        self.unfinished.examinations = examinations
        return selection

    def _hold_trials(
        self,
        selection: ChampionSelection,
        budget: int,
        known: Mapping[int, Individual],
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> None:
        stage = self.stage
        trials = selection.next_trials(budget, len(stage.tracks))
        specs = [
            stage.trial(index).spec(known[who.id].genome, stage.settings.rules)
            for who, index in trials
        ]
        outcomes = evaluator.drive(specs, on_progress, self.unfinished.trials)
        for (contender, _), spec, outcome in zip(trials, specs, outcomes, strict=True):
            selection.note(contender, outcome, self._score(spec.genome, spec.track, outcome))
        selection.decide()

    def _account(self, batch: Batch, scores: Floats) -> Generation:
        driven = self.unfinished.outcomes()
        faults = sum(outcome.ending is Ending.FAULT for outcome in driven)
        self.drives += len(driven)
        self.faults += faults
        self.simulated_seconds += math.fsum(outcome.time for outcome in driven)
        best = self.latest_cars[0]
        champion = self.selection.roster[0]
        assert champion.standard is not None
        outcomes = [entry.outcome for entry in self.latest_cars]
        sample = outcomes[:: math.ceil(len(outcomes) / SAMPLED_ENDS)]
        lines = self.pedigree.log_line(best.car.id) + self.pedigree.log_line(champion.id)
        return Generation(
            number=self.generation,
            drives=self.drives,
            simulated_seconds=self.simulated_seconds,
            best=best.car,
            nudge=best.start.nudge,
            outcome=best.outcome,
            median_distance=float(np.median([outcome.distance for outcome in outcomes])),
            diversity=diversity(batch.genes),
            finishers=sum(outcome.finished for outcome in outcomes),
            faults=faults,
            ends=tuple((round(outcome.distance, 1), outcome.ending) for outcome in sample),
            champion_id=champion.id,
            champion=self.genome(champion),
            champion_outcome=champion.standard,
            ancestors=tuple(car for car in lines if car is not best.car),
            rules_version=RULES_VERSION,
            tracks=tuple(track.label for track in self.tracks),
            scores=Scores(float(scores.max()), float(scores.mean()), spread(scores)),
        )

    def _prepare_next(
        self, former_tracks: tuple[Track, ...], outcomes: dict[int, list[Outcome]]
    ) -> None:
        members: Sequence[int] = self.search.possible_parents.tolist()
        self.pedigree.keep_only([*members, *(contender.id for contender in self.selection.roster)])
        self.unfinished = DrivesDone()
        self.remembered = {}
        if self.tracks != former_tracks:
            self.search.forget_scores()
        elif not self.stage.settings.nudged:
            self.remembered = {who: outcomes[who] for who in members if who in outcomes}

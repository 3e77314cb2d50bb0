"""One generation after another: the loop that the window, the terminal and the API all step."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from boxcar.arrays import Floats, Mask
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.kinds import Kind
from boxcar.model.champion import Check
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
from boxcar.training.choose_schedule import schedule_for
from boxcar.training.custom import Custom
from boxcar.training.evaluation_plan import EvaluationPlan, Start, Stream, derived_rng, plan_at
from boxcar.training.expedition import Expedition
from boxcar.training.pedigree import Pedigree
from boxcar.training.scoring import Sample, custom_score, scores_alike, with_latest
from boxcar.training.settings import Settings
from boxcar.training.track_schedule import Arrivals

TRIAL_SHARE = 0.25  # trials in a generation, as a share of the population
CARS_PER_NOMINEE, MOST_NOMINEES = 200, 4
FAVOUR_STEP = 0.04
SAMPLED_ENDS = 48


class Entry(NamedTuple):
    """One car's showing in a generation, on the first track."""

    car: Individual
    start: Start
    outcome: Outcome
    parent: Individual | None
    score: float


@dataclass
class DrivesDone:
    """Outcomes so far in the generation under way, by the position of their job."""

    training: dict[int, Outcome] = field(default_factory=dict)
    trials: dict[int, Outcome] = field(default_factory=dict)
    examinations: list[Outcome] = field(default_factory=list)  # done again if it is abandoned

    def outcomes(self) -> list[Outcome]:
        return [*self.training.values(), *self.trials.values(), *self.examinations]


class Trainer:
    """Breeds, drives and scores generations in memory. `Run` keeps one in a folder."""

    def __init__(self, evaluation: EvaluationPlan, custom: Custom | None = None) -> None:
        self.evaluation, self.custom = evaluation, custom or Custom()
        self.search = self._new_search(evaluation.settings)
        self.pedigree = Pedigree(evaluation.settings.plan)
        self.selection = self.new_selection()
        self.generation = self.drives = self.faults = 0
        self.simulated_seconds = 0.0
        self.latest_cars: list[Entry] = []  # the latest generation, best first
        self.remembered: dict[int, list[Outcome]] = {}  # of members, where drives repeat exactly
        self.unfinished = DrivesDone()
        self.schedule = schedule_for(evaluation, 0)
        self.samples: list[Sample] = []

    @property
    def expedition(self) -> Expedition | None:
        return self.schedule if isinstance(self.schedule, Expedition) else None

    def new_selection(self) -> ChampionSelection:
        return (
            ChampionSelection(floor_score=None, finish_first=False)
            if self.custom.fitness
            else ChampionSelection()
        )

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

    def step(self, evaluator: Evaluator, on_progress: OnProgress = ignore_progress) -> Generation:
        """Drive one generation and its champion's trials, and return what is kept of it.

        `on_progress` is called often and may raise to abandon the step. Nothing changes until every
        drive is done, except that finished drives wait in `unfinished` for the next try.
        Raises BoxCarError if a custom function misbehaves or the evaluator fails.
        """
        if start := self.schedule.begin_generation():
            self._enter(start)
        seed, number = self.evaluation.settings.seed, self.generation
        batch = self.search.ask(derived_rng(seed, Stream.BREEDING, number))
        cars = self.pedigree.make_individuals(
            batch, number, derived_rng(seed, Stream.PAINT, number)
        )
        starts = self.evaluation.training_starts(self.schedule.tracks, number, len(cars))
        outcomes = self._drive_batch(cars, starts, evaluator, on_progress)
        scores = [
            [self._score(car.genome, s.track, o) for s, o in zip(row, results, strict=True)]
            for car, row, results in zip(cars, starts, outcomes, strict=True)
        ]
        feedback = self._feedback(cars, scores, outcomes)
        order = best_first(feedback.scores).tolist()
        selection = copy.deepcopy(self.selection)
        if selection.floor_score is None:
            selection.floor_score = float(np.median(feedback.scores))
        if self.evaluation.holds_trials:
            for index in order[: min(1 + len(cars) // CARS_PER_NOMINEE, MOST_NOMINEES)]:
                selection.nominate(cars[index].id, feedback.scores[index])
            self._hold_trials(selection, cars, evaluator.for_champions, on_progress)
        else:
            selection.offer(cars[order[0]].id, outcomes[order[0]][0], feedback.scores[order[0]])
        cleared = self._examine(selection.roster[0], cars, evaluator.for_champions, on_progress)
        self.search.tell(batch, feedback._replace(nothing=selection.floor_score))
        if self.custom.fitness:
            latest = [Sample(cars[i].genome, outcomes[i][0], scores[i][0]) for i in order]
            self.samples = with_latest(self.samples, latest)
        self.selection, self.generation = selection, number + 1
        self.pedigree.add(cars)
        self.latest_cars = [
            Entry(
                cars[i],
                starts[i][0],
                outcomes[i][0],
                self.pedigree.parent(cars[i]),
                feedback.scores.item(i),
            )
            for i in order
        ]
        summary = replace(
            self._account(batch, feedback.scores), level=self.schedule.level, cleared=cleared
        )
        self._prepare_next(summary, dict(zip(batch.ids.tolist(), outcomes, strict=True)))
        return summary

    def admit(self, genome: Genome) -> None:
        """Add a car to the next generation. It may also challenge the champion at once."""
        genome = genome.fitted_to(self.evaluation.settings.plan)
        who = self.search.admit(genome.values)
        self.pedigree.add([Individual(who, self.generation, genome)])
        if self.evaluation.holds_trials:
            self.selection.nominate(who)
        self.unfinished = DrivesDone()

    def favour(self, car: Individual) -> None:
        """Give a car a quarter of a generation's worth of children, whatever it scored."""
        settings, genome = self.evaluation.settings, car.genome
        rng = derived_rng(settings.seed, Stream.FAVOURS, self.search.next_id)
        copies = np.tile(genome.values, (max(settings.population // 4, 1), 1))
        for genes in adjust(copies, FAVOUR_STEP, settings.plan.layout, rng):
            self._add_child(Genome.of(genome.plan, genes, genome.paint), car.id, genes != copies[0])
        self.pedigree.add([car])
        self.unfinished = DrivesDone()

    def change(self, evaluation: EvaluationPlan, rejudge: bool) -> None:
        """Go on under other settings or tracks, with the cars bred so far."""
        search = self._new_search(evaluation.settings)
        search.take_over(self.search)
        former = self.selection.champion
        if rejudge:
            self.selection = self.new_selection()
            if former and evaluation.holds_trials:
                self.selection.nominate(former.id)
        self.evaluation, self.search = evaluation, search
        self.remembered, self.unfinished = {}, DrivesDone()
        if not self.expedition:
            self.schedule = schedule_for(evaluation, self.generation)

    def elites(self) -> list[tuple[Genome, float]]:
        """The best car of each kind with its score, if the search keeps them."""
        members = zip(self.search.ids.tolist(), self.search.scores.tolist(), strict=True)
        cars = self.pedigree.cars
        return [(cars[who].genome, score) for who, score in members if self.search.needs_niches]

    def genome(self, contender: Contender) -> Genome:
        return self.pedigree.cars[contender.id].genome

    def _new_search(self, settings: Settings) -> Search:
        return make_search(settings.plan.layout, settings, self.custom.operators_for(settings.plan))

    def _add_child(self, genome: Genome, parent: int, mutated: Mask | None = None) -> None:
        changed = () if mutated is None else tuple(np.flatnonzero(mutated).tolist())
        who = self.search.admit(genome.values)
        self.pedigree.add([Individual(who, self.generation, genome, parent, mutated=changed)])

    def _enter(self, start: Arrivals) -> None:
        """The parents travel on, and earlier winners join them as children of their old selves."""
        if start.level:
            self.change(plan_at(self.evaluation.settings, start.level), rejudge=True)
        present = {self.pedigree.cars[who].genome for who in self.search.arrival_ids.tolist()}
        for winner in start.entrants:
            if winner.genome not in present:
                present.add(winner.genome)
                self._add_child(winner.genome, winner.id)

    def _examine(
        self,
        champion: Contender,
        cars: list[Individual],
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> Check | None:
        settings, done = self.evaluation.settings, list[Outcome]()

        def drive_champion(starts: Sequence[Start]) -> list[Outcome]:
            genome = (self.pedigree.cars | {car.id: car for car in cars})[champion.id].genome
            outcomes = drive_from(genome, starts, settings.rules, evaluator, on_progress)
            done.extend(outcomes)
            return outcomes

        check = self.schedule.examine(champion, drive_champion, settings.seed)
        self.unfinished.examinations = done
        return check

    def _drive_batch(
        self,
        cars: list[Individual],
        starts: list[list[Start]],
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> list[list[Outcome]]:
        rules = self.evaluation.settings.rules
        jobs = [
            start.spec(car.genome, rules)
            for car, row in zip(cars, starts, strict=True)
            if car.id not in self.remembered
            for start in row
        ]
        fresh = iter(evaluator.drive(jobs, on_progress, self.unfinished.training))
        return [self.remembered.get(car.id) or [next(fresh) for _ in starts[0]] for car in cars]

    def _feedback(
        self, cars: list[Individual], scores: list[list[float]], outcomes: list[list[Outcome]]
    ) -> Feedback:
        solved = niches = None
        if self.custom.fitness is None:
            solved = np.array([all(outcome.finished for outcome in row) for row in outcomes])
        if self.search.needs_niches:
            genomes = (car.genome for car in cars)
            niches = np.array([Kind.of(develop(g.plan, g.code)).niche for g in genomes])
        return Feedback(np.array(list(map(sum, scores))) / len(scores[0]), solved, niches)

    def _score(self, genome: Genome, track: Track, outcome: Outcome) -> float:
        if self.custom.fitness is None:
            return self.evaluation.score(outcome, track)
        return custom_score(self.custom.fitness, genome, outcome)

    def _hold_trials(
        self,
        selection: ChampionSelection,
        cars: list[Individual],
        evaluator: Evaluator,
        on_progress: OnProgress,
    ) -> None:
        evaluation, known = self.evaluation, self.pedigree.cars | {car.id: car for car in cars}
        budget = int(TRIAL_SHARE * len(cars) * len(evaluation.tracks))
        trials = selection.schedule(budget, len(evaluation.tracks))
        rules = evaluation.settings.rules
        jobs = [evaluation.trial(index).spec(known[who.id].genome, rules) for who, index in trials]
        outcomes = evaluator.drive(jobs, on_progress, self.unfinished.trials)
        for (contender, _), job, outcome in zip(trials, jobs, outcomes, strict=True):
            selection.note(contender, outcome, self._score(job.genome, job.track, outcome))
        selection.decide()

    def _account(self, batch: Batch, scores: Floats) -> Generation:
        driven = self.unfinished.outcomes()
        faults = sum(outcome.ending is Ending.FAULT for outcome in driven)
        self.drives, self.faults = self.drives + len(driven), self.faults + faults
        self.simulated_seconds += math.fsum(outcome.time for outcome in driven)
        best, champion = self.latest_cars[0], self.selection.roster[0]
        assert champion.standard is not None
        outcomes = [entry.outcome for entry in self.latest_cars]
        sample = outcomes[:: -(-len(outcomes) // SAMPLED_ENDS)]
        lines = self.pedigree.log_line(best.car.id) + self.pedigree.log_line(champion.id)
        return Generation(
            number=self.generation - 1,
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
            tracks=tuple(track.label for track in self.schedule.tracks),
            scores=Scores(float(scores.max()), float(scores.mean()), spread(scores)),
        )

    def _prepare_next(self, ended: Generation, outcomes: dict[int, list[Outcome]]) -> None:
        members: Sequence[int] = self.search.possible_parents.tolist()
        self.pedigree.keep_only([*members, *(contender.id for contender in self.selection.roster)])
        self.unfinished, self.remembered, former_tracks = DrivesDone(), {}, self.schedule.tracks
        self.schedule.tell(ended)
        if self.schedule.tracks != former_tracks:
            self.search.forget_scores()
        elif not self.evaluation.settings.nudged:
            self.remembered = {who: outcomes[who] for who in members if who in outcomes}

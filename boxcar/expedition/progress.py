"""How far a run has come through an expedition."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import islice

from boxcar.expedition.choices import Action, Choice
from boxcar.expedition.levels import Level
from boxcar.model.car.description import changes_between
from boxcar.model.car.design import develop
from boxcar.model.car.genome import Genome
from boxcar.model.car.nickname import nickname
from boxcar.model.champion import Champion, Check, Engine, Measured, Origin
from boxcar.model.drive_spec import DriveSpec
from boxcar.model.outcome import Outcome

LINE_UP = 4  # the latest winners enter each level, unless the player chooses otherwise
MOST_VETERANS = 12
STAR_FINISH_RATE = 38 / 40


@dataclass(frozen=True)
class Visit:
    """Generations in a row that were spent on one level."""

    level: int
    first_generation: int
    generations: int = 0
    cleared: bool = False

    @property
    def span(self) -> range:
        return range(self.first_generation, self.first_generation + self.generations)


@dataclass(frozen=True)
class Winner:
    """The best car that has cleared a level."""

    level: int
    id: int
    generation: int  # in which it won
    genome: Genome
    outcome: Outcome  # from the standard start
    check: Check
    engine: Engine  # that measured those two

    @property
    def time(self) -> float:
        return self.outcome.time

    @property
    def is_dependable(self) -> bool:
        return self.check.finish_rate >= STAR_FINISH_RATE

    def beats(self, other: "Winner") -> bool:
        return (self.is_dependable, -self.time) > (other.is_dependable, -other.time)


@dataclass(frozen=True)
class ExpeditionProgress:
    """Never changed in place, so that the window can read it while training goes on."""

    word: str
    levels: dict[int, Level]  # each that it has met, by number
    visits: tuple[Visit, ...] = (Visit(1, 0),)  # the current one last
    winners: dict[int, Winner] = field(default_factory=dict)  # by level
    choices: tuple[Choice, ...] = ()  # the player's, in order

    @property
    def level(self) -> Level:
        return self.levels[self.visits[-1].level]

    @property
    def furthest(self) -> int:
        return max(self.levels)

    @property
    def chosen(self) -> dict[int, bool]:
        """By level, wherever the player has said so: whether its winner enters."""
        return {
            choice.level: choice.action is Action.ENTER
            for choice in self.choices
            if choice.action in (Action.ENTER, Action.REST)
        }

    @property
    def team(self) -> list[Winner]:
        """Every winner, the newest first. A car that won twice is there once."""
        latest: dict[Genome, Winner] = {}
        for winner in sorted(self.winners.values(), key=lambda winner: -winner.generation):
            latest.setdefault(winner.genome, winner)
        return list(latest.values())

    @property
    def line_up(self) -> list[Winner]:
        """Those who enter a level in its first generation."""
        chosen = self.chosen
        team = enumerate(self.team)
        return [winner for age, winner in team if chosen.get(winner.level, age < LINE_UP)]

    @property
    def veterans(self) -> list[Winner]:
        """Winners of levels that needed the same sort of car, who help out if this one resists."""
        chosen = self.chosen
        alike = (
            winner
            for winner in self.team
            if self.levels[winner.level].needs == self.level.needs
            and chosen.get(winner.level, True)
        )
        return list(islice(alike, MOST_VETERANS))

    def visit_in(self, generation: int) -> Visit:
        first = bisect_right(self.visits, generation, key=lambda visit: visit.first_generation)
        return self.visits[first - 1]

    def level_in(self, generation: int) -> Level:
        return self.levels[self.visit_in(generation).level]

    def generations_by_level(self) -> dict[int, int]:
        """For each level met, in order and the current one last."""
        spent = dict.fromkeys(range(1, self.furthest + 1), 0)
        for visit in self.visits:
            spent[visit.level] += visit.generations
        current = self.visits[-1].level
        order = sorted(spent, key=lambda level: level == current)
        return {level: spent[level] for level in order}

    def winner_before(self, level: int) -> Winner | None:
        earlier = [other for other in self.winners if other < level]
        return self.winners[max(earlier)] if earlier else None

    def what_changed(self, winner: Winner) -> str:
        """Since the winner of the level before, in a sentence."""
        before = self.winner_before(winner.level)
        if before is None:
            return "It began as a random car."
        if before.genome == winner.genome:
            return "The same car wins again."
        old = develop(before.genome.plan, before.genome.code)
        new = develop(winner.genome.plan, winner.genome.code)
        phrases = ", ".join(changes_between(old, new))
        return f"Now with {phrases}." if phrases else "Nearly the same car, finely tuned."

    def champion_of(self, winner: Winner) -> Champion:
        level = self.levels[winner.level]
        spec = DriveSpec(winner.genome, level.track, level.rules)
        measured = Measured(spec, winner.engine, winner.outcome, nudged=winner.check)
        origin = Origin("evolution", generation=winner.generation)
        return Champion(nickname(winner.genome), spec, origin, measured)

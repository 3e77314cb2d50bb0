"""Chooses a run's champion over many starts, so that one lucky drive is not enough."""

import math
from dataclasses import dataclass, field

from boxcar.model.outcome import Outcome

FIRST_TRIALS = 3  # what a newcomer gets, the standard start first
FEWEST_TRIALS = 5  # to become champion
MOST_TRIALS = 48
ROSTER = 6
THRIFT = 3  # times fewer spare trials while the champion does not finish
STEADY_SHARE = 0.95  # of its standard start's score, that a steady car gets on average
PROVISIONAL_SHARE = 0.7  # of a provisional champion's mean, which stands in for `floor_score`


@dataclass
class Contender:
    id: int
    scores: list[float] = field(default_factory=list)  # one for each trial so far
    standard: Outcome | None = None  # from the standard start on the home track

    @property
    def mean(self) -> float:
        return sum(self.scores) / len(self.scores)

    @property
    def finishes(self) -> bool:
        return self.standard is not None and self.standard.finished


@dataclass
class ChampionSelection:
    """Contenders are rated by their mean over the trials, with `floor_score` counted as one more.

    That extra score weighs less with every real trial, so a newcomer has to be clearly better,
    or about as well tested, to pass the champion. One that often fails is provisional: it will
    probably be passed soon, so its title takes fewer trials and a smaller lead.
    """

    roster: list[Contender] = field(default_factory=list)  # the champion first
    floor_score: float | None = 0.0
    """A score of nothing, or the worst seen if that is less. A custom fitness has no such zero,
    so there it is None until the trainer sets it to the first generation's median."""
    finish_first: bool = True  # whether finishing the standard start outranks any rating

    @property
    def champion(self) -> Contender | None:
        return self.roster[0] if self.roster and self.roster[0].scores else None

    @property
    def provisional(self) -> Contender | None:
        """The champion, if it fails the standard start or does much worse from others."""
        champion = self.champion
        if champion is None or not self.finish_first:
            return None
        is_steady = champion.finishes and champion.mean >= STEADY_SHARE * champion.scores[0]
        return None if is_steady else champion

    def rating(self, contender: Contender) -> float:
        holder = self.provisional
        imagined = PROVISIONAL_SHARE * holder.mean if holder else self.floor_score or 0.0
        return (sum(contender.scores) + imagined) / (len(contender.scores) + 1)

    def offer(self, who: int, outcome: Outcome, score: float) -> None:
        """For runs without trials: the best single drive makes the champion."""
        if self.champion is None or score > self.champion.mean:
            self.roster = [Contender(who, [float(score)], outcome)]

    def nominate(self, who: int, score: float | None = None) -> None:
        """Enter a car, unless even the `score` that it showed in training would not do."""
        champion = self.champion
        hopeless = champion and score is not None and score <= self.rating(champion)
        if not hopeless and all(contender.id != who for contender in self.roster):
            self.roster.append(Contender(who))

    def next_trials(self, budget: int, tracks: int) -> list[tuple[Contender, int]]:
        """The next trials, as contenders and trial numbers: newcomers, then the most promising."""
        most = max(MOST_TRIALS, 2 * tracks)
        newcomers = [contender for contender in self.roster if not contender.scores]
        least = max(FIRST_TRIALS if self.champion or self.finish_first else FEWEST_TRIALS, tracks)
        first = min(max(least, budget // (3 * len(newcomers) or 1)), most)
        trials = [(contender, index) for contender in newcomers for index in range(first)]
        spare = max(budget - len(trials), FIRST_TRIALS)
        if self.provisional and not self.provisional.finishes:
            spare = math.ceil(spare / THRIFT)
        promising = filter(self._worth_testing, self.roster)
        for contender in sorted(promising, key=self._standing, reverse=True):
            done = len(contender.scores)
            count = min(spare, done + 2, most - done)
            trials += [(contender, done + index) for index in range(count)]
            spare -= count
        return trials

    def note(self, contender: Contender, outcome: Outcome, score: float) -> None:
        contender.standard = contender.standard or outcome
        contender.scores.append(score)
        self.floor_score = min(self.floor_score or 0.0, score)

    def decide(self) -> None:
        """Rank the roster after trials, and drop whoever has no hope left."""
        holder = self.roster[0]
        fewest = min(FIRST_TRIALS if self.provisional else FEWEST_TRIALS, len(holder.scores))
        # Not in place: a rating looks at the champion, and a list is empty while it sorts itself.
        self.roster = sorted(self.roster, key=self._standing, reverse=True)
        tested = [contender for contender in self.roster if len(contender.scores) >= fewest]
        # The best-rated takes the title only if it has had enough trials.
        self.roster = sorted(self.roster, key=lambda contender: contender is not tested[0])
        # The runner-up stays, so that it comes back if the new champion proves to be lucky.
        leaders = tested[:2]
        others = [contender for contender in self.roster if contender not in leaders]
        hopeful = [contender for contender in others if self._worth_testing(contender)]
        self.roster = (leaders + hopeful)[:ROSTER]

    def _standing(self, contender: Contender) -> tuple[bool, float]:
        return self._is_finisher(contender), self.rating(contender)

    def _is_finisher(self, contender: Contender) -> bool:
        """Where that outranks any rating."""
        return self.finish_first and contender.finishes

    def _worth_testing(self, contender: Contender) -> bool:
        champion = self.champion
        if champion is None or not contender.scores:
            return False
        promise = self._is_finisher(contender), contender.mean
        to_beat = self._is_finisher(champion), champion.mean
        return contender is champion or promise > to_beat

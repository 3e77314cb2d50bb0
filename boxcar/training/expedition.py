"""The track schedule of an expedition: on to the next level when one is cleared, or resists."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boxcar.model.champion import Check
from boxcar.model.expedition.levels import level_of
from boxcar.model.expedition.progress import ExpeditionProgress, Visit, Winner
from boxcar.model.generation import Generation
from boxcar.model.rules import MAX_NUDGE
from boxcar.storage.documents import Document, validate
from boxcar.training.champion_checks import NUDGED_STARTS, summarise
from boxcar.training.champion_selection import Contender
from boxcar.training.evaluation_plan import Start, Stream, derived_rng, fresh_starts
from boxcar.training.track_schedule import Arrivals, DriveChampion, TrackSchedule

CLEARING_STARTS, CLEARING_FINISHES = 10, 9
VETERANS_AFTER, PATIENCE = 5, 25  # generations on one level


class ExpeditionState(Document):
    progress: ExpeditionProgress
    entered: int  # the level that the trainer is set up for
    must_enter: bool
    examined: int | None
    helped_in: int | None


class Expedition(TrackSchedule):
    """A level is entered only as its first generation begins, so the team can change till then."""

    def __init__(self, word: str) -> None:
        self.progress = ExpeditionProgress(word)
        self.entered, self.must_enter = 1, False
        self._examined: int | None = None  # the latest champion that was put to the test
        self._helped_in: int | None = None  # the latest generation that veterans joined
        super().__init__((self.progress.level.track,))

    @property
    def level(self) -> int:
        return self.progress.visits[-1].level

    def begin_generation(self) -> Arrivals | None:
        progress = self.progress
        if not self.must_enter:
            visit = progress.visits[-1]
            if visit.generations != VETERANS_AFTER or self._helped_in == visit.span.stop:
                return None
            self._helped_in = visit.span.stop
            return Arrivals(None, progress.veterans)
        self.entered, self.must_enter, self._examined = self.level, False, None
        self.tracks = (progress.level.track,)
        entrants = progress.line_up
        own = progress.winners.get(self.level)
        return Arrivals(progress.level, [own, *entrants] if own else entrants)

    def examine(self, champion: Contender, drive_from: DriveChampion, seed: int) -> Check | None:
        """Each new champion that finishes gets one test, on starts that no other car has had."""
        if champion.id == self._examined or not (champion.standard and champion.standard.finished):
            return None
        rng = derived_rng(seed, Stream.CLEARING, self.progress.visits[-1].span.stop)
        nudges = rng.uniform(-MAX_NUDGE, MAX_NUDGE, CLEARING_STARTS).tolist()
        test = drive_from([Start(self.tracks[0], nudge) for nudge in nudges])
        if sum(outcome.finished for outcome in test) < CLEARING_FINISHES:
            return None
        return summarise(drive_from(fresh_starts(self.tracks, NUDGED_STARTS, seed)))

    def tell(self, generation: Generation) -> None:
        progress, self._examined = self.progress, generation.champion_id
        visit = replace(progress.visits[-1], generations=progress.visits[-1].generations + 1)
        winners, former = progress.winners, progress.winners.get(visit.level)
        if check := generation.cleared:
            time, car = generation.champion_outcome.time, generation.champion
            winner = Winner(
                visit.level, generation.champion_id, generation.number, car, time, check
            )
            if former is None or winner.beats(former):
                winners, visit = winners | {visit.level: winner}, replace(visit, cleared=True)
        self.progress = replace(progress, visits=(*progress.visits[:-1], visit), winners=winners)
        if visit.cleared or visit.generations >= PATIENCE:
            self.move_on()

    def move_on(self) -> None:
        """To a new level, or back to the furthest if a return to an earlier one cut it short."""
        progress = self.progress
        furthest = progress.furthest
        spent = progress.generations_by_level()[furthest]
        is_open = furthest not in progress.winners and spent < PATIENCE and furthest != self.level
        self.go_to(furthest if is_open else furthest + 1)

    def go_to(self, level: int) -> None:
        visits = self.progress.visits
        self.progress = replace(self.progress, visits=(*visits, Visit(level, visits[-1].span.stop)))
        self.must_enter = True

    def choose(self, level: int, enters: bool) -> None:
        """Whether a level's winner enters the levels to come."""
        self.progress = replace(self.progress, chosen=self.progress.chosen | {level: enters})

    def state(self) -> dict[str, Any]:
        state = ExpeditionState(
            progress=self.progress,
            entered=self.entered,
            must_enter=self.must_enter,
            examined=self._examined,
            helped_in=self._helped_in,
        )
        return state.model_dump(mode="json")

    def restore(self, state: Mapping[str, Any]) -> None:
        saved = validate(ExpeditionState, state)
        self.progress, self._examined = saved.progress, saved.examined
        self._helped_in = saved.helped_in
        self.entered, self.must_enter = saved.entered, saved.must_enter
        self.tracks = (level_of(saved.progress.word, saved.entered).track,)

"""The rules of an expedition: on to the next level when one is cleared, or resists."""

from dataclasses import replace
from typing import Self

from boxcar.expedition.choices import Action, Choice
from boxcar.expedition.levels import new_level
from boxcar.expedition.progress import ExpeditionProgress, Visit, Winner
from boxcar.model.champion import Check
from boxcar.model.generation import Generation
from boxcar.model.rules import MAX_NUDGE
from boxcar.parallel.evaluator import Evaluator, OnProgress, ignore_progress
from boxcar.physics.engine import THIS_ENGINE
from boxcar.storage.documents import Document
from boxcar.training.champion_checks import NUDGED_STARTS, summarise
from boxcar.training.champion_selection import Contender
from boxcar.training.stage import Stage
from boxcar.training.starts import Start, Stream, derived_rng
from boxcar.training.trainer import DriveChampion, Trainer

CLEARING_STARTS = 10
CLEARING_FINISHES = 9
VETERANS_AFTER = 5  # generations on one level
PATIENCE = 25  # generations on one level


class Expedition(Document):
    """Its fields are all that a checkpoint needs of it.

    A level is entered only as its first generation begins, so the team can change until then.
    """

    progress: ExpeditionProgress
    must_enter: bool = False  # whether the trainer is still set up for the level before
    examined: int | None = None  # the latest champion that was put to the test
    helped_in: int | None = None  # the latest generation that veterans joined

    @classmethod
    def begin(cls, word: str) -> Self:
        """For a trainer that is set up for the word's first level."""
        return cls(progress=ExpeditionProgress(word, {1: new_level(word, 1)}))

    def step(
        self, trainer: Trainer, evaluator: Evaluator, on_progress: OnProgress = ignore_progress
    ) -> Generation:
        """`Trainer.step` on the current level. If it is abandoned, it can be called again."""
        self._prepare(trainer)
        check = None

        def examine(champion: Contender, drive_from: DriveChampion) -> None:
            nonlocal check
            check = self.examine(champion, drive_from, trainer.stage)

        generation = trainer.step(evaluator, on_progress, examine)
        generation = replace(generation, level=self.progress.level.number, cleared=check)
        self._record(generation)
        return generation

    def examine(self, champion: Contender, drive_from: DriveChampion, stage: Stage) -> Check | None:
        """The champion's finish rate, if it clears the level.

        Each new champion that finishes gets one test, on starts that no other car has had.
        """
        if champion.id == self.examined or not champion.finishes:
            return None
        generation = self.progress.visits[-1].span.stop
        rng = derived_rng(stage.settings.seed, Stream.CLEARING, generation)
        nudges = rng.uniform(-MAX_NUDGE, MAX_NUDGE, CLEARING_STARTS).tolist()
        test = drive_from([Start(stage.home, nudge) for nudge in nudges])
        if sum(outcome.finished for outcome in test) < CLEARING_FINISHES:
            return None
        return summarise(drive_from(stage.check_starts(NUDGED_STARTS)))

    def choose(self, action: Action, level: int) -> None:
        """Carry out a player's choice, and log it. Leaving a level that is over does nothing."""
        progress = self.progress
        if action is Action.LEAVE and level != progress.level.number:
            return
        choice = Choice(action, level, progress.visits[-1].span.stop)
        self.progress = replace(progress, choices=(*progress.choices, choice))
        if action is Action.LEAVE:
            self._move_on()
        elif action is Action.RETURN:
            self._go_to(level)

    def _prepare(self, trainer: Trainer) -> None:
        """The parents travel on to a new level, and earlier winners join them."""
        progress = self.progress
        visit = progress.visits[-1]
        entrants = []
        if self.must_enter:
            self.must_enter = False
            self.examined = None
            trainer.begin_stage(progress.level.stage(trainer.stage.settings), rejudge=True)
            own_winner = progress.winners.get(visit.level)
            entrants = [own_winner, *progress.line_up] if own_winner else progress.line_up
        elif visit.generations == VETERANS_AFTER and self.helped_in != visit.span.stop:
            self.helped_in = visit.span.stop
            entrants = progress.veterans
        trainer.send_back({winner.id: winner.genome for winner in entrants})

    def _record(self, generation: Generation) -> None:
        self.examined = generation.champion_id
        progress = self.progress
        visit = replace(progress.visits[-1], generations=progress.visits[-1].generations + 1)
        winners = progress.winners
        if generation.cleared:
            winner = Winner(
                level=visit.level,
                id=generation.champion_id,
                generation=generation.number,
                genome=generation.champion,
                outcome=generation.champion_outcome,
                check=generation.cleared,
                engine=THIS_ENGINE,
            )
            if visit.level not in winners or winner.beats(winners[visit.level]):
                winners = winners | {visit.level: winner}
                visit = replace(visit, cleared=True)
        self.progress = replace(progress, visits=(*progress.visits[:-1], visit), winners=winners)
        if visit.cleared or visit.generations >= PATIENCE:
            self._move_on()

    def _move_on(self) -> None:
        """To a new level, or back to the furthest if a return to an earlier one cut it short."""
        progress = self.progress
        furthest = progress.furthest
        spent = progress.generations_by_level()[furthest]
        is_open = furthest not in progress.winners and spent < PATIENCE
        is_elsewhere = furthest != progress.level.number
        self._go_to(furthest if is_open and is_elsewhere else furthest + 1)

    def _go_to(self, number: int) -> None:
        progress = self.progress
        levels = progress.levels
        if number not in levels:
            levels = levels | {number: new_level(progress.word, number)}
        visit = Visit(number, progress.visits[-1].span.stop)
        self.progress = replace(progress, levels=levels, visits=(*progress.visits, visit))
        self.must_enter = True

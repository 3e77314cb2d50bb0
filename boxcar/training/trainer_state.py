"""A trainer to and from its part of the checkpoint."""

from boxcar.storage.checkpoint import ArrayDocument, ContenderDocument, TrainerDocument
from boxcar.training.champion_selection import Contender
from boxcar.training.scoring import Sample
from boxcar.training.trainer import DrivesDone, Trainer


def snapshot(trainer: Trainer) -> TrainerDocument:
    return TrainerDocument.model_construct(
        generation=trainer.generation,
        drives=trainer.drives,
        simulated_seconds=trainer.simulated_seconds,
        faults=trainer.faults,
        search={name: ArrayDocument.of(array) for name, array in trainer.search.state().items()},
        individuals=list(trainer.pedigree.cars.values()),
        logged=sorted(trainer.pedigree.logged),
        contenders=[ContenderDocument(**vars(contender)) for contender in trainer.selection.roster],
        floor_score=trainer.selection.floor_score,
        remembered=trainer.remembered,
        training_done=trainer.unfinished.training,
        trials_done=trainer.unfinished.trials,
        samples=list(trainer.samples),
    )


def restore(trainer: Trainer, saved: TrainerDocument) -> None:
    trainer.generation = saved.generation
    trainer.drives = saved.drives
    trainer.simulated_seconds = saved.simulated_seconds
    trainer.faults = saved.faults
    trainer.search.restore({name: document.array() for name, document in saved.search.items()})
    trainer.pedigree.add(saved.individuals)
    trainer.pedigree.logged = set(saved.logged)
    trainer.selection.roster = [Contender(**dict(contender)) for contender in saved.contenders]
    trainer.selection.floor_score = saved.floor_score
    trainer.remembered = saved.remembered
    trainer.unfinished = DrivesDone(saved.training_done, saved.trials_done)
    trainer.samples = [Sample(*sample) for sample in saved.samples]

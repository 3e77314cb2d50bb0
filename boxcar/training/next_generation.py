"""Foresees the next generation's drives, so that workers need not wait for the trials to end."""

from boxcar.model.car.genome import Genome
from boxcar.model.track.track import Track
from boxcar.parallel.jobs import Job
from boxcar.search.base import Batch, Feedback, Search
from boxcar.search.registry import make_search
from boxcar.training.evaluation_plan import EvaluationPlan, Stream, derived_rng


def jobs_after(
    search: Search,
    batch: Batch,
    feedback: Feedback,
    evaluation: EvaluationPlan,
    number: int,
    tracks: tuple[Track, ...],
    tracks_change: bool,
) -> list[Job]:
    """The jobs that follow generation `number`, unless the player steps in. `search` is left as
    it is, and the cars are unpainted."""
    settings = evaluation.settings
    twin = make_search(search.layout, search.options)
    twin.restore(search.state())
    twin.tell(batch, feedback)
    if tracks_change:
        twin.forget_scores()
    genes = twin.ask(derived_rng(settings.seed, Stream.BREEDING, number + 1)).genes
    unpainted = bytes(3 * settings.plan.parts)
    cars = (Genome.of(settings.plan, row, unpainted) for row in genes)
    starts = evaluation.training_starts(tracks, number + 1, len(genes))
    return [
        Job(car, *start, settings.rules)
        for car, row in zip(cars, starts, strict=True)
        for start in row
    ]

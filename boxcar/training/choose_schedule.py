"""Picks the track schedule that a run's settings ask for."""

from boxcar.training.evaluation_plan import EvaluationPlan
from boxcar.training.expedition import Expedition
from boxcar.training.track_schedule import FixedTracks, RotatingTracks, TrackSchedule


def schedule_for(evaluation: EvaluationPlan, generation: int) -> TrackSchedule:
    """One that begins at this generation."""
    settings = evaluation.settings
    if settings.expedition:
        return Expedition(settings.expedition)
    if settings.new_track_every:
        return RotatingTracks(evaluation, generation)
    return FixedTracks(evaluation.tracks)

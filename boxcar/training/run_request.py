"""What a user asks of a run: its settings, tracks, limits and first cars."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import genome_from
from boxcar.model.champion import Champion
from boxcar.model.track.generator import reshaped
from boxcar.model.track.needs import parts_needed
from boxcar.model.track.track import Track
from boxcar.search.options import without_effect
from boxcar.storage.lookup import find_car, find_track
from boxcar.training.custom import Custom
from boxcar.training.option_parsing import (
    SETTING_KEYS,
    Options,
    build_from,
    changed_settings,
    known_options,
    listed,
)
from boxcar.training.settings import Limits
from boxcar.training.stage import Stage, TrackMaker, made_track
from boxcar.training.stages import Stages
from boxcar.training.trainer import Trainer


@dataclass(frozen=True)
class Extras:
    length: float | None = None
    difficulty: float | None = None
    workers: int | None = None


@dataclass(frozen=True)
class Request:
    stage: Stage
    limits: Limits
    founders: tuple[Genome, ...] = ()
    workers: int | None = None
    notes: tuple[str, ...] = ()  # about options that have no effect

    def trainer(self, custom: Custom | None = None) -> Trainer:
        """A new one, with the founders in its first generation."""
        trainer = Trainer(Stages.starting_with(self.stage), custom)
        for genome in self.founders:
            trainer.admit(genome)
        return trainer


def make_request(
    options: Options, current: Stage | None = None, make_track: TrackMaker | None = None
) -> Request:
    """With `current`, whatever the options leave out stays as it is."""
    given = known_options(options)
    extras = build_from(Extras, given)
    changes = {key: given[key] for key in SETTING_KEYS if key in given}
    if current is None:
        changes.setdefault("seed", secrets.randbelow(1_000_000))
        if make_track:
            changes.setdefault("new_track_every", 1)
    settings = changed_settings(changes, current.settings if current else None)
    if make_track and not current:
        specs = [made_track(make_track, settings.seed, "home")]
    else:
        specs = listed(given.get("track")) or listed(current.tracks if current else "classic")
    tracks = tuple(as_track(spec, extras.length, extras.difficulty) for spec in specs)
    founders = [_as_genome(car) for car in listed(given.get("from"))]
    if "parts" not in given:
        if current is None or tracks != current.tracks:
            settings = settings.with_parts(parts_needed(tracks))
        settings = settings.with_parts(name for car in founders for name in car.extra_kinds)
    return Request(
        stage=Stage(settings, tracks, make_track is not None, make_track),
        limits=build_from(Limits, given),
        founders=tuple(settings.fit(car) for car in founders),
        workers=extras.workers,
        notes=tuple(without_effect(changes, settings)),
    )


def as_track(spec: Any, length: float | None = None, difficulty: float | None = None) -> Track:
    if isinstance(spec, Track):
        return reshaped(spec, length, difficulty)
    if not isinstance(spec, str | Path):
        raise BoxCarError(f"a track is a family or a file's path, not {spec!r:.40}")
    return find_track(spec, length, difficulty)


def _as_genome(car: Any) -> Genome:
    if isinstance(car, str | os.PathLike):
        return find_car(car).genome
    if isinstance(car, Champion):
        return car.genome
    if isinstance(car, Genome):
        return car
    if np.ndim(car) == 0:
        raise BoxCarError(
            f"a founder is a car or a vector of genes, not {car!r:.40}; give a list of them"
        )
    return genome_from(car)

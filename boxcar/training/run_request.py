"""What a user asks of a run: its settings, tracks, limits and first cars."""

import os
import secrets
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.car.paint import genome_from
from boxcar.model.champion import Champion
from boxcar.model.expedition.levels import is_same_word, level_of
from boxcar.model.rules import Rules
from boxcar.model.track.generator import reshaped
from boxcar.model.track.track import Track
from boxcar.search.options import without_effect
from boxcar.storage.lookup import find_car, find_track
from boxcar.training.evaluation_plan import EvaluationPlan, TrackMaker, made_track, plan_at
from boxcar.training.option_parsing import (
    SETTING_KEYS,
    Options,
    build_from,
    changed_settings,
    is_given,
    known_options,
    listed,
)
from boxcar.training.settings import Limits


@dataclass(frozen=True)
class Extras:
    length: float | None = None
    difficulty: float | None = None
    workers: int | None = None


@dataclass(frozen=True)
class Request:
    evaluation: EvaluationPlan
    limits: Limits
    founders: tuple[Genome, ...] = ()
    workers: int | None = None
    notes: tuple[str, ...] = ()  # about options that have no effect


def make_request(
    options: Options, current: EvaluationPlan | None = None, make_track: TrackMaker | None = None
) -> Request:
    """With `current`, whatever the options leave out stays as it is."""
    given = known_options({key: value for key, value in options.items() if is_given(value)})
    extras = build_from(Extras, given)
    changes = {key: given[key] for key in SETTING_KEYS if key in given}
    if current is None:
        changes.setdefault("seed", secrets.randbelow(1_000_000))
        if make_track:
            changes.setdefault("new_track_every", 1)
    elif (word := current.settings.expedition) and is_same_word(given.get("expedition"), word):
        changes["expedition"] = word
    settings = changed_settings(changes, current.settings if current else None)
    shaping = extras.length, extras.difficulty
    specs = listed(given.get("track")) or (current.tracks if current else ["classic"])
    if make_track and not current:
        specs, given = (
            [made_track(make_track, settings.seed, "home")],
            given | {"track": make_track},
        )
    tracks = tuple(as_track(spec, *shaping) for spec in specs)
    founders = tuple(_as_genome(car).fitted_to(settings.plan) for car in listed(given.get("from")))
    if settings.expedition:
        _refuse_what_levels_set(given)
        plan = plan_at(settings, level_of(settings.expedition, 1))
    else:
        plan = EvaluationPlan(settings, tracks, make_track is not None, make_track)
    notes = tuple(without_effect(changes, settings))
    return Request(plan, build_from(Limits, given), founders, extras.workers, notes)


def as_track(spec: Any, length: float | None = None, difficulty: float | None = None) -> Track:
    if isinstance(spec, Track):
        return reshaped(spec, length, difficulty)
    if not isinstance(spec, str | Path):
        raise BoxCarError(f"a track is a family or a file's path, not {spec!r:.40}")
    return find_track(spec, length, difficulty)


def _as_genome(car: Any) -> Genome:
    if isinstance(car, Champion | str | os.PathLike):
        return (car if isinstance(car, Champion) else find_car(car)).genome
    if isinstance(car, Genome):
        return car
    if np.ndim(car) == 0:
        raise BoxCarError(
            f"a founder is a car or a vector of genes, not {car!r:.40}; give a list of them"
        )
    return genome_from(car)


def _refuse_what_levels_set(given: Options) -> None:
    rules = (spec.name for spec in fields(Rules))
    for key in ("track", "length", "difficulty", "new_track_every", "target", *rules):
        if key in given:
            flag = key.replace("_", "-")
            raise BoxCarError(
                f"an expedition's levels bring their own tracks and rules; leave out {flag}"
            )

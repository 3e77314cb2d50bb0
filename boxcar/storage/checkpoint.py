"""The checkpoint: everything that a run needs to go on exactly as if it had never stopped."""

import base64
import zlib
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Engine
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.storage.documents import (
    Document,
    from_base64,
    parse_json,
    require_kind,
    upgraded,
    validate,
)
from boxcar.storage.run_history import Mark
from boxcar.storage.version1 import run as version1
from boxcar.storage.version2 import run as version2

KIND = "boxcar checkpoint"
FORMAT = 3
UPGRADES = version1.upgrade_checkpoint, version2.upgrade_checkpoint


class ArrayDocument(Document):
    type: Literal["<f8", "<i8", "|b1"]
    shape: list[int]
    data: str

    @classmethod
    def of(cls, array: NDArray[Any]) -> Self:
        data = base64.b64encode(array.tobytes()).decode()
        return cls.model_validate({"type": array.dtype.str, "shape": array.shape, "data": data})

    def array(self) -> NDArray[Any]:
        return np.frombuffer(from_base64(self.data), self.type).reshape(self.shape)


class StageDocument(Document):
    """The settings and tracks in force from one generation on."""

    first_generation: int
    settings: dict[str, Any]
    tracks: list[str]  # each a file name in the run's tracks folder, or a recipe


class ContenderDocument(Document):
    id: int
    scores: list[float]
    standard: Outcome | None


class TrainerDocument(Document):
    generation: int
    drives: int
    simulated_seconds: float
    faults: int
    search: dict[str, ArrayDocument]
    individuals: list[Individual]
    logged: list[int]
    contenders: list[ContenderDocument]
    floor_score: float | None
    remembered: dict[int, list[Outcome]]
    training_done: dict[int, Outcome]  # drives already done for the generation under way
    trials_done: dict[int, Outcome]
    samples: list[tuple[Genome, Outcome, float]]  # of a custom fitness


class Checkpoint(Document):
    engine: Engine
    stages: list[StageDocument] = Field(min_length=1)
    limits: dict[str, int | float | None]
    founders: list[str]  # share codes
    is_repeatable: bool  # by one command
    custom: list[str]  # the functions that a script supplied
    log: Mark
    trainer: TrainerDocument
    game: dict[str, Any] | None  # the state of whatever hands the run its stages

    def to_bytes(self) -> bytes:
        state = self.model_dump_json().encode()
        head = f'{{"kind": "{KIND}", "format": {FORMAT}, "crc": {zlib.crc32(state)}, "state":\n'
        return head.encode() + state + b"\n}\n"

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        whole = parse_json(data)
        require_kind(whole, KIND, FORMAT)
        state_line = b"".join(data.splitlines()[1:2])
        if whole.get("crc") != zlib.crc32(state_line):
            raise BoxCarError("it does not match its checksum")
        return validate(cls, upgraded(whole.get("state"), whole["format"], UPGRADES))

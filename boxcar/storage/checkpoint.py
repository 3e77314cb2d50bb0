"""The checkpoint: everything that a run needs to go on exactly as if it had never stopped."""

import base64
import zlib
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from boxcar.errors import BoxCarError
from boxcar.model.car.genome import Genome
from boxcar.model.champion import Engine
from boxcar.model.lineage import Individual
from boxcar.model.outcome import Outcome
from boxcar.storage.documents import Document, from_base64, parse_json, require_kind, validate
from boxcar.storage.run_history import Mark
from boxcar.storage.version1.run import upgrade_checkpoint

KIND, FORMAT = "boxcar checkpoint", 2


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


class EraDocument(Document):
    """The settings and tracks in force from one generation on."""

    first_generation: int
    settings: dict[str, Any]
    tracks: list[str]  # file names in the run's tracks folder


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
    schedule: dict[str, Any]
    samples: list[tuple[Genome, Outcome, float]]  # of a custom fitness


class Checkpoint(Document):
    engine: Engine
    eras: list[EraDocument]
    limits: dict[str, int | float | None]
    founders: list[str] | None  # share codes; None once no command could repeat the run
    custom: list[str]  # the functions that a script supplied
    log: Mark
    trainer: TrainerDocument

    def to_bytes(self) -> bytes:
        state = self.model_dump_json().encode()
        head = f'{{"kind": "{KIND}", "format": {FORMAT}, "crc": {zlib.crc32(state)}, "state":\n'
        return head.encode() + state + b"\n}\n"

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        whole = parse_json(data)
        require_kind(whole, KIND, FORMAT)
        if whole.get("crc") != zlib.crc32(b"".join(data.splitlines()[1:2])):
            raise BoxCarError("it does not match its checksum")
        state = whole.get("state")
        return validate(cls, upgrade_checkpoint(state) if whole["format"] == 1 else state)

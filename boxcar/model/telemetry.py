"""A drive's measurements, frame by frame."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from boxcar.inline import ShownInline
from boxcar.model.outcome import Outcome


class Telemetry(ShownInline, dict[str, NDArray[Any]]):
    """Columns by name, with a row for each frame, as `pandas.DataFrame` takes them."""

    def __init__(self, columns: Mapping[str, NDArray[Any]], outcome: Outcome) -> None:
        super().__init__(columns)
        self.outcome = outcome

    @property
    def energy(self) -> float:
        """In joules: the work that the motors did. Braking gives none back."""
        return float(self["energy"][-1])

    @property
    def hardest_jolt(self) -> float:
        """In m/s: the most that the chassis's velocity changed in one frame."""
        return float(self["jolt"].max())

    def __repr__(self) -> str:
        return f"<Telemetry: {self.outcome}, {self.energy / 1000:.1f} kJ>"

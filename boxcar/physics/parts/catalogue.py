"""The physics of every kind of part."""

from boxcar.model.trace import BodyKind
from boxcar.physics.parts.fitted_part import FittedPart
from boxcar.physics.parts.wheel import FittedWheel

FITTINGS: dict[BodyKind, type[FittedPart]] = {BodyKind.WHEEL: FittedWheel}

"""The painter of every kind of part."""

from boxcar.model.trace import BodyKind
from boxcar.render.parts.painter import Painter
from boxcar.render.parts.wheel import WheelPainter

PAINTERS: dict[BodyKind, Painter] = {BodyKind.WHEEL: WheelPainter()}

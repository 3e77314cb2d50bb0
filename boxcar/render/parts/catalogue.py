"""The painter of every kind of part."""

from boxcar.model.trace import BodyKind
from boxcar.render.parts.outline import OutlinePainter
from boxcar.render.parts.painter import Painter
from boxcar.render.parts.wheel import WheelPainter

PAINTERS: dict[BodyKind, Painter] = {
    BodyKind.WHEEL: WheelPainter(),
    BodyKind.FLOAT: OutlinePainter(),
    BodyKind.PROPELLER: OutlinePainter(),
    BodyKind.WING: OutlinePainter(),
    BodyKind.BALLOON: OutlinePainter(),
}

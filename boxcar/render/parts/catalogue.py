"""The painter of every kind of part."""

from boxcar.model.trace import BodyKind
from boxcar.render.parts.balloon import BalloonPainter
from boxcar.render.parts.float import FloatPainter
from boxcar.render.parts.painter import Painter
from boxcar.render.parts.propeller import PropellerPainter
from boxcar.render.parts.wheel import WheelPainter
from boxcar.render.parts.wing import WingPainter

PAINTERS: dict[BodyKind, Painter] = {
    BodyKind.BALLOON: BalloonPainter(),
    BodyKind.FLOAT: FloatPainter(),
    BodyKind.WHEEL: WheelPainter(),
    BodyKind.WING: WingPainter(),
    BodyKind.PROPELLER: PropellerPainter(),
}
"""Each kind is drawn in front of those before it."""

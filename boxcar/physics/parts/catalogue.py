"""The physics of every kind of part."""

from boxcar.model.trace import BodyKind
from boxcar.physics.parts.balloon import FittedBalloon
from boxcar.physics.parts.fitted_part import FittedPart
from boxcar.physics.parts.float import FittedFloat
from boxcar.physics.parts.propeller import FittedPropeller
from boxcar.physics.parts.wheel import FittedWheel
from boxcar.physics.parts.wing import FittedWing

FITTINGS: dict[BodyKind, type[FittedPart]] = {
    BodyKind.WHEEL: FittedWheel,
    BodyKind.FLOAT: FittedFloat,
    BodyKind.PROPELLER: FittedPropeller,
    BodyKind.WING: FittedWing,
    BodyKind.BALLOON: FittedBalloon,
}

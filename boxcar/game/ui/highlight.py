"""The colour of something that can be chosen with the mouse."""

from boxcar.model.colour import Colour
from boxcar.render import theme


def highlight(
    is_chosen: bool,
    is_pointed: bool,
    *,
    plain: Colour,
    pointed: Colour,
    chosen: Colour = theme.GOLD,
) -> Colour:
    if is_chosen:
        return chosen
    return pointed if is_pointed else plain

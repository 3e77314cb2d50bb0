"""Has the steps chosen again as soon as anything touches a roof."""

from boxcar.physics.attachment import Attachment
from boxcar.physics.car import Car
from boxcar.physics.ground import Ground


class RoofContacts(Attachment):
    """A car between the ground and a roof may get wedged, which takes short steps."""

    def __init__(self, car: Car, ground: Ground) -> None:
        super().__init__(car, ground.space)
        self._ground = ground
        ground.has_new_roof_contact = False

    def after_frame(self, frame: int) -> bool:
        is_new = self._ground.has_new_roof_contact
        self._ground.has_new_roof_contact = False
        return is_new

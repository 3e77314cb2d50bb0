"""Machines as a player builds them, by adding parts to the garage's buggy."""

from boxcar.model.car import edits
from boxcar.model.car.new_parts import with_added_part
from boxcar.model.car.parts.catalogue import PART_KINDS

KINDS = {str(kind.KIND): kind for kind in PART_KINDS}


def buggy_with(*names, wheels=True):
    genome = edits.starter().fitted_to(edits.ROOMY)
    if not wheels:
        genome = edits.without_part(edits.without_part(genome, 0), 1)
    for name in names:
        genome, _ = with_added_part(genome, KINDS[name])
    return edits.compact(genome)


BOAT = buggy_with("float", "float", "propeller")
RAFT = buggy_with("float", "float", "balloon", "balloon", "propeller", wheels=False)
AEROPLANE = buggy_with("wing", "wing", "propeller")
AIRSHIP = buggy_with("balloon", "balloon", "balloon", "balloon", "propeller")
ONE_OF_EACH = buggy_with("float", "propeller", "wing", "balloon")

"""What `import boxcar` offers. Nothing here opens a window.

Every function raises BoxCarError, with one line that names the cause, for bad input.
"""

import inspect

import boxcar.inline
from boxcar.api.comparing import compare as compare
from boxcar.api.driving import GENES as GENES
from boxcar.api.driving import Simulator as Simulator
from boxcar.api.driving import champion as champion
from boxcar.api.driving import design as design
from boxcar.api.driving import drive as drive
from boxcar.api.driving import telemetry as telemetry
from boxcar.api.evolving import evolve as evolve
from boxcar.api.evolving import family_line as family_line
from boxcar.api.keeping import load as load
from boxcar.api.keeping import save as save
from boxcar.api.keeping import save_film as save_film
from boxcar.api.keeping import share_code as share_code
from boxcar.api.tracks import track as track
from boxcar.contests.comparison import Comparison as Comparison
from boxcar.errors import BoxCarError as BoxCarError
from boxcar.model.car.design import Design as Design
from boxcar.model.champion import Champion as Champion
from boxcar.model.delivery import delivery as delivery
from boxcar.model.evolution import Evolution as Evolution
from boxcar.model.generation import Generation as Generation
from boxcar.model.observation import Observation as Observation
from boxcar.model.outcome import Outcome as Outcome
from boxcar.model.rules import Rules as Rules
from boxcar.model.telemetry import Telemetry as Telemetry
from boxcar.model.track.track import Track as Track

NAMES = sorted(
    name for name, value in vars().items() if name[0] != "_" and not inspect.ismodule(value)
)


def _html_of(thing: object) -> str:
    from boxcar.export.notebook import html_of  # only notebooks pay for pygame and matplotlib

    return html_of(thing)


boxcar.inline.show_with(_html_of)

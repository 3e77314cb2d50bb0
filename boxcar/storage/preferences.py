"""What the game remembers about how the player likes it."""

from pydantic import Field

from boxcar.errors import BoxCarError
from boxcar.storage.documents import Document, parse_json, validate
from boxcar.storage.files import read_text, write_atomic
from boxcar.storage.saves_folder import HOME

PREFERENCES = HOME / "game" / "preferences.json"


class Preferences(Document, extra="ignore"):
    volume: float = Field(default=0.5, ge=0, le=1)
    muted: bool = False


def load_preferences() -> Preferences:
    """The defaults, if there are none that can be read."""
    try:
        return validate(Preferences, parse_json(read_text(PREFERENCES)))
    except BoxCarError:
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    write_atomic(PREFERENCES, preferences.model_dump_json().encode())

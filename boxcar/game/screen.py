"""What the window calls on a scene. It knows nothing of the app, so the app can import it."""

from abc import ABC, abstractmethod
from pathlib import Path

from pygame import Event

from boxcar.game.ui.widgets import Widgets
from boxcar.render.canvas import Canvas


class Screen(ABC):
    """The app keeps a stack of these, and only the top one is updated and drawn.

    Everything is called on the main thread, so slow work goes to `app.task_pool`. Any method but
    `draw` may raise BoxCarError, which is shown to the player while the game goes on.
    """

    name: str  # for the window's title; by default, the class's name
    help = ""

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)
        super().__init_subclass__()

    @abstractmethod
    def draw(self, canvas: Canvas, ui: Widgets) -> None:
        """Paint the scene and name its controls."""

    def update(self, elapsed: float) -> None:  # noqa: B027
        """Called before each frame, while the scene is on top."""

    def handle(self, event: Event) -> None:  # noqa: B027
        """Called with input that no control took."""

    def take_file(self, path: Path) -> bool:
        """Whether the scene has a use of its own for a dropped file."""
        return False

    def resume(self) -> None:  # noqa: B027
        """Called when the scene above this one has been left."""

    def leave(self) -> None:  # noqa: B027
        """Keep whatever would be lost. If this raises, the scene stays."""

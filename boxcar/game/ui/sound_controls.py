"""The loudspeaker button, and the dialog that it opens."""

import cmath

from pygame import FRect

from boxcar.game.sound.speaker import Speaker
from boxcar.game.ui.dialogs import Dialog
from boxcar.game.ui.layout import ROW
from boxcar.game.ui.widgets import Action, Button, Widgets
from boxcar.render import theme
from boxcar.render.canvas import FIGURE, Canvas
from boxcar.storage.preferences import Preferences, save_preferences

CONE = ((-11, -4), (-6, -4), (0, -9), (0, 9), (-6, 4), (-11, 4))


class SoundDialog(Dialog):
    closer = "Close"

    def __init__(self, speaker: Speaker) -> None:
        text = (
            "Motors, landings and fanfares." if speaker.has_device else "No audio device was found."
        )
        super().__init__("Sound", text)
        self._speaker = speaker

    def draw_body(self, canvas: Canvas, ui: Widgets, area: FRect) -> None:
        speaker = self._speaker
        volume = speaker.preferences.volume
        row = FRect(area.topleft, (area.w, ROW))
        look = "on" if speaker.preferences.muted else ""
        mute = Button("Mute", lambda: toggle_mute(speaker), key="ctrl+m", look=look)
        ui.button(FRect(row.topleft, (100, ROW)), mute)
        groove = FRect(row.x + 124, row.centery - 8, row.w - 190, 16)
        ui.slider("Volume", groove, volume, self._slide)
        canvas.text(f"{volume:.0%}", row.midright, FIGURE, "midright")

    def _slide(self, share: float) -> None:
        preferences = Preferences(volume=round(20 * share) / 20, muted=False)
        if preferences != self._speaker.preferences:
            self._speaker.use(preferences)
            self._speaker.play("ready", loudness=0.6)
            save_preferences(preferences)


def toggle_mute(speaker: Speaker) -> None:
    muted = not speaker.preferences.muted
    speaker.use(speaker.preferences.model_copy(update={"muted": muted}))
    save_preferences(speaker.preferences)


def sound_button(canvas: Canvas, ui: Widgets, area: FRect, speaker: Speaker, press: Action) -> None:
    pointed = ui.zone("Sound", area, lambda _: press())
    x, y = area.center
    ui.shortcut(Button("Mute", lambda: toggle_mute(speaker), "ctrl+m"))
    canvas.panel(area, theme.LINE if pointed else theme.RAISED, radius=8)
    canvas.polygon([(x + dx, y + dy) for dx, dy in CONE], theme.TEXT)
    if speaker.gain and speaker.has_device:
        for radius in (6, 11):
            arc = (cmath.rect(radius, step / 4) for step in range(-3, 4))
            canvas.line([(x + point.real, y + point.imag) for point in arc], theme.TEXT, 2)
    else:
        for slope in (-4, 4):
            canvas.line([(x + 4, y - slope), (x + 12, y + slope)], theme.RED, 2)

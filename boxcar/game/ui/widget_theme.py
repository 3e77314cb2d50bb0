"""The pygame_gui theme, at the window's scale."""

from typing import Any

from boxcar.model.colour import Colour
from boxcar.render import theme
from boxcar.render.fonts import font_path
from boxcar.render.theme import GOLD, INK, LINE, MUTED, RAISED, TEXT, WHITE, css, mix


def widget_theme(scale: float) -> dict[str, Any]:
    def font(size: int, face: str = "bold") -> dict[str, str]:
        path = font_path(face)
        return {"name": f"boxcar_{face}", "size": str(round(size * scale)), "regular_path": path}

    def shape(radius: int) -> dict[str, str]:
        return {
            "shape": "rounded_rectangle",
            "shape_corner_radius": str(round(radius * scale)),
            "border_width": "0",
            "shadow_width": "0",
            "text_horiz_alignment_padding": "0",
        }

    plain = {"colours": _fill(RAISED, TEXT), "font": font(14), "misc": shape(8)}
    listed = {"colours": _fill(RAISED, TEXT), "font": font(14, "text"), "misc": shape(4)}
    menu = shape(6) | {"open_button_width": str(round(26 * scale))}
    return {
        "defaults": {"colours": _fill(RAISED, TEXT) | {"dark_bg": css(INK)}},
        "button": plain,
        "@primary": plain | {"colours": _fill(GOLD, INK)},
        "@on": plain | {"colours": _fill(theme.BLUE, INK)},
        "@danger": plain | {"colours": _fill(theme.RED, INK)},
        "@menu": plain | {"font": font(18), "misc": shape(10)},
        "@hero": {"colours": _fill(GOLD, INK), "font": font(26), "misc": shape(12)},
        "drop_down_menu": listed | {"misc": menu},
        "@upward": listed | {"misc": menu | {"expand_direction": "up"}},
        "drop_down_menu.#expand_button": listed | {"font": font(10), "misc": shape(6)},
        "drop_down_menu.#selected_option": listed | {"misc": shape(6)},
        "drop_down_menu.#drop_down_options_list": {
            "colours": {"dark_bg": css(LINE)},
            "misc": shape(6) | {"list_item_height": str(round(28 * scale))},
        },
        "drop_down_menu.#drop_down_options_list.button": listed | {"colours": _fill(LINE, TEXT)},
        "text_entry_line": {
            "colours": {"dark_bg": css(INK), "text_cursor": css(GOLD), "selected_bg": css(LINE)},
            "font": font(16, "text"),
            "misc": shape(6) | {"padding": f"{round(10 * scale)},{round(4 * scale)}"},
        },
    }


def _fill(background: Colour, text: Colour) -> dict[str, str]:
    colours = {
        "normal_bg": background,
        "hovered_bg": mix(background, WHITE, 0.16),
        "active_bg": mix(background, WHITE, 0.28),
        "selected_bg": mix(background, WHITE, 0.16),
        "disabled_bg": mix(RAISED, theme.PANEL, 0.6),
        "disabled_text": mix(MUTED, theme.PANEL, 0.5),
    }
    colours |= {f"{state}_text": text for state in ("normal", "hovered", "active", "selected")}
    return {name: css(colour) for name, colour in colours.items()}

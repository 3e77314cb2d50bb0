"""Matplotlib figures, in the game's colours or in black on white for print."""

import io
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boxcar.render import theme
from boxcar.render.theme import css


class Look(NamedTuple):
    background: str
    grid: str
    labels: str
    text: str
    series: tuple[str, ...]


GAME_SERIES = (theme.GOLD, theme.BLUE, theme.GREEN, theme.RED, theme.VIOLET, theme.MUTED)
GAME = Look(
    background=css(theme.PANEL),
    grid=css(theme.RAISED),
    labels=css(theme.MUTED),
    text=css(theme.TEXT),
    series=tuple(css(colour) for colour in GAME_SERIES),
)
PAPER = Look(
    background="white",
    grid="#e4e4e4",
    labels="black",
    text="black",
    # Okabe and Ito's colours, which colour-blind readers can tell apart.
    series=("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000"),
)
NO_TIMESTAMP = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def new_figure(width: float, height: float, look: Look = GAME) -> Figure:
    return Figure((width, height), dpi=150, facecolor=look.background, layout="constrained")


def style(axes: Axes, x_label: str, y_label: str, look: Look = GAME) -> None:
    axes.set_facecolor(look.background)
    axes.set_xlabel(x_label, color=look.labels)
    axes.set_ylabel(y_label, color=look.labels, parse_math=False)
    axes.tick_params(colors=look.labels, length=0, which="both")
    axes.grid(color=look.grid)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def add_legend(
    figure: Figure, axes: Axes, labels: list[str] | None = None, look: Look = GAME
) -> None:
    handles, own_labels = axes.get_legend_handles_labels()
    legend = figure.legend(
        handles,
        labels or own_labels,
        loc="outside upper center",
        ncols=min(len(handles), 7),
        frameon=False,
        labelcolor=look.text,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # a label may be a user's file name


def png(figure: Figure) -> bytes:
    return picture(figure, "png")


def picture(figure: Figure, kind: str) -> bytes:
    buffer = io.BytesIO()
    with matplotlib.rc_context({"pdf.fonttype": 42}):  # publishers refuse the default type
        figure.savefig(buffer, format=kind, metadata=NO_TIMESTAMP[kind])
    return buffer.getvalue()

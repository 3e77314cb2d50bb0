"""Matplotlib figures in the game's colours."""

import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boxcar.render import theme
from boxcar.render.theme import css

SERIES = (theme.GOLD, theme.BLUE, theme.GREEN, theme.RED, theme.VIOLET, theme.MUTED)


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), dpi=150, facecolor=css(theme.PANEL), layout="constrained")


def style(axes: Axes, x_label: str, y_label: str) -> None:
    axes.set_facecolor(css(theme.PANEL))
    axes.set_xlabel(x_label, color=css(theme.MUTED))
    axes.set_ylabel(y_label, color=css(theme.MUTED))
    axes.tick_params(colors=css(theme.MUTED), length=0, which="both")
    axes.grid(color=css(theme.RAISED))
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)


def add_legend(figure: Figure, axes: Axes, labels: list[str] | None = None) -> None:
    handles, own_labels = axes.get_legend_handles_labels()
    legend = figure.legend(
        handles,
        labels or own_labels,
        loc="outside upper center",
        ncols=min(len(handles), 7),
        frameon=False,
        labelcolor=css(theme.TEXT),
    )
    for text in legend.get_texts():
        text.set_parse_math(False)  # a label may be a user's file name


def png(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", metadata={"Software": None})
    return buffer.getvalue()

"""The `boxcar` command: finds the subcommand, and turns every failure into one line."""

import os
import signal
import sys
from importlib import import_module

import click

from boxcar.cli.output import discard, note, survive_any_code_page
from boxcar.errors import BoxCarError, as_one_line
from boxcar.model.text import one_line
from boxcar.version import VERSION

# Listed here so that --help need not import any of them.
COMMANDS = {
    "play": ("window", "Watch cars evolve in a window."),
    "train": ("train", "Evolve cars in the terminal, on all cores."),
    "replay": ("window", "Watch champions or a whole run, or export them."),
    "drive": ("cars", "Drive a car again, on its own track or another."),
    "champions": ("cars", "Print the leaderboards."),
    "code": ("cars", "Print a car's share code."),
    "track": ("tracks", "List the terrain families, describe a track or write it out."),
    "compare": ("analysis", "Compare searches on an equal budget."),
    "tournament": ("tournament", "Rank many cars under one set of rules."),
    "report": ("analysis", "Write a web page about a run."),
    "lesson": ("lessons", "Learn how evolution works on a small problem."),
}
BAD_INPUT = 2  # exit codes
INTERRUPTED = 130


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"boxcar.cli.{COMMANDS[cmd_name][0]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, about) for name, (_, about) in COMMANDS.items()])


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION)
@click.pass_context
def boxcar(ctx: click.Context) -> None:
    """Evolve cars and watch them drive. With no command, open the game."""
    try:
        os.getcwd()  # noqa: PTH109
    except FileNotFoundError:
        raise BoxCarError("the current folder has been deleted; change to another") from None
    if ctx.invoked_subcommand is None:
        from boxcar.cli.window import open_game

        open_game(ctx)


def main() -> None:
    # Small arrays gain nothing from threads, and idle ones would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    survive_any_code_page()
    try:
        sys.exit(boxcar.main(prog_name="boxcar", standalone_mode=False))
    except click.ClickException as error:
        _fail(f"{error.format_message()} See --help.")
    except BoxCarError as error:
        _fail(str(error))
    except OSError as error:
        discard(sys.stdout)
        _fail(str(as_one_line(error)))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)


def _fail(message: str) -> None:
    note(f"boxcar: {one_line(message)}")
    sys.exit(BAD_INPUT)

"""The `symbn` command: arguments in, a library call, output out."""

import gc
import io
import sys
import warnings
from typing import NoReturn

import click

from symbn.cli.commands import commands
from symbn.model.errors import SymbnError, SymbnNotice


def main(arguments: list[str] | None = None) -> NoReturn:
    """Exit status: 0 done, 1 some work did not pass `check`, 2 bad input."""
    gc.set_threshold(100_000)  # imports and trees make many objects, and almost no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            said: set[str] = set()
            warnings.simplefilter("always", SymbnNotice)
            warnings.showwarning = lambda message, *_, **__: _once(f"notice: {message}", said)
            status = commands.main(arguments, "symbn", standalone_mode=False) or 0
    except SymbnError as error:
        _say(f"error: {error}")
        status = 2
    except MemoryError:
        _say("error: This needs more memory than there is. Observe more variables, or ask about fewer.")
        status = 2
    except click.ClickException as error:
        error.show()
        status = error.exit_code
    except (click.Abort, KeyboardInterrupt):
        status = 130
    sys.exit(status)


def _say(message: str) -> None:
    from symbn.notation.tex import visible

    click.echo("\n".join(map(visible, message.split("\n"))), err=True)


def _once(message: str, said: set[str]) -> None:
    if message not in said:
        said.add(message)
        _say(message)

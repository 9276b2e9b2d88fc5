"""How every command speaks: results on standard output, all else on standard error."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from appliance.errors import PrecisError
from appliance.text.terminal import printable

Item = TypeVar("Item")

PATH = click.Path(path_type=Path, readable=False)  # the readers say what is wrong with a path
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
pack_option = click.option("--pack", type=PATH, metavar="DIR", help="Use this model pack, not the one that ships.")


class Program(click.Group):
    """A command group that turns a user's fault into one message and exit code 2."""

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a name that this terminal cannot show must not stop the work
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError):
            raise
        except Exception as error:
            if not (cause := error if isinstance(error, PrecisError) else self.explain(error)):
                raise
            say(f"Error: {cause}")
            ctx.exit(2)

    def explain(self, error: Exception) -> PrecisError | None:
        return None


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def print_json(fields: Mapping[str, Any]) -> None:
    click.echo(json.dumps(fields))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[str]], *, ruled: bool = False) -> None:
    """Print cells as they are: users' text is never read as markup."""
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(printable(header)), overflow="fold") for header in headers)
    table = Table(*columns, box=box.HORIZONTALS if ruled else box.SIMPLE_HEAD, show_lines=ruled, show_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(table)


def with_progress(items: Sequence[Item], label: str, *, least: int = 2) -> Iterator[Item]:
    """Yield the items, under a progress bar if a person is watching and there are at least `least`."""
    hidden = len(items) < least or not sys.stderr.isatty()
    with click.progressbar(items, label=label, file=sys.stderr, hidden=hidden) as bar:
        yield from bar

"""The `knn` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

from knn_desktop.cli import options
from knn_desktop.cli.commands import Commands
from knn_desktop.cli.printing import ProgressLine, printable
from knn_desktop.messages import OUT_OF_MEMORY, InputError
from knn_desktop.study.tuning import MAX_K
from knn_desktop.version import __version__

BAD_INPUT, INTERRUPTED = 2, 130

AddOptions = Callable[[argparse.ArgumentParser], None]


def _json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _new_rows(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("new", metavar="NEW", nargs="?", help="a table of new rows")
    parser.add_argument("--new-sheet", metavar="SHEET", help="of NEW, or else of DATA")


def _output(what: str) -> AddOptions:
    def add(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("-o", "--output", metavar="FILE", required=True, help=what)

    return add


def _axes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--axes", metavar="X,Y", help="two features, or pca")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("knn", description="Exact k-nearest-neighbour analysis.")
    parser.add_argument("--version", action="version", version=f"knn-desktop {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, *extra: AddOptions) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose)
        added.add_argument("data", metavar="DATA", help="a table, a project, or sample:NAME")
        for add in (*extra, options.add_reading, options.add_model, options.add_split):
            add(added)
        return added

    command("inspect", "show how a table is read", _json)
    evaluate = command(
        "evaluate", "score the model on rows it has not seen", _json, options.add_testing
    )
    evaluate.add_argument(
        "--suspects",
        action=argparse.BooleanOptionalAction,
        help="list training rows that may be mislabelled (default: unless the table is large)",
    )
    tune = command("tune", "find the best k by cross-validation", _json, options.add_testing)
    tune.add_argument("--max-k", type=int, default=MAX_K, metavar="K", help="default: %(default)s")
    tune.add_argument("--all", action="store_true", help="also vary scaling, distance and vote")
    explain = command("explain", "show why a row gets its prediction", _new_rows, _json)
    explain.add_argument("--row", type=int, required=True, metavar="N", help="of NEW, or else DATA")
    predict = command("predict", "predict NEW's rows, or DATA's unlabelled ones", _new_rows)
    predict.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help=".csv, .tsv or .xlsx (default: CSV on standard output)",
    )
    predict.add_argument("--shares", action="store_true", help="add each class's share of the vote")
    predict.add_argument(
        "--neighbours", "--neighbors", action="store_true", help="add the neighbours' row numbers"
    )
    plot = command(
        "plot",
        "draw the scatter view",
        _output("a .png, .svg or .pdf file"),
        _axes,
        options.add_testing,
    )
    plot.add_argument("--width", type=int, metavar="PIXELS", help="of a PNG (default: 1600)")
    plot.add_argument("--shade", action="store_true", help="paler regions where the vote is closer")
    command(
        "report",
        "write a self-contained web page",
        _output("an .html file"),
        _axes,
        options.add_testing,
    )
    command("save", "write a project file", _output("a .knn file"), options.add_testing)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    arguments, left = parser.parse_known_args(argv)
    # argparse gives up on an optional NEW once an option has come between it and DATA.
    if getattr(arguments, "new", "") is None and left and not left[0].startswith("-"):
        arguments.new = left.pop(0)
    if left:
        is_file = hasattr(arguments, "test") and not left[0].startswith("-")
        hint = ". A file of test rows goes after --test" if is_file else ""
        parser.error(f"unrecognized arguments: {' '.join(left)}{hint}")
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe on Windows would use the code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    gc.set_threshold(100_000)  # rows of cells are many lists and no cycles
    arguments = _parse(argv)
    line = ProgressLine()
    try:
        getattr(Commands(arguments, line), arguments.command)()
        sys.stdout.flush()
    except (InputError, MemoryError) as error:
        line.clear()
        problem = error if isinstance(error, InputError) else OUT_OF_MEMORY
        print(f"knn: {printable(problem)}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as with `| head`; Python would complain again when it flushes
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    line.clear()
    return 0

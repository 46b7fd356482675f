"""Results as text for a terminal."""

import json
import sys
import time
import unicodedata
from collections.abc import Iterable, Sequence

from knn_desktop.output.summaries import Summary

MOST_LISTED = 40
WIDEST_MATRIX = 20


def printable(text: object) -> str:
    """A cell's control characters would otherwise act on the terminal."""
    return "".join(c if c.isprintable() or c == "\u3000" else repr(c)[1:-1] for c in str(text))


def say(*lines: object) -> None:
    for line in lines:
        print(printable(line))


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)


def print_json(summary: Summary) -> None:
    print(json.dumps(summary, indent=2))


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def print_grid(header: Sequence[object], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """The first `left` columns are text; the others are aligned as numbers."""
    cells = [[printable("" if c is None else c) for c in row] for row in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    print()
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        padded = (
            c + g if n < left else g + c for n, (c, g) in enumerate(zip(row, gaps, strict=True))
        )
        print("  ".join(padded).rstrip())


def print_table_summary(summary: Summary) -> None:
    columns = summary["columns"]
    say(
        f"{summary['file']}: rows {summary['rows']:,}, columns {len(columns):,}",
        f"Task: {summary['task']} of “{summary['label']}”",
    )
    shown = [(n, c) for n, c in enumerate(columns, 1) if n <= MOST_LISTED or c["role"] != "feature"]
    keys = "name", "kind", "role", "missing", "min", "max"
    print_grid(["#", *keys], ([n, *(column[key] for key in keys)] for n, column in shown), left=4)
    if len(shown) < len(columns):
        say(f"Features not listed: {len(columns) - len(shown):,}. --json lists them all.")
    if summary["classes"]:
        print_grid(["class", "rows"], summary["classes"].items())
    if summary["notes"]:
        say("", *(f"- {note}" for note in summary["notes"]))


def settings_line(settings: Summary) -> str:
    return ", ".join(f"{name} {value}" for name, value in settings.items())


def print_evaluation(summary: Summary) -> None:
    say(
        summary["verdict"],
        f"Predicting “{summary['label']}”. {summary['method']}.",
        settings_line(summary["settings"]),
        "",
    )
    if "accuracy" in summary:
        _print_class_scores(summary)
    elif "micro_f1" in summary:
        _print_tag_scores(summary)
    else:
        say(
            f"R² {summary['r2']:.3f}, RMSE {summary['rmse']:.5g}, MAE {summary['mae']:.5g}",
            f"Rows tested: {summary['tested']:,}, in {summary['seconds']:.2f} s",
        )
    measure = (
        "chance"
        if summary["model"] == "automatic" and "accuracy" in summary
        else "share of the vote"
    )
    if cutoff := summary.get("cutoff"):
        text = (
            "From a {measure} of {chance:g}, “{class}” is predicted for {alarms:,} rows: "
            "{found:,} rightly, of {rows:,}."
        )
        say("", text.format(measure=measure, **cutoff))
    elif cutoffs := summary.get("cutoffs"):
        header = (
            f"“{cutoffs[0]['class']}” from a {measure} of",
            "alarms",
            f"right, of {cutoffs[0]['rows']:,}",
        )
        print_grid(header, ((c["chance"], c["alarms"], c["found"]) for c in cutoffs[::2]))
    if unsure := summary.get("unsure"):
        say(
            "",
            "Unsure: {rows:,}. Of the other {others:,}, {others_right:,} are right.".format_map(
                unsure
            ),
        )
    _print_importance(summary)
    if "effect" in summary:
        say("", f"Against no improvements: {summary['effect']}")
    if "rows_kept" in summary:
        say(f"Training rows kept: {summary['rows_kept']:,}")
    if "weights" in summary:
        heaviest = sorted(summary["weights"].items(), key=lambda pair: -pair[1])[:MOST_LISTED]
        print_grid(["column", "weight"], ((name, f"{weight:.3g}") for name, weight in heaviest))
    if suspects := summary.get("suspects"):
        say("", f"Training rows that their neighbours outvote: {len(suspects):,}. The clearest:")
        print_grid(
            ["row", "label", "neighbours say"], (row.values() for row in suspects[:10]), left=3
        )


def _print_importance(summary: Summary) -> None:
    leading = list(summary["importance"].items())[:8]
    print_grid(["what matters", "share"], ((name, f"{share:.0%}") for name, share in leading))


def _print_class_scores(summary: Summary) -> None:
    low, high = summary["interval"]
    say(
        f"Accuracy {summary['accuracy']:.2%}: {summary['correct']:,} of {summary['tested']:,} "
        f"(95% interval {low:.1%} to {high:.1%}), in {summary['seconds']:.2f} s",
        f"Always guessing the largest class: {summary['baseline']:.2%}",
        f"Balanced accuracy: {summary['balanced_accuracy']:.2%}",
    )
    classes, confusion = summary["classes"], summary["confusion"]
    keys = [key for key in ("precision", "recall", "f1", "auc") if key in summary]
    print_grid(
        ["class", "rows", *keys],
        (
            [name, sum(confusion[n]), *(_decimals(summary[key][n]) for key in keys)]
            for n, name in enumerate(classes)
        ),
    )
    if len(classes) <= WIDEST_MATRIX:
        rows = ([name, *row] for name, row in zip(classes, confusion, strict=True))
        print_grid(["true \\ predicted", *classes], rows)


def _print_tag_scores(summary: Summary) -> None:
    say(
        "Micro-F1 {micro_f1:.3f}, macro-F1 {macro_f1:.3f}, every tag right in {exact:.1%} "
        "of {tested:,} rows, in {seconds:.2f} s".format_map(summary)
    )
    counts = (summary[key] for key in ("classes", "support", "found", "alarms"))
    ratios = (map(_decimals, summary[key]) for key in ("recall", "precision", "f1"))
    header = "tag", "rows", "found", "alarms", "recall", "precision", "f1"
    print_grid(header, zip(*counts, *ratios, strict=True))


def print_tuning(summary: Summary) -> None:
    say(f"{summary['measure']} in {summary['folds']} folds of the training rows")
    keys = "score", "spread", "training"
    print_grid(
        ["k", *keys],
        ([p["k"], *(_decimals(p[key]) for key in keys)] for p in summary["curve"]),
        left=0,
    )

    def split(entry: Summary) -> tuple[str, str]:
        return settings_line(
            {key: value for key, value in entry.items() if key != "score"}
        ), f"{entry['score']:.4f}"

    if summary["ranking"]:
        print_grid(["settings", "score"], map(split, summary["ranking"][:10]))
    say("", "Best: {}, with a score of {}".format(*split(summary["best"])), *summary["notes"])


def print_explanation(summary: Summary) -> None:
    say(summary["subject"], summary["verdict"], *summary["notes"])
    if shares := summary.get("shares"):
        parts = [summary[key] for key in ("votes", "shares", "cutoffs")]
        leading = [tag for tag in sorted(shares, key=shares.get)[::-1] if shares[tag] >= 0.01]
        rows = ([tag, *(f"{part[tag]:.1%}" for part in parts)] for tag in leading)
        print_grid(["tag", "vote", "adjusted", "cut-off"], rows)
    elif votes := [(name, f"{share:.1%}") for name, share in summary["votes"].items() if share]:
        print_grid(["class", "vote"], votes)
    if "low" in summary:
        say(f"Likely from {_estimate(summary['low'])} to {_estimate(summary['high'])}")
    neighbors = summary["neighbours"]
    names = [name for name in summary["importance"] if name in neighbors[0]["values"]][:8]
    named = ["name"] * any("name" in near for near in neighbors)
    adjusted = ["adjusted"] * (summary["model"] == "automatic" and "low" in summary)
    print_grid(
        ["row", *named, "label", *adjusted, "distance", "vote", *names],
        (
            [
                str(near["row"]) + f" (×{near['count']})" * (near["count"] > 1),
                *(near.get(key) for key in (*named, "label")),
                *(_estimate(near[key]) for key in adjusted),
                "∞" if near["distance"] is None else f"{near['distance']:.5g}",
                *(f"{near['vote']:.1%}", *(near["values"][name] for name in names)),
            ]
            for near in neighbors
        ),
        left=2 + len(named),
    )
    amounts = ((name, _decimals(amount)) for name, amount in list(summary["columns"].items())[:10])
    print_grid(["column", summary["columns_are"].lower()], amounts)
    _print_importance(summary)


def _estimate(value: float | str) -> str:
    if isinstance(value, str):  # a date
        return value
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def _decimals(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


class ProgressLine:
    """One line on standard error that is rewritten, and only on a terminal."""

    def __init__(self) -> None:
        self._next = time.monotonic() + 0.3 if sys.stderr.isatty() else float("inf")
        self._length = 0

    def report(self, fraction: float, activity: str) -> None:
        if time.monotonic() >= self._next:
            self._next = time.monotonic() + 0.1
            self._show(f"{printable(activity or 'Working')}: {fraction:.0%}")

    def clear(self) -> None:
        if self._length:
            self._show("")

    def _show(self, text: str) -> None:
        print(f"\r{text:<{self._length}}\r", end="", file=sys.stderr, flush=True)
        self._length = _width(text)

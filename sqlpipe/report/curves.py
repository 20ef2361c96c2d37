"""Results that differ in one setting alone, drawn as curves of score against that setting."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from os.path import commonprefix
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

from sqlpipe.report.plots import COLOURS, house_style
from sqlpipe.report.tables import METRIC_NAMES

Row = Mapping[str, Any]
_LENS = ("weighting", "measure", "dim", "eig", "oov")
_MARKERS = "osD^vPX"
_PANELS_IN_A_ROW = 3
_MOST_TICKS = 6


@dataclass(frozen=True)
class Curve:
    label: str
    panels: dict[tuple[str, str], dict[int, Row]]  # by dataset and metric, the result at each x


def context_curves(results: Sequence[Row]) -> list[Curve]:
    def family(result: Row) -> str:
        return json.dumps(json.loads(result["settings"]) | {"max_contexts": None}, sort_keys=True)

    def contexts(result: Row) -> int | None:
        return result["contexts"] or json.loads(result["settings"]).get("max_contexts")

    # Two users' SELECTs can have the same settings and yet nothing in common.
    cut = {family(result) for result in results if json.loads(result["settings"]).get("max_contexts")}
    return _curves([result for result in results if family(result) in cut], contexts, family, _LENS)


def dimension_curves(results: Sequence[Row]) -> list[Curve]:
    lens = [key for key in _LENS if key != "dim"]
    return _curves(results, lambda result: result["dim"], lambda result: result["space"] + result["settings"], lens)


def _curves(
    results: Sequence[Row], x_of: Callable[[Row], int | None], family: Callable[[Row], str], lens: Sequence[str]
) -> list[Curve]:
    grouped: dict[tuple[Any, ...], dict[tuple[str, str], dict[int, Row]]] = defaultdict(lambda: defaultdict(dict))
    for result in results:
        if result["score"] is not None and (x := x_of(result)):
            grouped[family(result), *(result[key] for key in lens)][result["dataset"], result["metric"]][x] = result
    kept = [{name: points for name, points in panels.items() if len(points) > 1} for panels in grouped.values()]
    kept = [panels for panels in kept if panels]
    members = [[result for points in panels.values() for result in points.values()] for panels in kept]
    differing = [key for key in lens if len({rows[0][key] for rows in members} - {None}) > 1]
    if "dim" in lens and "dim" not in differing:
        differing.append("dim")
    return [Curve(_label(rows, differing), panels) for rows, panels in zip(members, kept, strict=True)]


def _label(results: Sequence[Row], differing: Sequence[str]) -> str:
    names = list(dict.fromkeys(result["space"] for result in results))
    stem = commonprefix(names).rstrip("_0123456789")  # noqa: RUF071 (names, not paths)
    name = names[0] if len(names) == 1 else f"{stem}…" if stem else " / ".join(names)
    first = results[0]
    lens = [
        f"{key} {first[key]}" if key in ("dim", "eig", "oov") else first[key]
        for key in differing
        if first[key] is not None
    ]
    return ", ".join([name, *lens])


def curve_plots(curves: Sequence[Curve], x_label: str) -> list[Figure]:
    """A panel for each dataset, and a further figure when the colours run out."""
    size = ceil(len(curves) / ceil(len(curves) / len(COLOURS))) if curves else 1
    return [_plot(curves[start : start + size], x_label) for start in range(0, len(curves), size)]


def _plot(curves: Sequence[Curve], x_label: str) -> Figure:
    names = sorted({name for curve in curves for name in curve.panels})
    rows = ceil(len(names) / _PANELS_IN_A_ROW)
    columns = ceil(len(names) / rows)
    with house_style():
        figure = Figure(figsize=(max(5.5, 3.5 * columns), 2.7 * rows + 0.7), layout="constrained")
        lines = {}
        for number, (dataset, metric) in enumerate(names, 1):
            axes = figure.add_subplot(rows, columns, number)
            axes.set(xscale="log", xlabel=x_label, ylabel=METRIC_NAMES.get(metric, metric), title=dataset)
            ticks: set[int] = set()
            for index, curve in enumerate(curves):
                if points := curve.panels.get((dataset, metric)):
                    xs = sorted(points)
                    score, low, high = ([_number(points[x][key]) for x in xs] for key in ("score", "low", "high"))
                    axes.fill_between(xs, low, high, color=COLOURS[index], alpha=0.1, linewidth=0)
                    (lines[index],) = axes.plot(xs, score, color=COLOURS[index], marker=_MARKERS[index], markersize=4)
                    ticks.update(xs)
            if len(ticks) <= _MOST_TICKS or max(ticks) < 100 * min(ticks):
                axes.set_xticks(_spread(sorted(ticks)))
            axes.xaxis.set_major_formatter(lambda x, _: EngFormatter(sep="")(float(f"{x:.3g}")))
            axes.xaxis.set_minor_locator(NullLocator())
        handles, labels = [lines[index] for index in sorted(lines)], [curve.label for curve in curves]
        figure.legend(handles, labels, loc="outside lower center", ncols=columns + 1)
    return figure


def _number(value: float | None) -> float:
    return float("nan") if value is None else value


def _spread(ticks: Sequence[int]) -> list[int]:
    """Those that stand far enough apart on a log axis for their labels not to touch."""
    step = (ticks[-1] / ticks[0]) ** (1 / 8)
    kept = [ticks[0]]
    for tick in ticks[1:]:
        if tick >= kept[-1] * step:
            kept.append(tick)
    return kept

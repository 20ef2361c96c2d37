"""A row of the table, and the repeated runs that fill it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from benchmarks.measure import Cost, typical


@dataclass(frozen=True)
class Row:
    job: str
    ours: Cost | str
    peer: str = ""
    result: str = ""


def repeated(times: int, run: Callable[[], Sequence[Cost]]) -> list[Cost]:
    """The median of each cost. Ours and the peer's take turns, so that a slow spell of the machine hits both."""
    return [typical(list(costs)) for costs in zip(*(run() for _ in range(times)), strict=True)]


def against(job: str, ours: Cost, peer: str, theirs: Cost, remark: str = "") -> Row:
    return Row(job, ours, f"{peer}: {theirs}", f"{theirs.seconds / ours.seconds:.1f}× faster{remark}")

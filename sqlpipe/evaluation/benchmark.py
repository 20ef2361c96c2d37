"""A dataset with its name, task and credit, from a path or from the catalogue."""

from dataclasses import dataclass, replace
from os import PathLike

from sqlpipe import catalogue
from sqlpipe.errors import UsageError
from sqlpipe.evaluation.datasets import Dataset, read_dataset


@dataclass(frozen=True)
class Benchmark:
    dataset: Dataset
    credit: str | None = None


def open_benchmark(
    name_or_path: str | PathLike[str],
    *,
    task: str | None = None,
    score_column: str | int | None = None,
    encoding: str = "utf-8",
    pos: str | None = None,
) -> Benchmark:
    """`pos` keeps the items of one word class; in a dataset with no classes, it says what they all are."""
    paths, entry = catalogue.resolve(str(name_or_path))
    if entry and entry.kind != "dataset":
        raise UsageError(f"{name_or_path} is a corpus for `sqlpipe load`, not a dataset.")
    if pos not in (None, "n", "v", "j", "r"):
        raise UsageError(f"--pos takes one of n, v, j, r, not {pos!r}.")
    dataset = read_dataset(paths[0], task=task, score_column=score_column, encoding=encoding)
    known = entry or catalogue.identify(dataset.sha256)
    if known and known.task and not task and known.task != dataset.task:
        dataset = read_dataset(paths[0], task=known.task, score_column=score_column, encoding=encoding)
    name = (entry.name if entry else dataset.name) + (f":{pos}" if pos else "")
    items = dataset.items
    for word_class in filter(None, (known.pos if known else None, pos)):
        kept = (item for item in items if set(item.classes) <= {word_class, None})
        items = tuple(replace(item, classes=(word_class,) * len(item.words)) for item in kept)
    return Benchmark(replace(dataset, name=name, items=items), known.credit if known else None)

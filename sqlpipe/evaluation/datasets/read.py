"""From a path to a Dataset."""

import hashlib
import io
import re
from pathlib import Path

from sqlpipe.errors import InputError, UsageError, did_you_mean
from sqlpipe.evaluation.datasets import unrated
from sqlpipe.evaluation.datasets.model import RATED_TASKS, TASKS, Dataset
from sqlpipe.evaluation.datasets.ratings import read_ratings
from sqlpipe.evaluation.datasets.table import parse_table
from sqlpipe.evaluation.datasets.words import split_suffixes
from sqlpipe.readers.text import LINE_END, chunks, open_text

MAX_SIZE = 16_000_000  # bytes on disk, and characters once unpacked; BLESS has under a million

# SP-10K's files look just like similarity ratings.
_TASK_BY_NAME = {"nsubj_annotation": "fit-subj", "dobj_annotation": "fit-obj", "amod_annotation": "fit-amod"}
_EXTENSIONS = re.compile(r"(?<=.)(\.(txt|csv|tsv|tab))?(\.(gz|bz2|xz|zst))?$", re.IGNORECASE)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_dataset(
    path: str | Path, *, task: str | None = None, score_column: str | int | None = None, encoding: str = "utf-8"
) -> Dataset:
    """Read every item, or raise an InputError with the file and line. `score_column` is a name or counts from 1."""
    if task is not None and task not in TASKS:
        raise UsageError(f"--task: {task!r} is not one of {', '.join(TASKS)}.{did_you_mean(task, TASKS)}")
    name = _EXTENSIONS.sub("", Path(path).name)
    try:
        content = _content(Path(path))
        table = parse_table(_text(content, encoding))
        task = task or _TASK_BY_NAME.get(name.lower()) or unrated.detect(table)
        if task is None or task in RATED_TASKS:
            task, items = read_ratings(table, task, score_column)
        elif score_column is not None:
            raise UsageError(f"--score-column does not apply: {path} is read for the task {task}, which has no scores.")
        else:
            items = unrated.READERS[task](table)
        if not items:
            raise InputError("holds no items")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return Dataset(name, task, split_suffixes(items), hashlib.sha256(content).hexdigest())


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_SIZE + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    _check_size(len(content))
    if content.startswith(_WORKBOOK_SIGNATURES):
        raise InputError("is a workbook or a zip archive; save the sheet as CSV, or unpack it")
    return content


def _text(content: bytes, encoding: str) -> str:
    text = ""
    with open_text(io.BytesIO(content), encoding) as stream:
        for chunk in chunks(stream, LINE_END, 1_000_000):
            text += chunk.text
            _check_size(len(text))
    return text


def _check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise InputError(f"is larger than the limit of {MAX_SIZE // 1_000_000} MB for an evaluation file")

"""From the arguments of `load` to the sources that they name."""

import re
import shutil
import sys
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from sqlpipe import catalogue
from sqlpipe.errors import UsageError
from sqlpipe.readers.options import ReadOptions
from sqlpipe.readers.sources import Source, find_sources, storable
from sqlpipe.storage.load import Request

_SUFFIXES = re.compile(r"(\.\w+)?(\.(gz|bz2|xz|zst))?$")


def requests(
    arguments: Iterable[str | PathLike[str]], corpus: str | None, options: ReadOptions, spool: Path
) -> list[Request]:
    """`spool` is a folder for copies of streams, which must be hashed before they are read."""
    if corpus is not None and (not corpus.strip() or "," in corpus):
        raise UsageError("--corpus takes a name that is not empty and has no comma.")
    found = []
    for number, argument in enumerate(map(str, arguments)):
        if argument == "-" or Path(argument).is_fifo():
            copy = spool / str(number)
            with copy.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer if argument == "-" else Path(argument).open("rb"), file)  # noqa: SIM115
            found.append(Request(Source(copy, "standard input"), corpus or "stdin", bool(corpus), is_stream=True))
            continue
        paths, entry = catalogue.resolve(argument)
        if entry and entry.kind != "corpus":
            raise UsageError(f"{argument} is a dataset for `sqlpipe evaluate`, not a corpus.")
        name = corpus or (entry.name if entry else _default_name(paths[0]))
        sources = [source for path in paths for source in find_sources(path, options)]
        found += [Request(source, name, bool(corpus), entry.credit if entry else None) for source in sources]
    return found


def _default_name(path: Path) -> str:
    name = path.resolve().name if path.is_dir() else _SUFFIXES.sub("", path.name, count=1)
    return storable(name).replace(",", "_") or "corpus"

"""Where the rows of the corpus are to be read from."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlpipe.errors import InputError
from sqlpipe.storage.session import CATALOG, Session
from sqlpipe.storage.warehouse import CORPUS_TABLES


@contextmanager
def corpus_sources(session: Session) -> Iterator[dict[str, str]]:
    """For each stored table of the corpus, files and segments included, a relation that holds all its rows."""
    yield {name: f"{CATALOG}.internals.stored_{name}" for name in ("files", "segments", *CORPUS_TABLES)}


def require_corpus(session: Session, purpose: str, file_ids: list[int]) -> None:
    if any(file["location"] == "absent" for file in session.table("stored_files", file_id=file_ids)):
        raise InputError(f"{purpose} needs the corpus, and this copy was shared without it (--no-corpus).")

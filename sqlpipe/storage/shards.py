"""A shard: one segment as a folder with a Parquet file for each table that has rows. Its ids count from 0.

Arrow reads the files and hands DuckDB their rows, so that no session ever needs access to the file system.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import reduce
from operator import and_
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
from pyarrow.fs import LocalFileSystem

from sqlpipe.readers.batch import SCHEMAS
from sqlpipe.storage.segments import NUMBERED
from sqlpipe.storage.session import Session

# A row of stored_segments whose `shard` is the path of its folder.
Segment = Mapping[str, Any]

QUICK = {"compression": "lz4", "use_dictionary": False, "write_statistics": False}  # to write and to read
_DOCUMENT_ID = pa.field("document_id", pa.int64())
SHARD_SCHEMAS = SCHEMAS | {
    "documents": SCHEMAS["documents"].set(0, _DOCUMENT_ID),
    "sentences": SCHEMAS["sentences"].append(_DOCUMENT_ID),
}


def write_table(path: Path, table: pa.Table) -> None:
    pq.write_table(table, path, **QUICK)


def read_table(shard: Path, name: str, rows: int) -> pa.Table:
    if not rows:
        return SHARD_SCHEMAS[name].empty_table()
    with pq.ParquetFile(shard / f"{name}.parquet") as file:
        return file.read(use_threads=False)


@contextmanager
def shard_sources(session: Session, segments: Sequence[Segment]) -> Iterator[dict[str, str]]:
    """For each table of the corpus, a relation with the rows of these segments, numbered as in the database."""
    with ExitStack() as stack:
        sources = {}
        for name, schema in SHARD_SCHEMAS.items():
            ids = [column for column in schema.names if column in NUMBERED]
            starts = [f"first_{column}" for column in ids]
            stack.enter_context(session.registered(f"shard_{name}", _dataset(name, segments, starts)))
            shifts = ", ".join(f"{column} + first_{column} AS {column}" for column in ids)
            sources[name] = f"(SELECT * EXCLUDE ({', '.join(starts)}) REPLACE ({shifts}) FROM temp.main.shard_{name})"
        yield sources


def _dataset(name: str, segments: Sequence[Segment], starts: Sequence[str]) -> ds.Dataset:
    """Each file's segment and first ids are constant columns, so a filter on segment_id opens no other file."""
    constants = {"segment_id": pa.int32()} | dict.fromkeys(starts, pa.int64())
    filled = [segment for segment in segments if segment[name]]
    return ds.FileSystemDataset.from_paths(
        [str(segment["shard"] / f"{name}.parquet") for segment in filled],
        schema=pa.schema([*SHARD_SCHEMAS[name], *constants.items()]),
        format=ds.ParquetFileFormat(),
        filesystem=LocalFileSystem(),
        partitions=[
            reduce(and_, (ds.field(column) == pa.scalar(segment[column], kind) for column, kind in constants.items()))
            for segment in filled
        ],
    )

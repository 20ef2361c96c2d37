"""Workers cannot open the database, so they read a copy of its segments, which is kept from one command to the next.

A copy is named after a checksum of its rows, so one that is out of date is never read.
"""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from sqlpipe.cluster.scratch import Scratch, publishing, remove
from sqlpipe.spaces.plan import digest
from sqlpipe.storage import shards
from sqlpipe.storage.segments import NUMBERED
from sqlpipe.storage.session import CATALOG, Session


def copy_paths(session: Session, scratch: Scratch, segment_ids: Sequence[int]) -> dict[int, Path]:
    """Where the copies of these segments belong."""
    if not segment_ids:
        return {}
    scratch.copies.mkdir(exist_ok=True)
    with session.using("main"):
        rows = session.rows("cluster/checksums", first=min(segment_ids), last=max(segment_ids))
    return {row["segment_id"]: scratch.copies / f"{row['segment_id']}-{digest(row['checksum'])}" for row in rows}


def export(session: Session, segment: shards.Segment) -> None:
    with publishing(segment["shard"]) as draft:
        draft.mkdir()
        for name, schema in shards.SHARD_SCHEMAS.items():
            if segment[name]:
                select = f"FROM {CATALOG}.internals.stored_{name} WHERE segment_id = ?"
                rows = session.select(select, [segment["segment_id"]]).to_arrow_table()
                columns = [
                    pc.subtract(rows[column], segment[f"first_{column}"]) if column in NUMBERED else rows[column]
                    for column in schema.names
                ]
                shards.write_table(draft / f"{name}.parquet", pa.table(columns, schema.names).cast(schema))


def remove_outdated(session: Session, scratch: Scratch, current: dict[int, Path]) -> None:
    """Remove the copies of segments that are gone, and those that `current` supersedes."""
    stored = {str(segment["segment_id"]) for segment in session.table(f"{CATALOG}.internals.stored_segments")}
    for path in list(scratch.copies.glob("*")):
        segment_id = path.name.partition("-")[0]
        if segment_id not in stored or current.get(int(segment_id), path) != path:
            remove(path)

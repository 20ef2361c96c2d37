"""How a space lies in the file: the schema space_NAME and its rows in the catalog."""

from collections.abc import Iterable, Mapping
from typing import Any

from sqlpipe.spaces.plan import schema_of
from sqlpipe.spaces.steps import space_views
from sqlpipe.storage import sqlfiles
from sqlpipe.storage.session import CATALOG, Session
from sqlpipe.storage.sqlfiles import literal

_TABLES = {
    "settings": "The one row holds the options that the views read.",
    "snapshot": "One row is a file that the space was counted on.",
    "terms": "One row is a term that is frequent enough to count, with its frequency in the corpus.",
    "forms": "One row is a word form with its lemma and term.",
    "targets": "One row is a target, with the sum of its counts.",
    "contexts": "One row is a context, with the sum of its counts.",
    "cells": "One row is a count, by ids. The view counts has the text.",
    "singular_values": "One row is a dimension of the vectors, from 1.",
}
_UNION_TABLES = {
    "parts": "One row is a space whose cells were copied here, with the factor on its weights.",
    "part_targets": "One row is a target, with the sum of its counts in one part.",
}
_VECTOR_COMMENTS = {
    "TABLE vectors": "One row is a target and its vector from the SVD of the PPMI matrix.",
    "COLUMN vectors.target": "The word.",
    "COLUMN vectors.vector": "Its row of U times the singular values to the power eig.",
}


def store_space(
    session: Session, source: str, entry: Mapping[str, Any], files: Iterable[tuple[int, str]], catalog: str = CATALOG
) -> None:
    """Copy a space's tables from the schema `source` and make its views, in place of any space of that name."""
    name, schema = entry["space"], schema_of(entry["space"])
    with session.using("main", catalog):
        remove_space(session, name)
        session.insert("stored_spaces", entry)
        files = list(files)
        session.execute(
            "INSERT INTO stored_space_files SELECT ?, unnest(?), unnest(?)",
            [name, [file_id for file_id, _ in files], [sha256 for _, sha256 in files]],
        )
        session.execute(f"CREATE SCHEMA {schema}")
    with session.using(schema, catalog):
        session.run("schema/space_tables")
        if is_union := entry["context"] == "union":
            session.run("schema/union_tables")
        for table, comment in (_TABLES | (_UNION_TABLES if is_union else {})).items():
            session.execute(f"INSERT INTO {table} BY NAME FROM {source}.{table}")
            session.execute(f"COMMENT ON TABLE {table} IS {literal(comment)}")
        for view, select in space_views(entry["context"], entry["context_sql"]).items():
            session.create_view(view, select)


def store_vectors(session: Session, name: str, source: str, *, dim: int, eig: float, seed: int) -> None:
    """In the space's schema: copy the relation `source`, with columns target and vector."""
    session.execute(f"CREATE OR REPLACE TABLE vectors (target VARCHAR, vector FLOAT[{int(dim)}])")
    session.execute(f"INSERT INTO vectors BY NAME FROM {source}")
    for subject, comment in _VECTOR_COMMENTS.items():
        session.execute(f"COMMENT ON {subject} IS {literal(comment)}")
    session.create_view("vector_cosines", sqlfiles.read("space/vector_cosines"))
    session.update("stored_spaces", {"dim": dim, "eig": eig, "svd_seed": seed}, space=name)


def drop_vectors(session: Session, name: str) -> None:
    session.execute(f"DROP VIEW IF EXISTS {schema_of(name)}.vector_cosines")
    session.execute(f"DROP TABLE IF EXISTS {schema_of(name)}.vectors")
    session.delete("singular_values")
    session.update("stored_spaces", dict.fromkeys(("dim", "eig", "svd_seed")), space=name)


def remove_space(session: Session, name: str) -> None:
    session.execute(f"DROP SCHEMA IF EXISTS {schema_of(name)} CASCADE")
    session.delete("stored_spaces", space=name)
    session.delete("stored_space_files", space=name)

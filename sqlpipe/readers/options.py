"""What a user can say about how to read a file."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    format: str | None = None
    encoding: str = "utf-8"
    columns: tuple[str, ...] | None = None
    parser: str | None = None

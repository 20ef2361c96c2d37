"""What the public classes share: an open file, and errors that name it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from sqlpipe.errors import StorageError
from sqlpipe.storage.session import Session, explained


class Handle:
    def __init__(self, session: Session, path: Path, *, read_only: bool) -> None:
        self._session, self.path, self.read_only = session, path, read_only

    def _require_writable(self, action: str) -> None:
        if self.read_only:
            raise StorageError(f"{self.path} is open read-only, and {action} writes to it.")


Self = TypeVar("Self", bound=Handle)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def public(method: Callable[Concatenate[Self, Arguments], Result]) -> Callable[Concatenate[Self, Arguments], Result]:
    """Only a SqlpipeError leaves this method, whatever DuckDB or the disk raise."""

    @wraps(method)
    def guarded(self: Self, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        with explained(self.path):
            return method(self, *args, **kwargs)

    return guarded

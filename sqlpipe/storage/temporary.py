"""Temporary folders that the next writer clears if their run was killed.

Whoever has such a folder holds a shared lock on its parent, which the system releases however the process ends.
"""

import hashlib
import os
import shutil
import socket
import sys
import tempfile
import time
import weakref
from contextlib import ExitStack, suppress
from pathlib import Path

_KINDS = ("spill", "new")
# A lock on a network folder may not reach other machines, so each machine clears only its own.
_MACHINE = hashlib.sha256(socket.gethostname().encode()).hexdigest()[:6]


class TemporaryFolder:
    def __init__(self, kind: str, parent: Path | None) -> None:
        parent = parent or Path(tempfile.gettempdir())
        with ExitStack() as stack:
            for _ in range(100):  # Clearing holds its lock only while it lists the folder.
                if _lock(stack, parent, exclusive=False) is not False:
                    break
                time.sleep(0.02)
            self.path = Path(tempfile.mkdtemp(prefix=f".sqlpipe-{kind}-{_MACHINE}-", dir=parent))
            stack.callback(shutil.rmtree, self.path, ignore_errors=True)
            self.close = weakref.finalize(self, stack.pop_all().close)


def clear_abandoned(parent: Path) -> None:
    """Does nothing while any run is at work in `parent`."""
    with ExitStack() as stack:
        if not _lock(stack, parent, exclusive=True):
            return
        made = [folder for kind in _KINDS for folder in parent.glob(f".sqlpipe-{kind}-*")]
        abandoned = [folder for folder in made if f"-{_MACHINE}-" in folder.name]
        # A copy of standard input lives no longer than its writer's spill folder.
        if len(abandoned) == len(made):
            abandoned += parent.glob(".sqlpipe-input-*")
    for folder in abandoned:
        shutil.rmtree(folder, ignore_errors=True)


def _lock(stack: ExitStack, folder: Path, *, exclusive: bool) -> bool | None:
    """False if another holds the lock; None where folders cannot be locked."""
    if sys.platform == "win32":
        return None
    import fcntl

    with suppress(OSError), ExitStack() as attempt:
        descriptor = os.open(folder, os.O_RDONLY)
        attempt.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        stack.push(attempt.pop_all())
        return True
    return None

"""Notices and progress bars, all on stderr."""

import logging
import sys
from typing import Any

log = logging.getLogger("sqlpipe")


def bar(description: str, *, total: int | None = None, unit: str) -> Any:
    """A tqdm bar that shows once a job has taken a while, and redraws seldom where stderr is a log file."""
    from tqdm import tqdm

    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        delay=1,
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 10,
        disable=not log.isEnabledFor(logging.INFO),
    )

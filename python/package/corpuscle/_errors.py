"""What Corpuscle raises and warns of."""

from collections.abc import Sequence
from typing import Any


class SceneError(ValueError):
    """Input was refused, and nothing changed.

    `path` names the field or argument. `line` and `column` give its place, if it came as text.
    """

    __module__ = "corpuscle"

    def __init__(
        self, message: str, path: str = "", line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message)
        self.path, self.line, self.column = path, line, column


class RunError(RuntimeError):
    """The run could not take the tick `tick`. It is left at `time`, the last that was good."""

    __module__ = "corpuscle"

    def __init__(self, message: str, tick: int = 0, time: float = 0.0) -> None:
        super().__init__(message)
        self.tick, self.time = tick, time


class SweepInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a sweep. `rows` holds the runs that had ended."""

    __module__ = "corpuscle"

    def __init__(self, message: str, rows: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.rows = list(rows)


class SceneWarning(UserWarning):
    """The input is valid, but may not do what its author expects."""

    __module__ = "corpuscle"


def wrong(name: str, cause: str) -> SceneError:
    """A mistake in the argument of that name."""
    return SceneError(f"{name}: {cause}", name)

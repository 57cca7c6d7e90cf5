"""What a question may spend."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypedDict

from ._native import InputError, bytes_in

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_THREADS = 1024


class Changes(TypedDict, total=False):
    timeout: float | None
    work: int | None
    memory: int | str | None
    threads: int | None
    plain: bool
    store: str | os.PathLike[str] | None
    database: str | os.PathLike[str] | None


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None
    work: int | None = None
    memory: int | None = None
    threads: int | None = None
    plain: bool = False
    store: str | None = None
    database: str | None = None

    def changed(self, changes: Changes) -> "Limits":
        fields: dict[str, Any] = dict(changes)
        for name in fields.keys() - vars(self):
            raise TypeError(f"there is no limit `{name}`\nhelp: the limits are {', '.join(vars(self))}")
        if fields.get("memory") is not None:
            fields["memory"] = bytes_in(str(fields["memory"]))
        for name in ("store", "database"):
            if fields.get(name) is not None:
                fields[name] = os.path.abspath(fields[name])
        new = replace(self, **fields)
        if new.timeout is not None and not (isinstance(new.timeout, int | float) and new.timeout > 0):
            raise InputError(f"{new.timeout!r} is not a timeout\nhelp: give a positive number of seconds")
        if new.work is not None and not (isinstance(new.work, int) and 1 <= new.work < 2**64):
            raise InputError(f"{new.work!r} is not an amount of work\nhelp: a second is about 20_000_000")
        if new.threads is not None and not (
            isinstance(new.threads, int) and 1 <= new.threads <= MOST_THREADS
        ):
            raise InputError(f"{new.threads!r} is not a number of threads\nhelp: give 1 to {MOST_THREADS}")
        return replace(new, plain=bool(new.plain))


_everywhere = Limits()
_here: ContextVar[Limits] = ContextVar("hexcgt_limits")


def current() -> Limits:
    return _here.get(_everywhere)


def set_limits(**changes: "Unpack[Changes]") -> None:
    """Changes the limits of all threads, outside their `with limits(…)` blocks. It takes the same names."""
    global _everywhere
    _everywhere = _everywhere.changed(changes)


@contextmanager
def limits(**changes: "Unpack[Changes]") -> Iterator[None]:
    """Changes the limits of this thread for a `with` block. None restores a default.

    timeout: the seconds for each call, or for each statement of a script. The default is no limit.
    work: the same in units of work, which end at the same point on every machine. A second is 20_000_000.
    memory: bytes, or a size such as "4G", for each call. The default is half the machine's.
    threads: how many may work on one call. The default is one for each core.
    plain: work from the definitions, with every Hex shortcut off.
    store: a file in which long proofs keep their work, and from which they go on.
    database: a file of 3-terminal values, for `realize` and `known_values`.
    """
    token = _here.set(current().changed(changes))
    try:
        yield
    finally:
        _here.reset(token)

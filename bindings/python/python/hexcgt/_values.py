"""Regions, games and the other values of the language. Each operation is a script of one line."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias, TypeVar, Union

from . import _native
from ._limits import current
from ._native import Handle, InputError, Undecided

Argument: TypeAlias = Union["Value", int, Fraction, str, "os.PathLike[str]", Iterable["Argument"]]
Operand: TypeAlias = Union["Region", "Game", int, Fraction]
_V = TypeVar("_V", bound="Value")


class Note(UserWarning):
    """A remark on an answer, such as the shaded cells that were left out."""


class Value:
    """A value of the language, such as a proof or a table of moves. It never changes, and prints as text."""

    __slots__ = ("_handle",)
    _handle: Handle

    def __format__(self, notation: str) -> str:
        """The text, with games in the notation `braces`, `angles`, `ascii` or `latex`."""
        return self._handle.picture() or _native.show(self._handle, notation or "braces", current())

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return str(self)

    def _repr_svg_(self) -> str | None:
        try:
            return draw(self, "svg")
        except (InputError, Undecided):
            return None

    def __bool__(self) -> bool:
        raise TypeError(f"{self._handle.kind} is neither true nor false\nhelp: compare it with something")

    def __copy__(self: _V) -> _V:
        return self

    def __deepcopy__(self: _V, memo: object) -> _V:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        packed = self._handle.to_bytes()
        if packed is None:
            raise TypeError(f"{self._handle.kind} cannot be pickled\nhelp: pickle its text, or its region")
        return _unpack, (packed,)


class _Equatable(Value):
    __slots__ = ()

    # Equivalent games can look wholly different, so no cheap hash agrees with `==`.
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> Any:
        if isinstance(other, Value | int | float | Fraction | str | list | tuple):
            return run("X == Y", {"X": self, "Y": other})
        return NotImplemented


class _Ordered(_Equatable):
    __slots__ = ()

    def __le__(self, other: Operand) -> bool:
        return bool(run("X <= Y", {"X": self, "Y": other}))

    def __ge__(self, other: Operand) -> bool:
        return bool(run("X >= Y", {"X": self, "Y": other}))

    def __lt__(self, other: Operand) -> bool:
        return bool(run("X < Y", {"X": self, "Y": other}))

    def __gt__(self, other: Operand) -> bool:
        return bool(run("X > Y", {"X": self, "Y": other}))

    def __add__(self, other: Operand) -> "Game":
        return _expect(Game, run("X + Y", {"X": self, "Y": other}))

    def __radd__(self, other: Operand) -> "Game":
        return _expect(Game, run("X + Y", {"X": other, "Y": self}))


class Region(_Ordered):
    """A region, from a script that ends in one: a `<hexboard …/>` tag, a picture or a template's name.

    The comparisons are those of games, so `==` is equivalence, and may search.
    """

    __slots__ = ()

    def __init__(self, script: str, /, **bindings: Argument) -> None:
        self._handle = _expect(Region, run(script, bindings, "<input>"))._handle

    def labelled(self, label: str) -> str:
        """The one cell that has this label."""
        return self._handle.labelled(label) or ""

    def __repr__(self) -> str:
        return f'Region("""\n{self}""")'


class Game(_Ordered):
    """A game, from a number or from a script that ends in one, such as "{a, G | bot}".

    It keeps the tree that was written, and prints as its value. `==` is equivalence.
    """

    __slots__ = ()

    def __init__(self, script: str | int | Fraction, /, **bindings: Argument) -> None:
        found = run(script, bindings, "<input>") if isinstance(script, str) else script
        if isinstance(found, int | float | Fraction):
            found = run("value(X)", {"X": found})
        self._handle = _expect(Game, found)._handle

    @staticmethod
    def of(left: Iterable[Operand], right: Iterable[Operand]) -> "Game":
        """The game with these options. A region stands for its value."""
        lefts, rights = named(left, "Left"), named(right, "Right")
        return _expect(Game, run(f"{{{', '.join(lefts)} | {', '.join(rights)}}}", lefts | rights))

    def __repr__(self) -> str:
        return f"Game({str(self)!r})"


class Goal(Value):
    """What `joined` gives. `&` and `|` combine goals."""

    __slots__ = ()

    def __and__(self, other: "Goal") -> "Goal":
        return _expect(Goal, run("X and Y", {"X": self, "Y": other}))

    def __or__(self, other: "Goal") -> "Goal":
        return _expect(Goal, run("X or Y", {"X": self, "Y": other}))

    def __reduce__(self) -> tuple[Any, ...]:
        return evaluate, (str(self),)


class Listing(_Equatable):
    """What `outcomes` and `split` give: a sequence that prints more than its items."""

    __slots__ = ()

    def __iter__(self) -> Iterator[Any]:
        return map(wrap, self._handle.items())

    def __len__(self) -> int:
        return len(self._handle.items())

    def __bool__(self) -> bool:
        return len(self) > 0

    def __getitem__(self, index: int) -> Any:
        return wrap(self._handle.items()[index])


_CLASSES: dict[str, type[Value]] = {
    "a region": Region,
    "a game": Game,
    "a goal": Goal,
    "a list of outcomes": Listing,
    "a list of parts": Listing,
}


def wrap(found: Any) -> Any:
    if isinstance(found, list):
        return [wrap(item) for item in found]
    if not isinstance(found, Handle):
        return found
    value = object.__new__(_CLASSES.get(found.kind, Value))
    value._handle = found
    return value


def _unpack(packed: bytes) -> Any:
    return wrap(Handle(packed))


def _expect(wanted: type[_V], found: object) -> _V:
    if isinstance(found, wanted):
        return found
    kind = found._handle.kind if isinstance(found, Value) else repr(found)
    raise InputError(f"expected a {wanted.__name__.lower()}, found {kind}\nhelp: `evaluate` gives any type")


def named(values: Iterable[object], stem: str = "Argument") -> dict[str, Any]:
    return {f"{stem}{number}": value for number, value in enumerate(values, 1)}


def run(script: str, bindings: Mapping[str, object], name: str = "<call>") -> Any:
    if not isinstance(script, str):
        raise TypeError(f"expected a script as a string, found {type(script).__name__}")
    found, notes = _native.evaluate(name, script, dict(bindings), current())
    for note in notes:
        warnings.warn(note, Note, stacklevel=3)
    return wrap(found)


def evaluate(script: str, /, **bindings: Argument) -> Any:
    """Runs a script with these names bound, and gives the value of its last expression, or None.

    An `assert` that fails raises AssertionError.
    """
    return run(script, bindings, "<input>")


def tri(X: Operand, Y: Operand) -> bool:
    """Whether X <| Y: the order in which Truthifier moves first."""
    return bool(run("X <| Y", {"X": X, "Y": Y}))


def draw(subject: Argument, format: str | None = None) -> str:
    """A drawing in a format such as `svg`, `tikz` or `dot`. By default a proof is HTML, and all else SVG."""
    return _native.draw(subject, format, current())

"""Verdicts and masks for an array of boards."""

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._limits import current
from ._native import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

COLOURS = {"red": 1, "blue": 2}


class Labels(NamedTuple):
    """For each board its winner (1 Red, 2 Blue, 0 unknown), masks of its shape, and the positions searched.

    An empty cell that is neither `winning` nor `losing` is unknown.
    """

    winner: "NDArray[np.uint8]"
    winning: "NDArray[np.bool_]"
    losing: "NDArray[np.bool_]"
    dead: "NDArray[np.bool_]"
    captured_by_red: "NDArray[np.bool_]"
    captured_by_blue: "NDArray[np.bool_]"
    dominated: "NDArray[np.bool_]"
    positions: "NDArray[np.uint64]"


def checked(given: Any, name: str, codes: list[int], meaning: str) -> "NDArray[np.uint8]":
    """`given` as bytes, if it holds only `codes`."""
    import numpy as np

    try:
        array = np.asarray(given)
    except ValueError:
        shapes = [np.array(item, dtype=object).shape for item in given]
        odd = next((index for index, shape in enumerate(shapes) if shape != shapes[0]), None)
        what = "is not an array" if odd is None else f"has another shape than {name}[0]"
        place = name if odd is None else f"{name}[{odd}]"
        raise InputError(f"{place} {what}\nhelp: all rows and all boards must have one size") from None
    if array.dtype.kind not in "iufO":
        raise InputError(f"{name} holds {array.dtype}, not numbers\nhelp: {meaning}")
    is_wrong = np.logical_and.reduce([array != code for code in codes])
    if is_wrong.any():
        first = np.unravel_index(is_wrong.argmax(), array.shape)
        place = f"{name}[{', '.join(map(str, first))}]" if first else name
        raise InputError(f"{place} is {array[first]}\nhelp: {meaning}")
    return array.astype(np.uint8, copy=False)


def label(boards: "ArrayLike", movers: "ArrayLike | str", *, moves: bool = True) -> Labels:
    """Solves each board on a thread of its own, on all cores. It needs NumPy.

    boards: an array of boards x rows x columns, with 0 for an empty cell, 1 for Red and 2 for Blue.
    movers: "red" or "blue" for all boards, or an array with 1 or 2 for each.
    moves: whether each move is judged too.

    The limits `work` and `timeout` hold for each board, and leave it unknown. With `work` alone, a label
    is the same on every machine, in any order and for any number of threads.
    """
    try:
        import numpy as np
    except ImportError:
        raise InputError("NumPy is not installed\nhelp: install the extra `hexcgt[numpy]`") from None

    stones = checked(boards, "boards", [0, 1, 2], "a cell is 0 if it is empty, 1 for Red and 2 for Blue")
    if stones.ndim != 3:
        raise InputError(f"boards has the shape {stones.shape}\nhelp: give boards x rows x columns")
    count, rows, columns = stones.shape
    meaning = 'give "red" or "blue", or an array with 1 for Red and 2 for Blue'
    if isinstance(movers, str):
        if movers not in COLOURS:
            raise InputError(f"`{movers}` is not a colour\nhelp: {meaning}")
        movers = COLOURS[movers]
    turns = checked(movers, "movers", [1, 2], meaning)
    if turns.shape not in [(), (count,)]:
        raise InputError(f"movers has the shape {turns.shape}\nhelp: give one for each of the {count} boards")

    each = np.broadcast_to(turns, count).tobytes()
    winners, flags, positions = _native.label(rows, columns, stones.tobytes(), each, moves, current())
    cells = np.frombuffer(flags, np.uint8).reshape(stones.shape)
    winning, losing, dead, by_red, by_blue, dominated = (cells & (1 << bit) != 0 for bit in range(6))
    winner, counts = np.frombuffer(winners, np.uint8).copy(), np.frombuffer(positions, "<u8").copy()
    return Labels(winner, winning, losing, dead, by_red, by_blue, dominated, counts)

"""A whole board for programs that play."""

from collections.abc import Iterable
from typing import NamedTuple

from . import _native
from ._limits import current
from ._values import Region, wrap


class Inferior(NamedTuple):
    """The cells that the reductions prove inferior. There may be others.

    The dead cells are those whose colour does not matter once the captured ones are filled.
    """

    dead: list[str]
    captured_by_red: list[str]
    captured_by_blue: list[str]
    dominated: list[str]


class Verdict(NamedTuple):
    """Who wins, and a winning move if the winner is to move and a cell is empty."""

    winner: str
    winning_move: str | None


class InferiorMove(NamedTuple):
    """A move, with the reply that leaves its stone dead if it is reversible, or else one at least as good."""

    cell: str
    by: str
    is_reversible: bool


class BoardProof(NamedTuple):
    """Who wins, the cells that the winner needs, a line up to a chain, and the positions searched."""

    winner: str
    carrier: list[str]
    main_line: list[str]
    positions: int


class SettledMoves(NamedTuple):
    """The moves that are proved to win, those proved to lose, and those that a limit left unknown."""

    winning: list[str]
    losing: list[str]
    unknown: list[str]


class VirtualConnection(NamedTuple):
    """The cells with which a player joins two places: moving second if it is full, and else moving first."""

    carrier: list[str]
    is_full: bool


class Engine:
    """An empty whole board, with tables that last between calls. One thread at a time may use it.

    The tables keep to the memory limit that holds when it is made.
    """

    def __init__(self, rows: int, columns: int | None = None) -> None:
        size = (rows, rows if columns is None else columns)
        if min(size) < 0:
            raise _native.InputError("a board cannot have a negative size")
        self._engine = _native.Engine(*size, current())

    def copy(self) -> "Engine":
        """An engine with the same board and moves, which shares the tables. Another thread may use it."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self), _engine=self._engine.copy())
        return clone

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> "Engine":
        return self.copy()

    def play(self, colour: str, cell: str) -> None:
        """Puts a stone on an empty cell. The colours need not alternate."""
        self._engine.play(colour, cell)

    def undo(self) -> str:
        """Takes back the last `play` since a cell or the board was set, and gives its cell."""
        return self._engine.undo()

    def set_order(self, moves: Iterable[str]) -> None:
        """Makes searches try these moves first, until the board changes. It changes no verdict."""
        self._engine.set_order(moves.split() if isinstance(moves, str) else list(moves))

    def set_board(self, board: str) -> None:
        """Replaces all cells. Write R, B or . for each, row by row. Blanks and line ends are skipped."""
        self._engine.set_board(board)

    def __setitem__(self, cell: str, stone: str | None) -> None:
        """Places or replaces a stone, or lifts it with None."""
        self._engine.set(cell, stone)

    def __getitem__(self, cell: str) -> str | None:
        return self._engine.stone(cell)

    def region(self) -> Region:
        """The position, for the questions that any region answers."""
        region: Region = wrap(self._engine.region())
        return region

    def _repr_svg_(self) -> str | None:
        return self.region()._repr_svg_()

    def inferior(self, mover: str) -> Inferior:
        """The dead and captured cells, and the mover's dominated moves. It makes no search."""
        return Inferior(*self._engine.inferior(mover))

    def inferior_moves(self, mover: str) -> list[InferiorMove]:
        """Each dominated move, with the move that dominates it or the reply that reverses it."""
        return [InferiorMove(*found) for found in self._engine.inferior_moves(mover)]

    def connections(self, owner: str, one: str, other: str) -> list[VirtualConnection]:
        """The ways that H-search finds to join two places, the full and the small ones first.

        A place is an edge or a stone of the owner, or an empty cell, which counts as such a stone.
        """
        return [VirtualConnection(*found) for found in self._engine.connections(owner, one, other, current())]

    def connected_to(self, owner: str, place: str) -> list[str]:
        """The other edges and cells to which `connections` finds a full connection."""
        return self._engine.connected_to(owner, place, current())

    def prove(self, mover: str) -> BoardProof:
        """The winner, with a carrier, a main line and a count of positions."""
        return BoardProof(*self._engine.prove(mover, current()))

    def settle_moves(self, mover: str) -> SettledMoves:
        """Win, loss or unknown for each move. A limit raises nothing."""
        return SettledMoves(*self._engine.settle_moves(mover, current()))

    def mustplay(self, mover: str) -> list[str]:
        """The cells outside which virtual connections prove that any move loses."""
        return self._engine.mustplay(mover, current())

    def solve(self, mover: str) -> Verdict:
        """The winner. After Undecided, a new call goes on from what this one found."""
        return Verdict(*self._engine.solve(mover, current()))

    def winning_moves(self, mover: str) -> list[str]:
        """Every move that wins, row by row. At a limit, Undecided has `winning`, `losing` and `unknown`."""
        return self._engine.winning_moves(mover, current())

    def ranked_moves(self, mover: str) -> list[str]:
        """All moves, the likeliest first. It proves nothing."""
        return self._engine.ranked_moves(mover, current())

    def guess(self, mover: str) -> str | None:
        """The likeliest move, with no search, unless the board is full."""
        return self._engine.guess(mover)

    def has_won(self, colour: str) -> bool:
        """Whether the stones of this colour join their edges."""
        return self._engine.has_won(colour)

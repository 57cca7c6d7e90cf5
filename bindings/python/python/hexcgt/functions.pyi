# `check.sh --stubs` adds each new function of the language, with loose types to be made exact by hand.

from collections.abc import Iterable
from fractions import Fraction
from os import PathLike
from typing import Any, TypeVar

from ._values import Argument, Game, Goal, Listing, Operand, Region, Value

_Either = TypeVar("_Either", Region, Game)

def value(X: Operand, /) -> Game:
    """The canonical form of a game or a region."""

def tree(X: Operand, /) -> Game:
    """The whole game tree of a game or a region, which prints unsimplified."""

def nodes(X: Operand, /) -> int:
    """The number of distinct positions in the value, atoms included."""

def depth(X: Operand, /) -> int:
    """The longest run of moves in the value."""

def compare(X: Operand, Y: Operand, /) -> str:
    """How two games or regions compare: <, >, = or || for neither way."""

def identical(G: Operand, H: Operand, /) -> bool:
    """Whether two games have the same tree, with their options taken as sets."""

def passable(G: Operand, /) -> bool:
    """Whether G <| G holds for the game and for every position in it."""

def monotone(G: Operand, /) -> bool:
    """Whether no move anywhere in the game harms the player who makes it."""

def map(X: Operand, table: Iterable[Iterable[Any]], /) -> Game:
    """A game, or the value of a region, with each outcome replaced by its image."""

def dual(X: _Either, /) -> _Either:
    """A game or a region with the players swapped."""

def values(outcomes: Iterable[Operand], depth: int, /) -> list[Game]:
    """Every passable value over some outcomes, up to a depth."""

def outcomes(P: Region, /) -> Listing:
    """The outcomes that a region can reach, with their order."""

def cells(P: Region, /) -> list[str]:
    """All the cells of a region, row by row."""

def empty(P: Region, /) -> list[str]:
    """The empty cells of a region, row by row."""

def stones(P: Region, colour: str, /) -> list[str]:
    """The cells that hold stones of one colour, row by row."""

def play(P: Region, colour: str, /, *cells: str | Iterable[str]) -> Region:
    """The region with stones of one colour added on empty cells."""

def turn(P: Region, sixths: int = ..., /) -> Region:
    """The region after a half turn, or turned clockwise by so many sixths of a turn."""

def mirror(P: Region, /) -> Region:
    """The mirror image of a region, with the same colours."""

def terminals(X: Region | Game, /) -> list[list[str] | str]:
    """The terminals of an enclosed or walled region, or of its value, in the order of their numbers."""

def renumber(X: _Either, /, *terminals: Argument) -> _Either:
    """The same region, or value of a region, with its terminals numbered in the order given."""

def split(P: Region, /) -> Listing:
    """The independent parts of a board or region, with their values and how they combine."""

def glue(*pieces_and_kept: Argument) -> Game:
    """The value of pieces that are joined where their terminals have the same name."""

def realize(G: Operand, /) -> Region:
    """The enclosed region with the fewest empty cells that is known to have a 3-terminal value."""

def known_values(cells: int, /) -> list[Game]:
    """The 3-terminal values whose smallest known position has so many empty cells."""

def walled(P: Region, /) -> Region:
    """The region with everything outside it blue."""

def connects(P: Region, /, *colour_and_terminals: str | Iterable[str]) -> bool:
    """Whether Red, walled in and moving second, joins all the terminals."""

def minimal(
    P: Region | str, /, *colour_and_terminals: str | Iterable[str] | Goal, **bindings: Argument
) -> bool:
    """Whether a pattern connects, and has nothing to spare."""

def spare(
    P: Region | str, /, *colour_and_terminals: str | Iterable[str] | Goal, **bindings: Argument
) -> list[str]:
    """The cells that a template could each give up, row by row."""

def minimize(
    P: Region | str, /, *colour_and_terminals: str | Iterable[str] | Goal, **bindings: Argument
) -> Region:
    """A small minimal template inside a pattern."""

def template(P: Region, one: str | Iterable[str], other: str | Iterable[str], /) -> Region:
    """A small minimal template that joins two terminals of a board."""

def known_templates(P: Region, /) -> list[str]:
    """The names of the templates that a pattern is made of."""

def joined(*terminals: str | Iterable[str]) -> Goal:
    """The goal that all these terminals end up joined."""

def forces(P: Region, /, *colour_and_goal: str | Goal) -> bool:
    """Whether Red, walled in and moving second, reaches a goal."""

def mustplay(P: Region, /, *mover_and_terminals: str | Iterable[str]) -> list[str]:
    """The cells outside which any Blue move is proved to fail, row by row."""

def winner(P: Region, mover: str, /) -> str:
    """The colour that wins a whole board, given the colour that moves next."""

def winning_moves(P: Region, mover: str, /) -> list[str]:
    """All the moves that win a whole board, row by row."""

def dead(P: Region, /) -> list[str]:
    """Exactly the cells, empty or not, whose colour never matters, row by row."""

def captured(P: Region, colour: str, /) -> list[str]:
    """Empty cells that one player may fill together at no change in value, row by row."""

def inferior(P: Region, colour: str, /) -> list[str]:
    """Exactly the cells where that player's move is dead, reversible or strictly dominated, row by row."""

def odds(P: Region, /) -> Fraction | int:
    """The exact chance of ⊤ when a fair coin fills each empty cell."""

def open_regions(count: int, empty: int, obstacles: int, goals: int, seed: int = ..., /) -> list[Region]:
    """Distinct open regions with so many empty cells, blue stones and red stones."""

def enclosed_regions(count: int, empty: int, obstacles: int, goals: int, seed: int = ..., /) -> list[Region]:
    """Distinct regions in a ring of stones, with the goals as numbered terminals."""

def puzzles(count: int, size: int, seed: int = ..., /) -> list[Region]:
    """Distinct square boards that Red, to move, wins with exactly one move."""

def analyze(P: Region, /) -> Value:
    """A table of both players' moves: each is best, dominated, reversible or dead, and leads to a value."""

def why(claim: str | Operand, /, *moves: str, **bindings: Argument) -> Value:
    """The winner's strategy behind a verdict, true or false, as threats or a short list of cases."""

def witness(claim: str | Region, /, *move: str, **bindings: Argument) -> Any:
    """Two real boards that show a comparison to fail, or one on which a move is the only winning one."""

def certificate(claim: str, /, **bindings: Argument) -> str:
    """The text of a proof of a verdict, true or false, which `hexcgt-verify` checks."""

def count(items: Iterable[Argument], /) -> int:
    """The length of a list."""

def reverse(items: Iterable[Argument], /) -> list[Any]:
    """A list from its last item to its first."""

def all(items: Iterable[bool | Goal], /) -> Any:
    """Whether every item is true."""

def any(items: Iterable[bool | Goal], /) -> Any:
    """Whether some item is true."""

def lift(P: Region, /, *cells: str | Iterable[str]) -> Region:
    """The region with some stones taken off."""

def shift(P: Region, columns: int, rows: int, /) -> Region:
    """The region moved to the right and down, or the other way for negative numbers."""

def overlay(P: Region, Q: Region, /) -> Region:
    """The union of two regions, each in its place."""

def without(P: Region, /, *cells: str | Iterable[str]) -> Region:
    """The region less some cells."""

def cut(P: Region, cells: str | Iterable[str], corner: str = ..., /) -> Region:
    """The region made of a list of cells, or of all between two opposite corners."""

def chamber(P: Region, cell: str, /) -> Region:
    """The empty cells that are connected to one, with the stones round and among them."""

def polyhexes(n: int, /, *conditions: str) -> list[Region]:
    """All connected shapes of n cells, up to rotation and reflection."""

def shape(P: Region, /) -> str:
    """A report on a region's parts, holes, cut cells, gaps and sliding components."""

def components(P: Region, /) -> list[list[str]]:
    """The connected parts of a region's shape, each as a list of cells."""

def holes(P: Region, /) -> list[list[str]]:
    """The areas of vacant cells that a region surrounds, each as a list of cells."""

def cut_cells(P: Region, /) -> list[str]:
    """The cells whose removal would split the part that they are in, row by row."""

def biconnected(P: Region, /) -> bool:
    """Whether a region is connected and has no cut cell."""

def profile(P: Region, cell: str, /) -> str:
    """Which of a cell's six neighbours are in the region, as a string of digits."""

def gaps(P: Region, k: int = ..., /) -> list[str]:
    """The vacant cells whose neighbours in the region lie in one run, row by row."""

def can_add(P: Region, cell: str, /) -> bool:
    """Whether a cell is vacant, and the region with it is biconnected and has no hole."""

def can_remove(P: Region, cell: str, /) -> bool:
    """Whether a cell is in the region, and the rest is biconnected and has no hole."""

def sliding(P: Region, kind: str = ..., /) -> list[list[str]]:
    """The areas in which a tile can slide, each as a list of its cells next to the region."""

def slides(P: Region, cell: str, /) -> list[str]:
    """The places next to the rest of a region that one of its cells can slide to, row by row."""

def load(file: str | PathLike[str], /, *number_and_variation: Argument) -> Any:
    """The position in a game record, or the list of diagrams in a file of templates or a saved wiki page."""

def hexworld(link: str | Region, n: int = ..., /) -> Region:
    """The whole board at the cursor of a HexWorld link, or after n of its moves."""

def moves(P: Region, /) -> list[str]:
    """The moves that led to a position from an SGF file or a HexWorld link."""

def review(P: Region, first: int = ..., /) -> list[list[Any]]:
    """The verdict on each move that led to a position from a record, from move `first` on."""

def mover(P: Region, /) -> str:
    """The colour that moves next in a position from an SGF file or a HexWorld link."""

def numbered(P: Region, colour: str = ..., /, *cells: str | Iterable[str]) -> Region:
    """P with move numbers as labels, which every picture shows."""

def sgf(P: Region, mover: str = ..., /) -> str:
    """A whole board as SGF text, with its moves if it knows them."""

def link(P: Region, mover: str = ..., /) -> str:
    """A whole board as a HexWorld link."""

def hexboard(P: Region, /) -> str:
    """A region as a `<hexboard …/>` tag, which reads back as the same region."""

def whole(P: Region, /, *terminals: str | Iterable[str]) -> Region:
    """A template as a whole board, which Red wins moving second exactly if the template connects."""

def corners(P: Region, /) -> list[str]:
    """The names of the corners of a region's cells, each corner once."""

def sides(P: Region, /) -> list[str]:
    """The names of the sides of a region's cells, each side once."""

def cop_wins(P: Region, /) -> bool:
    """Whether one cop catches a robber on the cells of a region."""

def dismantle(P: Region, cell: str, /) -> list[str]:
    """All the cells, in an order of removal that ends at the one given."""

def cop_move(P: Region, cop: str, robber: str, /) -> str:
    """The cell that the cop moves to, given the cells of the cop and the robber."""

def edge_templates(row: int, cells: int, stones: int = ..., /) -> list[Region]:
    """All minimal edge templates for a stone on a row, up to a number of empty cells."""

def ladder(P: Region, row: int, distance: int, /) -> Region:
    """An escape with a ladder on one of the rows 2 to 5, so many columns before it."""

def escapes(P: Region, /, *row_and_distance: int) -> bool:
    """Whether a ladder connects at every distance, or at every one from `distance` on."""

def stretch(P: Region, cells: str | Iterable[str], n: int, /) -> Region:
    """A pattern with n more copies of the columns that hold some cells, stones included."""

def stretches(P: Region, /, *colour_and_cells: str | Iterable[str]) -> bool:
    """Whether `stretch(P, cells, n)` connects for every n from 0."""

def pivots(P: Region, A: str, B: str, /) -> bool:
    """Whether the stone A, or else the cell B, gets connected to the edge while A's threats go on."""

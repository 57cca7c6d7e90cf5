"""Plays games against itself, labels every position, and writes a data set.

    python self_play.py games.npz --size 7 --games 100

The same options give the same arrays on every machine.
"""

import argparse
import random

import hexcgt
import numpy as np

CODES = {"red": 1, "blue": 2}
RANDOM_MOVES = 2


def positions_of_a_game(size, rng):
    """Each board with its mover. After the opening, a move is one of the three likeliest."""
    engine, board = hexcgt.Engine(size), np.zeros((size, size), np.uint8)
    places = {
        f"{chr(ord('a') + column)}{row + 1}": (row, column) for row in range(size) for column in range(size)
    }
    mover, other = "red", "blue"
    while not engine.has_won(other):
        yield board.copy(), CODES[mover]
        moves = engine.ranked_moves(mover)
        cell = rng.choice(moves if np.count_nonzero(board) < RANDOM_MOVES else moves[:3])
        engine.play(mover, cell)
        board[places[cell]] = CODES[mover]
        mover, other = other, mover


def main():
    parser = argparse.ArgumentParser(description="Label the positions of self-play games.")
    parser.add_argument("file", help="the .npz file to write")
    parser.add_argument("--size", type=int, default=7, choices=range(1, 27), metavar="N")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--work", type=int, default=1_000_000, help="for each position")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.games < 1 or given.work < 1:
        parser.error("--games and --work must be at least 1")

    rng = random.Random(given.seed)
    positions = [each for _ in range(given.games) for each in positions_of_a_game(given.size, rng)]
    boards, movers = map(np.array, zip(*positions, strict=True))
    with hexcgt.limits(work=given.work):
        labels = hexcgt.label(boards, movers)
    np.savez_compressed(given.file, boards=boards, movers=movers, **labels._asdict())
    print(f"{len(boards)} positions, of which {np.count_nonzero(labels.winner)} have a winner")


if __name__ == "__main__":
    main()

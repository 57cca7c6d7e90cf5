"""Prints the seconds for the inferior cells of an 11x11 board of . R B, and then for each script."""

import sys
import timeit
from functools import partial

import hexcgt

CALLS, RUNS, SECONDS = 20_000, 15, 0.5


def main(board: str, *scripts: str) -> None:
    hexcgt.set_limits(threads=1)
    engine = hexcgt.Engine(11)
    print(timeit.timeit(lambda: (engine.set_board(board), engine.inferior("red")), number=CALLS) / CALLS)
    for script in scripts:
        times: list[float] = []
        while len(times) < RUNS and sum(times) < SECONDS:
            times.append(timeit.timeit(partial(hexcgt.evaluate, script), number=1))
        print(min(times))


if __name__ == "__main__":
    main(*sys.argv[1:])

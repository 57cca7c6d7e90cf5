"""Times questions through Python. Install a release build first, with `pip install bindings/python`."""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import hexcgt

SIZE, STONES, BOARDS = 11, 40, 200


def median(question: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        question()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def middle_game(seed: int) -> str:
    cells = list("RB" * (STONES // 2) + "." * (SIZE * SIZE - STONES))
    random.Random(seed).shuffle(cells)
    return "".join(cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("region", nargs="?", help="a region to find the value of, such as a <hexboard/> tag")
    parser.add_argument("--board", help="an 11x11 board of R, B and dots, in place of the random ones")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--rounds", type=int, default=21)
    given = parser.parse_args()
    hexcgt.set_limits(threads=given.threads)

    engine = hexcgt.Engine(SIZE)

    def inferior(board: str) -> float:
        return median(lambda: (engine.set_board(board), engine.inferior("red")), given.rounds)

    boards = [given.board] if given.board else map(middle_game, range(BOARDS))
    print(f"inferior cells, 11x11: {statistics.median(map(inferior, boards)) * 1e6:.1f} µs")
    print(f"a call that does no work: {median(lambda: hexcgt.count([]), 1000) * 1e6:.1f} µs")
    if given.region:
        # A region remembers its value, so each round needs a new one.
        regions = [hexcgt.Region(given.region) for _ in range(given.rounds)]
        cells = len(hexcgt.empty(regions[0]))
        seconds = median(lambda: hexcgt.value(regions.pop()), given.rounds)
        print(f"value, {cells} empty cells: {seconds * 1e3:.3f} ms")
    template = hexcgt.Region("IV_1_a")
    for question in (hexcgt.connects, hexcgt.minimal):
        seconds = median(partial(question, template), given.rounds)
        print(f"IV-1-a, {question.__name__}: {seconds * 1e3:.3f} ms")


if __name__ == "__main__":
    main()

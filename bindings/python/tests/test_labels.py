import signal
import subprocess
import sys
import threading
from pathlib import Path

import hexcgt as h
import numpy as np
import pytest


def boards_and_movers(count, rows, columns, empty):
    rng, stone = np.random.default_rng(1), (1 - empty) / 2
    return rng.choice(3, (count, rows, columns), p=[empty, stone, stone]), rng.integers(1, 3, count)


def names(mask):
    return [f"{'abcdefg'[column]}{row + 1}" for row, column in np.argwhere(mask)]


def test_labels_are_the_engines_answers():
    boards, movers = boards_and_movers(20, 4, 5, 0.6)
    labels, engine = h.label(np.asfortranarray(boards), movers), h.Engine(4, 5)
    for index, board in enumerate(boards):
        engine.set_board("".join(".RB"[code] for code in board.flat))
        mover = ["red", "blue"][movers[index] - 1]
        assert ["red", "blue"][labels.winner[index] - 1] == engine.solve(mover).winner
        assert names(labels.winning[index]) == engine.winning_moves(mover)
        assert ((labels.winning ^ labels.losing)[index] == (board == 0)).all()
        assert tuple(names(masks[index]) for masks in labels[3:7]) == engine.inferior(mover)
    assert h.label(boards[:0], "red").winning.shape == (0, 4, 5)
    assert not h.label(boards, "blue", moves=False).losing.any()


def test_work_gives_the_same_labels_in_any_order_and_on_any_threads():
    boards, movers = boards_and_movers(16, 7, 7, 0.85)
    with h.limits(work=15_000, threads=1):
        first = h.label(boards, movers)
    assert 0 < np.count_nonzero(first.winner) < len(boards)
    for threads in [2, 3]:
        order = np.random.default_rng(threads).permutation(len(boards))
        with h.limits(work=15_000, threads=threads):
            again = h.label(boards[order], movers[order])
        assert all((one[order] == other).all() for one, other in zip(first, again, strict=True))


@pytest.mark.parametrize(
    ("boards", "movers", "message"),
    [
        ([[[0, 0]], [[0, 257]]], "red", r"boards\[1, 0, 1\] is 257"),
        ([[[0, -1]]], "red", r"boards\[0, 0, 1\] is -1"),
        ([[[0.5, 0]]], "red", r"boards\[0, 0, 0\] is 0.5"),
        ([[[0, None]]], "red", r"boards\[0, 0, 1\] is None"),
        ([[[0, 0]], [[0]]], "red", r"boards\[1\] has another shape"),
        ([[["R"]]], "red", "not numbers"),
        ([[0, 0]], "red", "shape"),
        (np.zeros((1, 65, 1)), "red", "65 rows"),
        ([[[0]], [[0]]], [1, 0], r"movers\[1\] is 0"),
        ([[[0]], [[0]]], [1], "each of the 2 boards"),
        ([[[0]]], "green", "not a colour"),
    ],
)
def test_a_bad_array_is_refused_by_its_index(boards, movers, message):
    with pytest.raises(h.InputError, match=message):
        h.label(boards, movers)


def test_the_lock_is_released_and_ctrl_c_stops_all_threads():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with h.limits(timeout=30, threads=2), pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        h.label(np.zeros((2, 13, 13)), "red")
    signal.signal(signal.SIGINT, before)


def test_the_example_writes_a_data_set(tmp_path):
    example, file = Path(__file__).parents[1] / "examples/self_play.py", tmp_path / "games.npz"
    subprocess.run([sys.executable, example, file, "--size", "4", "--games", "2"], check=True)
    data = np.load(file)
    assert (data["winning"].any(axis=(1, 2)) == (data["winner"] == data["movers"])).all()

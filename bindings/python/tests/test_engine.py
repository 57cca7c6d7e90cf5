import copy
import random
import signal
import threading

import hexcgt as h
import pytest


def test_the_engine_agrees_with_the_language():
    rng, engine = random.Random(3), h.Engine(4)
    for _ in range(10):
        engine.set_board("".join(rng.choices("RB....", k=16)))
        board, verdict = engine.region(), engine.solve("red")
        assert verdict.winner == h.winner(board, "red")
        assert engine.winning_moves("red") == h.winning_moves(board, "red")
        assert verdict.winning_move in (engine.winning_moves("red") or [None])
        dead, by_red, by_blue, _ = engine.inferior("red")
        filled = h.play(h.play(board, "red", by_red), "blue", by_blue, dead)
        assert h.winner(filled, "red") == verdict.winner


def test_stones_are_placed_and_lifted():
    engine = h.Engine(2, 3)
    engine["b1"] = engine["b2"] = "red"
    assert engine.has_won("red") and engine["b1"] == "red"
    engine["b2"] = None
    assert not engine.has_won("red") and engine["b2"] is None
    assert {"a2", "b2"} <= set(engine.inferior("blue").captured_by_red + engine.inferior("blue").dead)
    assert engine.guess("blue") == engine.ranked_moves("blue")[0]
    assert engine.mustplay("blue") == []


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: h.Engine(0),
        lambda: h.Engine(-1),
        lambda: h.Engine(2).set_board("R.."),
        lambda: h.Engine(2).set_board("R..x"),
        lambda: h.Engine(2)["c3"],
        lambda: h.Engine(2).solve("green"),
        lambda: h.Engine(2).undo(),
        lambda: h.Engine(2).play("red", "c1"),
        lambda: h.Engine(2).set_order(["a3"]),
        lambda: h.Engine(2).connections("red", "left", "a1"),
        lambda: h.set_limits(work=0),
    ],
)
def test_bad_input_is_refused(mistake):
    with pytest.raises(h.InputError):
        mistake()


def test_a_limit_leaves_the_board_undecided():
    with h.limits(timeout=0.01), pytest.raises(h.Undecided):
        h.Engine(13).solve("red")


@pytest.mark.parametrize(
    "ask", [h.Engine.winning_moves, lambda engine, mover: h.winning_moves(engine.region(), mover)]
)
def test_undecided_carries_the_moves_that_are_settled(ask):
    engine = h.Engine(13)
    with h.limits(work=100_000), pytest.raises(h.Undecided) as caught:
        ask(engine, "red")
    assert len({*caught.value.winning, *caught.value.losing, *caught.value.unknown}) == 169
    with h.limits(timeout=0.01), pytest.raises(h.Undecided) as caught:
        engine.solve("red")
    assert caught.value.winning is caught.value.losing is caught.value.unknown is None


@pytest.mark.parametrize(
    "search",
    [lambda: h.Engine(13).solve("red"), lambda: h.winner(h.Engine(13).region(), "red")],
)
def test_another_thread_runs_during_a_search_and_its_ctrl_c_stops_it(search):
    # The timer needs the interpreter lock. If it never got it, the search would end as Undecided.
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    # A shell's background jobs start with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with h.limits(timeout=30, threads=1), pytest.raises(KeyboardInterrupt) as caught:
        timer.start()
        search()
    signal.signal(signal.SIGINT, before)
    assert caught.value.__context__ is None
    assert h.connects(h.Region("II"))


def test_a_copy_plays_and_takes_back_moves_of_its_own():
    engine = h.Engine(3)
    engine.play("red", "b2")
    clone = copy.deepcopy(engine)
    clone.play("blue", "b1")
    assert engine.connections("red", "b2", "top")[0] == (["b1", "c1"], True)
    assert clone.connections("red", "b2", "top")[0] == (["c1"], False)
    assert {"top", "bottom"} <= set(engine.connected_to("red", "b2"))
    assert [clone.undo(), clone.undo()] == ["b1", "b2"] and engine["b2"] == "red"
    assert [move.cell for move in clone.inferior_moves("red")] == clone.inferior("red").dominated != []


def test_a_proof_has_a_line_that_ends_in_the_winners_chain():
    engine = h.Engine(4)
    engine.set_order(["b3"])
    assert engine.ranked_moves("red")[0] == "b3"
    proof = engine.prove("red")
    assert proof.winner == "red" and proof.positions > 0 and proof.main_line[0] in proof.carrier
    assert engine.settle_moves("red").winning == ["d1", "c2", "b3", "a4"]
    for number, cell in enumerate(proof.main_line):
        engine.play(["red", "blue"][number % 2], cell)
    assert engine.has_won("red")


def test_work_is_a_limit():
    with h.limits(work=1000):
        assert len(h.Engine(11).settle_moves("red").unknown) == 121
        with pytest.raises(h.Undecided, match="work=") as caught:
            h.winner(h.Engine(11).region(), "red")
    assert caught.value.limit == "work"

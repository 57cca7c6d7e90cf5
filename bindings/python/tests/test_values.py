import ast
import copy
import pickle
import random
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import hexcgt as h
import pytest
from hexcgt import Game, Region, _native, _table

ZIGGURAT = Region("ziggurat")
BRIDGE = Region('<hexboard size="2x2" edges="bottom" visible="-a1" contents="R b1"/>')
CORNER = Region('<hexboard size="2x2" edges="top left"/>')
HARD = Region('<hexboard size="13x13"/>')


def test_the_ziggurat():
    assert h.connects(ZIGGURAT) is True
    assert h.minimal(ZIGGURAT) is True
    assert h.value(h.walled(ZIGGURAT)) == Game("top")
    assert h.terminals(h.walled(ZIGGURAT)) == [["c1"], "bottom"]


def test_the_operators_are_those_of_the_language():
    low, high = Game("{a | bot}"), Game("{top | a}")
    assert [low <= high, low < high, high >= low, high > low, low != high] == [True] * 5
    assert [high <= low, low < low, low == high] == [False] * 3
    assert h.tri(Game("a"), low) and not h.tri(Game("top"), low)
    assert h.play(CORNER, "blue", "b2") <= CORNER <= h.play(CORNER, "red", "b2")
    assert Game.of([1], [0]) + Game("{2 | 0}") == h.evaluate("{1 | 0} + {2 | 0}")
    assert 0 <= Game(Fraction(1, 2)) < 1
    assert low != None  # noqa: E711


def test_goals_combine():
    region = Region('<hexboard size="2x3" edges="bottom" visible="-b1 b2" contents="R a1 c1"/>')
    left, right = h.joined("a1", "bottom"), h.joined("c1", "bottom")
    assert h.forces(region, left | right) and not h.forces(region, left & right)


def test_plain_values_become_those_of_python():
    board = Region('<hexboard size="3x3" contents="R b2 E x:a1"/>')
    assert h.odds(board) == Fraction(169, 256)
    assert h.winner(board, "blue") == "red"
    assert h.stones(h.play(board, "white", {"a1"}, (cell for cell in ["c3"])), "blue") == ["a1", "c3"]
    assert h.evaluate('[n + 1, true, "x"]', n=10**30) == [10**30 + 1, True, "x"]
    assert h.cells(h.without(Region('<hexboard size="1x2" contents="S a1"/>'), "shaded")) == ["b1"]
    assert board.labelled("x") == "a1"
    assert len(h.outcomes(h.walled(BRIDGE))) == 2 and Game("top") in list(h.outcomes(h.walled(BRIDGE)))


def test_text_reads_back():
    assert "\\top" in format(Game("{top | a}"), "latex")
    assert str(Game("{top | top}")) == "⊤"
    assert eval(repr(h.walled(BRIDGE))) == h.walled(BRIDGE)
    assert "b2" in str(h.why("connects(P)", "a2", P=BRIDGE))


def test_a_witness_takes_a_claim_as_text_or_a_move():
    won, lost, mover = h.witness("P <= Q", P=BRIDGE, Q=h.play(BRIDGE, "blue", "a2"))
    assert (h.winner(won, mover), h.winner(lost, mover)) == ("red", "blue")
    board = h.witness(Region('<hexboard size="1x2" edges="none"/>'), "blue", "a1")
    assert len(h.winning_moves(board, "blue")) == 1


def test_equivalence_rules_out_hashing_and_truth():
    for misuse in (hash, bool):
        for value in (BRIDGE, Game("top")):
            with pytest.raises(TypeError):
                misuse(value)


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda: Region("zigurat"), h.InputError, "did you mean `ziggurat`"),
        (lambda: Region("{a | b}"), h.InputError, "expected a region, found a game"),
        (lambda: Region(7), TypeError, "a string"),
        (lambda: Game("{a | }"), h.InputError, "<input>:1:"),
        (lambda: Game(0.5), TypeError, "Fraction"),
        (lambda: h.play(BRIDGE, "green", "a2"), h.InputError, "the colours are"),
        (lambda: h.play(BRIDGE, "red", "b1"), h.InputError, "b1 is not empty"),
        (lambda: h.winner(BRIDGE), h.InputError, "write `winner"),
        (lambda: h.value(None), TypeError, "NoneType"),
        (lambda: BRIDGE == CORNER, h.InputError, "different shapes"),
        (lambda: Game("a") == "a", h.InputError, "cannot compare"),
        (lambda: h.evaluate("1", a1=2), h.InputError, "is a cell"),
        (lambda: h.evaluate("assert a <= b"), AssertionError, "fails"),
        (lambda: h.draw(BRIDGE, "png"), h.InputError, "choose svg"),
        (lambda: h.set_limits(timeout=-1), h.InputError, "positive"),
        (lambda: h.set_limits(memory="lots"), h.InputError, "4G"),
        (lambda: h.set_limits(threads=0), h.InputError, "1 to"),
        (lambda: h.set_limits(time=1), TypeError, "timeout"),
        (lambda: pickle.dumps(h.analyze(CORNER)), TypeError, "pickle its text"),
    ],
)
def test_bad_input_names_its_cause(mistake, error, words):
    with pytest.raises(error, match=words):
        mistake()


def test_a_list_that_holds_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(h.InputError, match="nested"):
        h.count(loop)


def test_undecided_is_an_exception():
    with h.limits(timeout=0.01), pytest.raises(h.Undecided) as caught:
        h.winner(HARD, "red")
    assert caught.value.limit == pickle.loads(pickle.dumps(caught.value)).limit == "time"
    assert not isinstance(caught.value, h.InputError)
    with h.limits(timeout=0.01), pytest.raises(h.Undecided):
        _ = Game("top") <= HARD


def test_shaded_cells_are_mentioned():
    with pytest.warns(h.Note, match="a2 is shaded"):
        assert h.connects(Region('<hexboard size="2x3" edges="bottom" contents="R c1 S a2"/>'))


def test_notebooks_get_pictures():
    for value in (BRIDGE, Game("{a | b}"), h.analyze(CORNER), h.Engine(3)):
        assert ElementTree.fromstring(value._repr_svg_()).tag.endswith("svg")
    assert h.joined("a1", "top")._repr_svg_() is None
    assert "tikzpicture" in h.draw(BRIDGE, "tikz")


def random_regions(count):
    rng = random.Random(7)
    for _ in range(count):
        edges = " ".join(rng.sample(["top", "bottom", "left", "right"], rng.choice([0, 1, 1, 4]))) or "none"
        region = Region(f'<hexboard size="4x4" edges="{edges}" contents="E x:a1 S red:d4"/>')
        inner = ["b2", "c2", "b3", "c3"]
        empty = inner if rng.random() < 0.7 else rng.sample(h.cells(region), 3)
        for cell in h.cells(region):
            if cell not in empty:
                region = h.play(region, rng.choice(["red", "blue"]), cell)
        yield region
        yield h.play(h.walled(region), "red", empty[0])
        if empty is inner and (terminals := len(h.terminals(region))) > 1:
            yield h.renumber(region, rng.sample(range(1, terminals + 1), terminals))


def assert_pickles_exactly(value):
    again = pickle.loads(pickle.dumps(value))
    assert (type(again), str(again), pickle.dumps(again)) == (type(value), str(value), pickle.dumps(value))
    assert isinstance(value, h.Goal) or again == value
    return again


def test_regions_and_their_values_pickle_exactly():
    for region in random_regions(20):
        again = assert_pickles_exactly(region)
        value = h.value(region)
        assert h.identical(h.value(again), value)
        assert assert_pickles_exactly(value) == region
        assert_pickles_exactly(h.dual(value))
        assert_pickles_exactly(h.outcomes(region))


@pytest.mark.parametrize(
    "script",
    [
        "tree({{top | top} | bot})",
        "{1/3 | -2}",
        "poset bot < x < y < top, z < y; poset u < v; {y | x, z}",
        "poset x < y; dual({y | x})",
        "{a | bot} + value(walled(play(II, blue, a2))) + dual({1 | 0})",
        "glue([{top | bot}, 1, 2], [{top | bot}, 2, 3], [1, 2, 3])",
        "joined(a1, top) or joined([b2, c3], bottom)",
    ],
)
def test_other_values_pickle_exactly(script):
    assert_pickles_exactly(h.evaluate(script))


def test_a_pickle_keeps_the_written_tree_and_the_order_of_its_atoms():
    low, high, written = copy.deepcopy(pickle.loads(pickle.dumps(h.evaluate("poset x < y; [x, y, {y | y}]"))))
    assert low < high and written == high and not h.identical(written, high)


def test_a_loaded_position_keeps_its_mover(tmp_path):
    (tmp_path / "game.sgf").write_text("(;FF[4]GM[11]SZ[3];B[b2])")
    assert h.mover(assert_pickles_exactly(h.load(tmp_path / "game.sgf"))) == "blue"


def test_a_pickled_position_keeps_its_moves_for_export_and_review():
    link = "https://hexworld.org/board/#3c1,a1:sb2"
    position = pickle.loads(pickle.dumps(h.hexworld(link)))
    assert (h.moves(position), h.link(position)) == (["a1", "swap-pieces", "b2"], link)
    assert h.review(h.hexworld(link, 2), 2) == [[2, "blue", "swap-pieces", "blunder", "b2"]]


def test_a_damaged_pickle_is_refused():
    data = bytearray(pickle.dumps(ZIGGURAT))
    data[len(data) // 2 + 20] ^= 1
    with pytest.raises(h.InputError, match="damaged"):
        pickle.loads(data)


def test_each_function_of_the_language_is_there_with_its_help():
    for name, signature, summary, *_ in _native.functions():
        assert getattr(h, name).__doc__.startswith(f"{signature}\n\n{summary}")
    assert "value" in h.__all__ and "map" not in h.__all__


def test_the_stubs_cover_the_table():
    stubs = (Path(h.__file__).parent / "functions.pyi").read_text(encoding="utf-8")
    declared = {node.name for node in ast.parse(stubs).body if isinstance(node, ast.FunctionDef)}
    assert declared == set(_table.FUNCTIONS), "run bindings/python/check.sh --stubs"
    assert _table.missing_stubs(stubs.replace("def odds(", "def lost(")).startswith("\ndef odds(")


def test_another_name_of_a_function_points_to_it():
    with pytest.raises(AttributeError, match=r"value\(X\)"):
        h.canonical(h.Game("top"))

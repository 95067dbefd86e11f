import itertools

import numpy
import pandas
import pytest

import slidespace as ss

ORDERS = numpy.array(list(itertools.permutations(range(6))))
PUZZLES = [
    {"size": "2x3"},
    {"size": "3x2", "goal": "spiral", "notation": "tile"},
    {"size": "2x3", "cost": "tile"},
    {"size": "3x2", "goal": "in-order"},
    {"goal": "1 ? ?/? ? 2", "cost": {"L": 3}},
]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_arrays_agree_with_solving_each_board(puzzle):
    solutions = ss.solve_many(ORDERS, **puzzle)
    distances = ss.distances(ORDERS, **puzzle)
    assert distances.tolist() == [row.distance if row.solvable else -1 for row in solutions]
    best = [[move in (row.best_moves or []) for move in "DLRU"] for row in solutions]
    assert ss.best_moves(ORDERS, **puzzle).tolist() == best

    indices = ss.index(ORDERS, **puzzle)
    is_solvable = distances >= 0
    assert sorted(indices[is_solvable]) == list(range(is_solvable.sum()))
    assert (indices[~is_solvable] == -1).all()
    assert (ss.from_index(indices[is_solvable], **puzzle) == ORDERS[is_solvable]).all()
    perfect = ss.estimates(ORDERS, "perfect", **puzzle)
    assert (numpy.nan_to_num(perfect, nan=-1) == distances).all()


def test_a_whole_training_set_is_the_export():
    for name, array in ss.training_set()._asdict().items():
        ss.export("array.npy", name)
        assert numpy.array_equal(array, numpy.load("array.npy"))


def test_a_drawn_training_set_is_the_sample():
    options = {"size": "4x4", "scramble": 30, "seed": 5}
    boards, distances, best = ss.training_set(6, **options)
    sample = ss.sample(6, best_moves=True, **options)
    assert [ss.Board(board) for board in boards] == [row.board for row in sample]
    assert distances.tolist() == [row.distance for row in sample]
    assert [list(itertools.compress("DLRU", row)) for row in best] == [
        row.best_moves for row in sample
    ]
    assert (ss.from_index(ss.index(boards), size="4x4") == boards).all()


@pytest.mark.parametrize("dtype", ["u1", "i1", "<i2", ">u2", "i4", ">i8", "u8"])
def test_any_integer_type_and_layout_will_do(dtype):
    boards = ss.from_index(range(0, 181_440, 1000))
    expected = ss.distances(boards).tolist()
    typed = boards.astype(dtype)
    wide = numpy.repeat(typed, 2, axis=1)
    for layout in (typed, numpy.asfortranarray(typed), wide[:, ::2], typed.reshape(-1, 3, 3)):
        assert ss.distances(layout).tolist() == expected
        assert ss.distances(layout[::-1]).tolist() == expected[::-1]


def test_lists_and_frames_will_do_too():
    texts = ["123/405", "412/503"]
    boards = [ss.Board(text) for text in texts]
    rows = [board.rows for board in boards]
    for form in (
        texts,
        boards,
        rows,
        iter(rows),
        pandas.Series(texts),
        pandas.DataFrame(map(tuple, boards)),
    ):
        assert ss.distances(form, size="2x3").tolist() == [1, 5]
    assert ss.distances(["123405"], goal=ss.Board.goal("2x3")).tolist() == [1]
    assert ss.distances([]).shape == ss.distances(numpy.empty((0, 9), int)).shape == (0,)
    assert ss.from_index(0, size="2x2").shape == (4,)


def test_estimates_are_those_of_the_definition(manhattan):
    boards = ss.from_index(size="2x3")
    assert ss.estimates(boards, size="2x3").tolist() == list(map(manhattan(3), boards.tolist()))


@pytest.mark.parametrize("tile", [8, 9, 256, -256, 2**40])
def test_the_first_bad_board_is_named_by_its_place(tile):
    boards = ss.from_index().astype("i8")
    for place in (150_000, 170_000):
        boards[place, boards[place] == 0] = tile
    for question in (ss.distances, ss.best_moves, ss.index, ss.estimates):
        with pytest.raises(ss.InputError, match=rf"^boards\[150000\]: tile {tile} "):
            question(boards)

import heapq
import pickle

import numpy
import pandas
import pytest

import slidespace as ss

TILES = [2, 8, 3, 1, 6, 4, 7, 0, 5]
GRID = numpy.reshape(TILES, (3, 3))


@pytest.mark.parametrize(
    "form",
    [
        "283164705",
        "2 8 3\n1 6 4\n7 _ 5",
        TILES,
        tuple(TILES),
        GRID.tolist(),
        tuple(map(tuple, GRID)),
        GRID,
        list(GRID),
        GRID.astype(">u2").ravel(),
        GRID.astype(float),
        numpy.asfortranarray(GRID),
        [2, 8, 3, 1, 6, 4, 7, None, 5],
        [[2, 8, 3], [1, 6, 4], [7, "_", 5]],
        ["283", "164", "705"],
        pandas.Series(list("283164705")),
        [numpy.int64(2), 8, 3, 1, 6, 4, 7, "_", 5],
        ss.Board(TILES),
    ],
)
def test_every_form_is_the_same_board(form):
    assert ss.Board(form).tiles == tuple(TILES)
    assert ss.solve(form, goal="spiral").moves == "UULDR"
    assert ss.solve(form, goal="spiral", threads=1).moves == "UULDR"
    assert ss.solve("123804765", goal=form).distance == 5


def test_a_board_is_a_value():
    board = ss.Board([1, 2, 3, 4, 0, 5], size="2x3")
    assert (board.shape, board.rows, board.blank, board.moves) == (
        (2, 3),
        ((1, 2, 3), (4, 0, 5)),
        4,
        ("L", "R", "U"),
    )
    assert {board, pickle.loads(pickle.dumps(board)), eval(repr(board), vars(ss))} == {board}
    assert board != ss.Board(board.tiles, size=(3, 2))
    assert (list(board), len(board), board[-1], board[:2]) == ([1, 2, 3, 4, 0, 5], 6, 5, (1, 2))
    assert (
        board.neighbours()["R"]
        == board.after("R")
        == board.after("5", "number")
        == ss.Board.goal("2x3")
    )
    assert board.after(["L", "U"]).index(0) == 0
    assert board.is_solvable() and not board.is_solvable("213/450")
    assert board.is_goal("in-order") and not board.is_goal()


def test_a_student_can_write_a_search_on_it():
    goal = ss.Board.goal((2, 3))
    distances = {}
    frontier = [(0, goal)]
    while frontier:
        cost, board = heapq.heappop(frontier)
        if distances.setdefault(board, cost) == cost:
            for child in board.neighbours().values():
                if child not in distances:
                    heapq.heappush(frontier, (cost + 1, child))
    assert len(distances) == 360
    assert ss.distances(distances).tolist() == list(distances.values())

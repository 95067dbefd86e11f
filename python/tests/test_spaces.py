"""Other puzzles than the classic board, and the user's own."""

import pickle

import pytest

import slidespace as ss

MAP = "from,to,cost\nA,B,1\nB,C,1.5\nA,C,4\nD,A,0\n"


def jugs(state):
    """Of four and three litres."""
    large, small = state
    into_small, into_large = min(large, 3 - small), min(small, 4 - large)
    yield from [("fill 4", (4, small)), ("fill 3", (large, 3))]
    yield from [("empty 4", (0, small)), ("empty 3", (large, 0))]
    yield "4 to 3", (large - into_small, small + into_small)
    yield "3 to 4", (large + into_large, small - into_large)


@pytest.fixture
def space():
    return ss.Space((0, 0), jugs, lambda state: state[0] == 2)


def test_a_space_has_every_job(space, tmp_path):
    assert len(space) == ss.stats(space=space).states == 14
    answer = ss.solve(space=space)
    assert (answer.distance, answer.board) == (6, "(0, 0)")
    assert space.states[answer.path[-1]][0] == 2
    assert ss.solve((0, 2), space=space).moves == "3 to 4"
    assert ss.search(None, "bfs", space=space).length == 6
    assert len({row.board for row in ss.sample(14, space=space)}) == 14
    assert ss.export(edges=tmp_path / "edges.csv", space=space).edges == 14 * 6
    assert pickle.loads(pickle.dumps(answer)).board == "(0, 0)"


def test_functions_are_given_the_states_themselves(space):
    def mine(state):
        return state[0] != 2

    heuristics = {
        "mine": mine,
        "listed": {state: mine(state) for state in space.states.values()},
        "many": ss.batched(lambda states: list(map(mine, states))),
    }
    solvers = {"key": lambda state: ss.solve(state, space=space)}
    specs = [f"astar:h={name}" for name in heuristics]
    searches = ss.compare(specs, space=space, heuristics=heuristics, solvers=solvers).searches
    assert [search.optimal for search in searches] == [14] * 4
    assert searches[0].expanded == searches[1].expanded == searches[2].expanded
    assert not ss.audit(lambda state: 9, space=space).admissible
    grades = ss.grade(lambda state: ["3 to 4"], boards=[(0, 2), (0, 0)], space=space)
    assert [grade.verdict for grade in grades] == ["optimal", "wrong"]


def test_states_that_print_alike_stay_apart():
    space = ss.Space(1, lambda state: [("on", "1")], lambda state: state == "1")
    assert [row.distance for row in ss.solve_many([1, "1"], space=space)] == [1, 0]


@pytest.mark.parametrize(
    ("successors", "error", "cause"),
    [
        (lambda number: [("up", number + 1, 1)], ss.LimitError, "endless"),
        (lambda number: [("up", 1, -2)], ss.InputError, "up from 0: the cost -2 is negative"),
        (lambda number: [("up", [1], 1)], ss.InputError, "not hashable"),
        (lambda number: [1], ss.InputError, "not .move, state, cost."),
        (lambda number: None, ss.InputError, "not a list"),
    ],
)
def test_a_bad_space_is_refused(successors, error, cause):
    with pytest.raises(error, match=cause):
        ss.stats(space=ss.Space(0, successors, bool, max_states=1000))


def test_the_other_puzzles_are_options():
    assert ss.solve("D", graph=MAP, goal="C").distance == 2.5
    heuristics = {"mine": {"A": 2, "B": 1, "C": 0, "D": 2}}
    assert ss.search("A", "astar:h=mine", graph=MAP, goal="C", heuristics=heuristics).cost == 2.5
    stack = ss.solve([3, 1, 2], puzzle="pancake:3")
    assert (stack.board, stack.moves) == ("3 1 2", "3 2")
    assert ss.audit(lambda stack: stack[0] != 1, puzzle="pancake:4").admissible
    assert ss.stats(fixed=[5]).states == 56
    assert ss.stats(goal=[[1, 1], [2, 0]]).hardest[0].count("1") == 2
    priced = ss.solve("123456708", cost={8: 0.25})
    assert (priced.distance, priced.board) == (0.25, ss.Board("123456708"))

"""The arrays, frames and tensors of other libraries, and pickles."""

import errno
import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest

import slidespace as ss

BOARDS = [[1, 2, 3, 4, 5, 6, 7, 0, 8], [1, 2, 3, 4, 5, 6, 0, 7, 8]]


class Tensor:
    """What a PyTorch tensor of bfloat16 with a gradient does, without that large package."""

    def __init__(self, values, has_gradient=True, is_bfloat16=True):
        self.values = np.asarray(values, float)
        self.has_gradient, self.is_bfloat16 = has_gradient, is_bfloat16

    def __array__(self, dtype=None, copy=None):
        if self.has_gradient or self.is_bfloat16:
            raise RuntimeError("NumPy takes no such tensor")
        return self.values

    def __iter__(self):
        return (Tensor(value) for value in self.values)

    def detach(self):
        return Tensor(self.values, False, self.is_bfloat16)

    def double(self):
        return Tensor(self.values, self.has_gradient, False)

    def cpu(self):
        return self

    def is_floating_point(self):
        return True

    def tolist(self):
        return self.values.tolist()


@ss.batched
def first_is_wrong(boards):
    return boards[:, 0] != 1


@pytest.mark.parametrize(
    "heuristic",
    [
        lambda tiles: np.bool_(tiles[0] != 1),
        lambda tiles: np.array([tiles[0] != 1]),
        lambda tiles: Tensor(tiles[0] != 1),
        ss.batched(lambda boards: Tensor(boards[:, :1] != 1)),
        ss.batched(lambda boards: list(Tensor(boards[:, 0] != 1))),
        pickle.loads(pickle.dumps(first_is_wrong)),
    ],
)
def test_a_heuristic_may_give_any_kind_of_number(heuristic):
    assert ss.audit(heuristic, size="2x3").sum == 300


def test_a_batched_function_is_pickled_however_it_was_made():
    assert pickle.loads(pickle.dumps(first_is_wrong)) is first_is_wrong
    assert pickle.loads(pickle.dumps(ss.batched(np.sum))).function is np.sum


def test_a_masked_value_is_refused_and_an_empty_mask_is_none():
    boards = np.ma.masked_equal(BOARDS, 99)
    assert ss.distances(boards).tolist() == [1, 2]
    boards[1, 6] = np.ma.masked
    values = np.ma.masked_equal(np.arange(360), 7)
    for call in [
        lambda: ss.distances(boards),
        lambda: ss.distances(list(boards)),
        lambda: ss.solve_many(boards),
        lambda: ss.solve(boards[1]),
        lambda: ss.solve(BOARDS[0], goal=boards[1]),
        lambda: ss.from_index(values),
        lambda: ss.audit(values, size="2x3"),
        lambda: ss.audit(ss.batched(lambda _: values), size="2x3"),
        lambda: ss.audit(lambda _: values[7], size="2x3"),
    ]:
        with pytest.raises(ss.InputError, match="masked"):
            call()


def test_rows_make_a_frame_of_their_values():
    rows = ss.sample(2)
    for frame in pd.DataFrame(rows), pd.DataFrame(list(rows)):
        assert frame["distance"].tolist() == [row.distance for row in rows]
    assert pd.DataFrame(ss.compare(size="2x2"))["label"].tolist() == ["bfs", "dfs", "astar"]


def test_frames_of_polars_and_nullable_integers_are_taken():
    nullable = pd.DataFrame(BOARDS, dtype="Int64")
    for frame in nullable, pl.DataFrame(BOARDS, orient="row"):
        assert ss.distances(frame).tolist() == [1, 2]
        assert [row.distance for row in ss.solve_many(frame)] == [1, 2]
    assert ss.from_index(pd.Series([5], dtype="Int64")).tolist() == ss.from_index([5]).tolist()
    answers = {"board": ["123456708", "123456078"], "length": [1, 4]}
    for table in pl.DataFrame(answers), pd.DataFrame(answers).convert_dtypes():
        assert [row.verdict for row in ss.grade(table)] == ["optimal", "suboptimal"]
    nullable.iloc[1, 6] = pd.NA
    with pytest.raises(ss.InputError, match=r"boards\[1\].*missing"):
        ss.distances(nullable)


@pytest.mark.parametrize(("path", "number"), [("no/x.db", errno.ENOENT), (".", errno.EISDIR)])
def test_a_file_error_has_what_an_os_error_has(path, number):
    with pytest.raises(ss.FileError) as caught:
        ss.build(path, size="2x2")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.errno, error.filename) == (number, path)
        assert str(error).startswith(path)

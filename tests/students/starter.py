"""The starter code that a course would hand out. The solvers beside it are run by .ci/students.py."""

import sys

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def read_boards():
    for line in sys.stdin:
        yield tuple(int(tile) for tile in line.replace("/", " ").split())


def swapped(board, first, second):
    tiles = list(board)
    tiles[first], tiles[second] = tiles[second], tiles[first]
    return tuple(tiles)


def children(board, order):
    blank = board.index(0)
    for move in order:
        row, column = blank // 3 + STEPS[move][0], blank % 3 + STEPS[move][1]
        if 0 <= row < 3 and 0 <= column < 3:
            yield move, swapped(board, blank, 3 * row + column)


def away(tile, cell):
    home = GOAL.index(tile)
    return abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)


def manhattan(board):
    return sum(away(tile, cell) for cell, tile in enumerate(board) if tile != 0)

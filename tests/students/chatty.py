"""Right: A* with misplaced tiles and a counter for ties. It also prints what it is doing."""

import itertools
from queue import PriorityQueue

from starter import GOAL, children, read_boards


def misplaced(board):
    return sum(tile not in (0, wanted) for tile, wanted in zip(board, GOAL, strict=True))


def solve(start):
    counter = itertools.count()
    frontier = PriorityQueue()
    frontier.put((misplaced(start), next(counter), start, []))
    explored = set()
    while not frontier.empty():
        _, _, board, path = frontier.get()
        explored.add(board)
        if board == GOAL:
            return path, len(explored)
        for move, child in children(board, "DRUL"):
            if child not in explored:
                f = len(path) + 1 + misplaced(child)
                frontier.put((f, next(counter), child, [*path, move]))
    return None, len(explored)


print("8-puzzle solver")
for board in read_boards():
    print("Solving", board)
    path, explored = solve(board)
    print(path, "Nodes expanded:", explored)
    print()

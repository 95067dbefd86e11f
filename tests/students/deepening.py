"""Right: recursive IDA*."""

import math

from starter import GOAL, children, manhattan, read_boards


def search(path, moves, bound, counts):
    f = len(moves) + manhattan(path[-1])
    if f > bound:
        return f
    if path[-1] == GOAL:
        return moves
    counts["expanded"] += 1
    lowest = math.inf
    for move, child in children(path[-1], "ULDR"):
        if child not in path:
            found = search([*path, child], moves + move, bound, counts)
            if isinstance(found, str):
                return found
            lowest = min(lowest, found)
    return lowest


for board in read_boards():
    counts = {"expanded": 0}
    found = manhattan(board)
    while not isinstance(found, str):
        found = search([board], "", found, counts)
    print(found, counts["expanded"])

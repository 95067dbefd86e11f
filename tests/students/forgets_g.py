"""Wrong: it is meant to be A*, but ranks nodes by h alone."""

import heapq

from starter import GOAL, children, manhattan, read_boards


def solve(start):
    frontier = [(manhattan(start), start, "")]
    closed = set()
    while frontier:
        _, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path, len(closed)
        if board in closed:
            continue
        closed.add(board)
        for move, child in children(board, "RLDU"):
            heapq.heappush(frontier, (manhattan(child), child, path + move))
    return "unsolvable", len(closed)


for board in read_boards():
    print(*solve(board))

"""Wrong: its Manhattan distance counts the blank."""

import heapq

from starter import GOAL, away, children, read_boards


def h(board):
    return sum(away(tile, cell) for cell, tile in enumerate(board))


def solve(start):
    frontier = [(h(start), start, "")]
    closed = set()
    while frontier:
        _, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path, len(closed)
        if board in closed:
            continue
        closed.add(board)
        for move, child in children(board, "UDLR"):
            heapq.heappush(frontier, (len(path) + 1 + h(child), child, path + move))
    return "unsolvable", len(closed)


for board in read_boards():
    print(*solve(board))

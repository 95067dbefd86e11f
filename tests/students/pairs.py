"""Wrong: its linear conflicts add 2 for every reversed pair."""

import heapq
from itertools import combinations

from starter import GOAL, children, manhattan, read_boards

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8)]


def h(board):
    total = manhattan(board)
    for line in LINES:
        at_home = [board[cell] for cell in line if board[cell] - 1 in line]
        total += 2 * sum(first > second for first, second in combinations(at_home, 2))
    return total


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
        for move, child in children(board, "LURD"):
            heapq.heappush(frontier, (len(path) + 1 + h(child), child, path + move))
    return "unsolvable", len(closed)


for board in read_boards():
    print(*solve(board))

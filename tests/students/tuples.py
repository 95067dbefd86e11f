"""Right: A* on tuples in heapq, with a dictionary of the best g."""

import heapq

from starter import GOAL, children, manhattan, read_boards


def solve(start):
    frontier = [(manhattan(start), 0, start, "")]
    best = {start: 0}
    expanded = 0
    while frontier:
        _, g, board, path = heapq.heappop(frontier)
        if board == GOAL:
            return path, expanded
        expanded += 1
        for move, child in children(board, "UDLR"):
            if child not in best or g + 1 < best[child]:
                best[child] = g + 1
                heapq.heappush(frontier, (g + 1 + manhattan(child), g + 1, child, path + move))
    return "unsolvable", expanded


for board in read_boards():
    print(*solve(board))

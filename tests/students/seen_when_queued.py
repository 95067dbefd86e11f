"""Wrong: A* that never queues a state twice, and so misses a shorter path to it."""

import heapq

from starter import GOAL, children, manhattan, read_boards


class Node:
    def __init__(self, board, path):
        self.board = board
        self.path = path
        self.f = len(path) + manhattan(board)

    def __lt__(self, other):
        return self.f < other.f


def solve(start):
    frontier = [Node(start, "")]
    seen = {start}
    popped = 0
    while frontier:
        node = heapq.heappop(frontier)
        popped += 1
        if node.board == GOAL:
            return node.path, popped, len(seen)
        for move, child in children(node.board, "UDLR"):
            if child not in seen:
                seen.add(child)
                heapq.heappush(frontier, Node(child, node.path + move))
    return "unsolvable", popped, len(seen)


for board in read_boards():
    print(*solve(board))

"""Right: A* on objects that compare by f alone, with a closed set. It answers in JSON."""

import heapq
import json

from starter import GOAL, children, manhattan, read_boards


class Node:
    def __init__(self, board, path):
        self.board = board
        self.path = path
        self.f = len(path) + manhattan(board)

    def __lt__(self, other):
        return self.f < other.f


def solve(start):
    frontier = [Node(start, [])]
    closed = set()
    expanded = generated = 0
    while frontier:
        node = heapq.heappop(frontier)
        if node.board in closed:
            continue
        if node.board == GOAL:
            return {"moves": node.path, "nodes_expanded": expanded, "generated": generated}
        closed.add(node.board)
        expanded += 1
        for move, child in children(node.board, "LRUD"):
            generated += 1
            if child not in closed:
                heapq.heappush(frontier, Node(child, [*node.path, move]))
    return {"moves": None}


for board in read_boards():
    print(json.dumps(solve(board)))

"""Wrong: it follows the parents from the goal, and does not turn the list round."""

from collections import deque

from starter import GOAL, children, read_boards


def solve(start):
    parents = {start: None}
    queue = deque([start])
    while GOAL not in parents:
        board = queue.popleft()
        for move, child in children(board, "UDLR"):
            if child not in parents:
                parents[child] = (board, move)
                queue.append(child)
    moves = []
    board = GOAL
    while parents[board]:
        board, move = parents[board]
        moves.append(move)
    return moves


for board in read_boards():
    print(" ".join(solve(board)))

"""Wrong: it moves the blank along a flat list, past the ends of the rows."""

from collections import deque

from starter import GOAL, read_boards, swapped


def solve(start):
    queue = deque([(start, "")])
    seen = {start}
    while queue:
        board, path = queue.popleft()
        if board == GOAL:
            return path
        blank = board.index(0)
        for move, step in (("U", -3), ("D", 3), ("L", -1), ("R", 1)):
            if 0 <= blank + step < 9 and (child := swapped(board, blank, blank + step)) not in seen:
                seen.add(child)
                queue.append((child, path + move))
    return "unsolvable"


for board in read_boards():
    print(solve(board))

"""Right: BFS that tests each child, and counts only new nodes as generated."""

from collections import deque

from starter import GOAL, children, read_boards


def solve(start):
    if start == GOAL:
        return "", 0, 0
    queue = deque([(start, "")])
    seen = {start}
    expanded = generated = 0
    while queue:
        board, path = queue.popleft()
        expanded += 1
        for move, child in children(board, "URDL"):
            if child == GOAL:
                return path + move, expanded, generated
            if child not in seen:
                seen.add(child)
                generated += 1
                queue.append((child, path + move))
    return "unsolvable", expanded, generated


for board in read_boards():
    path, expanded, generated = solve(board)
    print(f"{path} expanded={expanded} generated={generated}")

"""Wrong: it deepens only to 15 moves, and then crashes on the missing path."""

from starter import GOAL, children, manhattan, read_boards


def search(board, parent, moves_left):
    if board == GOAL:
        return []
    if manhattan(board) > moves_left:
        return None
    for move, child in children(board, "UDLR"):
        if child != parent and (rest := search(child, board, moves_left - 1)) is not None:
            return [move, *rest]
    return None


for board in read_boards():
    for limit in range(16):
        if (path := search(board, None, limit)) is not None:
            break
    print("".join(path))

"""What the stand-ins of this folder share. With MISTAKE set, h overestimates and no piece moves up."""

import heapq
import os

IS_WRONG = bool(os.environ.get("MISTAKE"))
SHAPES = {"1": ["11", "11"], "<": ["<>"], "^": ["^", "v"], "2": ["2"]}
WAYS = [(1, 0), (0, -1), (0, 1)] + ([] if IS_WRONG else [(-1, 0)])


def pieces_of(rows):
    found = [(mark, r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in SHAPES]
    ones = [piece for piece in found if piece[0] == "1"]
    return ones[:1] + [piece for piece in found if piece[0] != "1"]


def grid_of(pieces):
    grid = [["."] * 4 for _ in range(5)]
    for mark, top, left in pieces:
        for down, row in enumerate(SHAPES[mark]):
            grid[top + down][left : left + len(row)] = row
    return grid


def moves_of_piece(pieces, index):
    mark, top, left = pieces[index]
    others = pieces[:index] + pieces[index + 1 :]
    free = grid_of(others)
    for down, right in WAYS:
        cells = [(top + down + r, left + right + c) for r, row in enumerate(SHAPES[mark]) for c in range(len(row))]
        if all(0 <= r < 5 and 0 <= c < 4 and free[r][c] == "." for r, c in cells):
            yield pieces[:index] + [(mark, top + down, left + right)] + pieces[index + 1 :]


def all_moves(pieces):
    return [after for index in range(len(pieces)) for after in moves_of_piece(pieces, index)]


def distance(pieces, top=3, left=1):
    return (abs(pieces[0][1] - top) + abs(pieces[0][2] - left)) * (4 if IS_WRONG else 1)


def astar(start, successors, h, key):
    frontier, closed, count = [(0, 0, 0, start)], set(), 0
    while frontier:
        _, _, g, node = heapq.heappop(frontier)
        if key(node) not in closed:
            closed.add(key(node))
            for child in successors(node):
                count += 1
                if h(child) == 0:
                    return g + 1
                heapq.heappush(frontier, (g + 1 + h(child), count, g + 1, child))

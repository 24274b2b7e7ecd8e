"""Its functions heed things beside the board."""

import sys

import rules

WEIGHT = 1


class State:
    def __init__(self, grid):
        self.grid = grid
        self.extra = 0


def distance(grid):
    return rules.distance(rules.pieces_of(grid))


def grids_after(grid):
    return [rules.grid_of(pieces) for pieces in rules.all_moves(rules.pieces_of(grid))]


def with_list(grid, blockers):
    return distance(grid) + 5 * len(blockers)


def with_parent(grid, parent):
    return distance(grid) * (1 if parent is None else 4)


def with_attribute(state):
    return distance(state.grid) + state.extra


def never_called(grid, prev_board):
    return with_parent(grid, prev_board)


def weighted(grid):
    return WEIGHT * distance(grid)


def of_one_piece(grid, index=0):
    return [rules.grid_of(pieces) for pieces in rules.moves_of_piece(rules.pieces_of(grid), index)]


class Piece:
    def __init__(self, mark, top, left):
        self.place = (mark, top, left)


class Board:
    def __init__(self, grid):
        self.grid = grid
        self.pieces = [Piece(*piece) for piece in rules.pieces_of(grid)]


def with_piece(board, piece):
    pieces = [each.place for each in board.pieces]
    return [rules.grid_of(after) for after in rules.moves_of_piece(pieces, pieces.index(piece.place))]


def unvisited(grid, visited=set()):  # noqa: B006
    visited.add(str(grid))
    return [after for after in grids_after(grid) if str(after) not in visited]


if __name__ == "__main__":
    WEIGHT = 4
    start = [list(line) for line in open(sys.argv[1]).read().split()]
    board = Board(start)
    for piece in board.pieces:
        with_piece(board, piece)
    with_parent(start, None)
    for count, grid in enumerate([start, *grids_after(start)]):
        with_list(grid, [(0, 0)] * count)
        with_parent(grid, start)
        state = State(grid)
        state.extra = 5
        with_attribute(state)

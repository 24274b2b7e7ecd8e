"""Right heuristics and move generators, in the styles that students write them. They build on `hrd.py`."""

from hrd import Board, heuristic, read_from_file, successors  # noqa: F401


class Node:
    def __init__(self, board, f, depth, parent=None):
        self.board = board
        self.children = []
        self.estimate = heuristic(board)

    def h(self):
        return heuristic(self.board)

    @property
    def remaining(self):
        return heuristic(self.board)

    @staticmethod
    def of_board(board):
        return heuristic(board)

    def expand(self):
        self.children = [Node(board, 0, 0, self) for board in successors(self.board)]


class Solver:
    def __init__(self, initial_state):
        self.start = initial_state

    def cost(self, node):
        return heuristic(node.board)


def of_state(s):
    print("a line for debugging")
    return heuristic(s.board)


def of_grid(grid):
    row = next(r for r in range(5) if "1" in grid[r])
    return 3 - row + abs(grid[row].index("1") - 1)


def with_explored(state, explored):
    return [Node(board, 0, 0, state) for board in successors(state.board) if board.text() not in explored]


def onto_frontier(state, frontier):
    for board in successors(state.board):
        frontier.append((0, Node(board, 0, 0, state)))


def broken(board):
    return 1 // (heuristic(board) - 2) * 0


def flat_tiles(state):
    return sum(tile not in (0, place + 1) for place, tile in enumerate(state))


def nested_tiles(board, goal):
    return sum(board[r][c] not in (0, goal[r][c]) for r in range(len(board)) for c in range(len(board[0])))

visited = set()


def with_global(board):
    fresh = [after for after in successors(board) if after.text() not in visited]
    visited.update(after.text() for after in fresh)
    return fresh

"""A correct solver of the goal-board edition. It reads its goal and its arguments from global variables."""

import argparse
import copy
import heapq

WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
SHAPES = {"1": ["11", "11"], "<": ["<>"], "^": ["^", "v"], "2": ["2"]}


class Board:
    def __init__(self, height, pieces):
        self.height = height
        self.pieces = pieces
        self.grid = [["."] * 4 for _ in range(height)]
        for symbol, top, left in pieces:
            for down, row in enumerate(SHAPES[symbol]):
                self.grid[top + down][left : left + len(row)] = row

    def __str__(self):
        return "".join("".join(row) + "\n" for row in self.grid)


class State:
    def __init__(self, board, hfn, f, depth, parent=None):
        self.board = board
        self.hfn = hfn
        self.f = f
        self.depth = depth
        self.parent = parent

    def __lt__(self, other):
        return self.f < other.f

    def h(self):
        return manhattan(self.board, goal_board)


def pieces_of(rows):
    pieces, covered = [], set()
    for top, row in enumerate(rows):
        for left, symbol in enumerate(row):
            if symbol in SHAPES and (top, left) not in covered:
                pieces.append((symbol, top, left))
                covered |= {(top + r, left + c) for r, line in enumerate(SHAPES[symbol]) for c in range(len(line))}
    return pieces


def read_from_file(filename):
    start, _, goal = open(filename).read().partition("\n\n")
    return Board(len(start.split()), pieces_of(start.split())), Board(len(goal.split()), pieces_of(goal.split()))


def manhattan(board, goal):
    return sum(
        min(abs(top - r) + abs(left - c) for other, r, c in goal.pieces if other == symbol)
        for symbol, top, left in board.pieces
    )


def generate_successors(state, goal):
    print("expanding", state.depth)
    board, states = state.board, []
    for index, (symbol, top, left) in enumerate(board.pieces):
        cells = {(top + r, left + c) for r, row in enumerate(SHAPES[symbol]) for c in range(len(row))}
        for down, right in WAYS:
            entered = {(r + down, c + right) for r, c in cells} - cells
            if all(0 <= r < board.height and 0 <= c < 4 and board.grid[r][c] == "." for r, c in entered):
                pieces = copy.copy(board.pieces)
                pieces[index] = (symbol, top + down, left + right)
                after = Board(board.height, pieces)
                h = manhattan(after, goal) if args.algo == "astar" else 0
                states.append(State(after, manhattan, state.depth + 1 + h, state.depth + 1, state))
    return states


def search(board, goal):
    frontier, closed = [State(board, manhattan, 0, 0)], set()
    while frontier:
        state = heapq.heappop(frontier) if args.algo == "astar" else frontier.pop()
        if state.board.grid == goal.grid:
            return state
        if str(state.board) not in closed:
            closed.add(str(state.board))
            for child in generate_successors(state, goal):
                if args.algo == "astar":
                    heapq.heappush(frontier, child)
                else:
                    frontier.append(child)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for flag in ("--algo", "--inputfile", "--outputfile"):
        parser.add_argument(flag, required=True)
    args = parser.parse_args()
    board, goal_board = read_from_file(args.inputfile)
    state, path = search(board, goal_board), []
    while state:
        path.append(str(state.board))
        state = state.parent
    with open(args.outputfile, "w") as file:
        file.write("\n".join(reversed(path)) or "No solution")

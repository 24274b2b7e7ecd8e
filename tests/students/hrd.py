"""A solver as a student would write it, with a switch for each common mistake.

MISTAKE names the mistakes, with commas between, and ORDER (0 to 2) picks the move order and the tie-break.
"""

import argparse
import heapq
import os
import sys
import time

MISTAKES = os.environ.get("MISTAKE", "").split(",")
ORDER = int(os.environ.get("ORDER", "0"))
SHAPES = {"big": ["11", "11"], "horizontal": ["<>"], "vertical": ["^", "v"], "single": ["2"]}
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
WAY_ORDER = [["up", "down", "left", "right"], ["right", "left", "down", "up"], ["down", "left", "up", "right"]][ORDER]


class Board:
    def __init__(self, pieces):
        self.pieces = pieces
        self.grid = [["."] * 4 for _ in range(5)]
        for shape, top, left in pieces:
            for down, row in enumerate(SHAPES[shape]):
                for right, symbol in enumerate(row):
                    self.grid[top + down][left + right] = symbol

    def text(self):
        return "".join("".join(row) + "\n" for row in self.grid)


class State:
    def __init__(self, board, parent):
        self.board = board
        self.parent = parent
        self.depth = parent.depth + 1 if parent else 0


def read_from_file(filename):
    pieces = []
    with open(filename) as file:
        for top, line in enumerate(file):
            for left, symbol in enumerate(line.strip()):
                shape = {"1": "big", "<": "horizontal", "^": "vertical", "2": "single"}.get(symbol)
                if shape and not (shape == "big" and any(piece[0] == "big" for piece in pieces)):
                    pieces.append((shape, top, left))
    return Board(pieces[::-1] if ORDER == 1 else pieces)


def big_place(board):
    return next((top, left) for shape, top, left in board.pieces if shape == "big")


def is_goal(board):
    top, left = big_place(board)
    return top == 3 and (left == 1 or "bottom-rows" in MISTAKES)


def heuristic(board):
    top, left = big_place(board)
    return (3 - top + abs(left - 1)) * (4 if "large-h" in MISTAKES else 1)


def key(board):
    if "identity" in MISTAKES:
        return tuple(board.pieces)
    if "orientation" in MISTAKES:
        return board.text().translate(str.maketrans("<>^v", "3333"))
    return board.text()


def can_move(board, piece, way):
    shape, top, left = piece
    down, right = WAYS[way]
    cells = [(top + r, left + c) for r, row in enumerate(SHAPES[shape]) for c in range(len(row))]
    entered = [(r + down, c + right) for r, c in cells if (r + down, c + right) not in cells]
    lowest = -1 if "negative-index" in MISTAKES and min(top, left) >= 0 else 0
    if not all(lowest <= r < 5 and lowest <= c < 4 for r, c in entered):
        return False
    is_beside_vertical = any(cell in "^v" for row in board.grid[top : top + 2] for cell in row[left + 1 : left + 2])
    if "not-beside-vertical" in MISTAKES and (shape, way) == ("vertical", "left") and is_beside_vertical:
        return False
    if "overlap" in MISTAKES:
        entered = entered[:1]
    return all(board.grid[r][c] == "." for r, c in entered)


def successors(board):
    for index, piece in enumerate(board.pieces):
        for way in WAY_ORDER:
            if f"{piece[0]}-{way}" not in MISTAKES and can_move(board, piece, way):
                pieces = board.pieces if "in-place" in MISTAKES else list(board.pieces)
                pieces[index] = (piece[0], piece[1] + WAYS[way][0], piece[2] + WAYS[way][1])
                after = Board(pieces)
                yield after
                if "two-cells" in MISTAKES and piece[0] == "single" and can_move(after, pieces[index], way):
                    far = (piece[0], piece[1] + 2 * WAYS[way][0], piece[2] + 2 * WAYS[way][1])
                    yield Board(pieces[:index] + [far] + pieces[index + 1 :])


def search(start, algo):
    frontier, closed, count = [(0, 0, State(start, None))], set(), 0
    while frontier:
        state = (heapq.heappop(frontier) if algo == "astar" else frontier.pop())[-1]
        if key(state.board) in closed:
            continue
        if "no-closed-set" not in MISTAKES:
            closed.add(key(state.board))
        if is_goal(state.board) and "test-on-generation" not in MISTAKES:
            return state
        for board in successors(state.board):
            child = State(board, state)
            if is_goal(board) and "test-on-generation" in MISTAKES:
                return child
            count += 1
            f = heuristic(board) + (0 if "greedy" in MISTAKES else child.depth)
            tie = [count, -count, (heuristic(board), board.text(), count)][ORDER]
            if algo == "dfs":
                frontier.append((0, 0, child))
            else:
                heapq.heappush(frontier, (f, child) if "no-tie-break" in MISTAKES else (f, tie, child))
    return None


def recursive_dfs(state, closed):
    closed.add(key(state.board))
    if is_goal(state.board):
        return state
    for board in successors(state.board):
        found = key(board) not in closed and recursive_dfs(State(board, state), closed)
        if found:
            return found
    return None


def main():
    parser = argparse.ArgumentParser()
    for flag in ("--algo", "--inputfile", "--outputfile"):
        parser.add_argument(flag, required=True)
    args = parser.parse_args()
    start = read_from_file(args.inputfile)
    if "slow-start" in MISTAKES:
        time.sleep(3.5)
    if "only-start-printed" in MISTAKES:
        sys.exit(print(start.text()))
    if "always-dfs" in MISTAKES or "always-astar" in MISTAKES:
        args.algo = "dfs" if "always-dfs" in MISTAKES else "astar"
    if args.algo == "dfs" and "recursion" in MISTAKES:
        state = recursive_dfs(State(start, None), set())
    else:
        state = search(start, args.algo)

    # Students meet a search that fails in different ways: by saying so, by writing nothing, or by crashing.
    if state is None and ORDER == 0:
        path = ["No solution\n"]
    elif state is None and ORDER == 1:
        path = []
    else:
        path = [state.board.text()]
        if "one-state-crash" in MISTAKES:
            path[0] += state.parent.board.text()[:0]
        while state.parent:
            state = state.parent
            path.insert(0, state.board.text())
    if "reversed" in MISTAKES:
        path.reverse()
    if "no-start" in MISTAKES:
        path = path[1:]
    if "no-goal" in MISTAKES:
        path = path[:-1]
    text = "".join(board + ("\n\n" if "two-empty-lines" in MISTAKES else "\n") for board in path)
    if "printed" in MISTAKES:
        sys.stdout.write(text)
    else:
        with open(args.outputfile, "a" if "appends" in MISTAKES else "w") as file:
            file.write(text)


if __name__ == "__main__":
    main()

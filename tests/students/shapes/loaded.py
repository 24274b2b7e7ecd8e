"""Its board is in another module, and its own flags are parsed at import."""

import argparse

import rules
from model import Board

parser = argparse.ArgumentParser()
parser.add_argument("-p", "--puzzle", required=True)
parser.add_argument("-m", choices=["dfs", "astar"], required=True)
args = parser.parse_args()


def apart(board, other_board):
    return rules.distance(board.pieces, *other_board.pieces[0][1:])


def never_called(board, other_board):
    return apart(board, other_board)


def always_zero(board):
    return 0


def estimate(board):
    return max(board.guess(), apart(board, EXIT), always_zero(board))


EXIT = Board()
EXIT.pieces = [("1", 3, 1)]
start = Board()
start.ingest(args.puzzle)
start.paint()
rules.astar(start, Board.of_all, estimate, lambda board: str(board.grid))

"""Its states are lists of pieces, which hold no grid, and its heuristic is called only on successors."""

import sys

import rules


def begin(name):
    return rules.pieces_of(open(name).read().split())


def h(state):
    return rules.distance(state)


if __name__ == "__main__":
    rules.astar(begin(sys.argv[1]), lambda state: rules.all_moves(state)[:3], h, str)

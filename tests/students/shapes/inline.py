"""No call fits it: its main program builds the board itself, of things that hold no grid."""

import sys

import rules


class Spot:
    def __init__(self, mark, top, left):
        self.piece = (mark, top, left)


def h(spots):
    return rules.distance([spot.piece for spot in spots])


def successors(spots):
    return [[Spot(*piece) for piece in pieces] for pieces in rules.all_moves([spot.piece for spot in spots])]


# The main program.
if __name__ == "__main__":
    start = []
    for top, line in enumerate(open(sys.argv[1])):
        for left, mark in enumerate(line):
            if mark == "1" and not any(spot.piece[0] == "1" for spot in start):
                start.insert(0, Spot(mark, top, left))
            elif mark in "<^2":
                start.append(Spot(mark, top, left))
    rules.astar(start, successors, h, lambda spots: str([spot.piece for spot in spots]))

"""A solver of the digits edition whose grids are numpy arrays of floats."""

import sys

import numpy as np
import rules


def h(grid):
    return rules.distance([("1", *np.argwhere(grid == 1)[0])])


def successors(grid):
    pieces = [np.argwhere(grid == digit).tolist() for digit in range(1, 7) if digit in grid]
    for cells in pieces + [[cell] for cell in np.argwhere(grid == 7).tolist()]:
        for down, right in rules.WAYS:
            moved = [[r + down, c + right] for r, c in cells]
            if all(0 <= r < 5 and 0 <= c < 4 and (grid[r, c] == 0 or [r, c] in cells) for r, c in moved):
                after = grid.copy()
                after[tuple(zip(*cells))] = 0
                after[tuple(zip(*moved))] = grid[tuple(cells[0])]
                yield after


if __name__ == "__main__":
    start = np.zeros((5, 4))
    for row, line in enumerate(open(sys.argv[1]).read().split()):
        start[row] = [int(digit) for digit in line]
    rules.astar(start, successors, h, lambda grid: grid.tobytes())

"""A correct solver of the digits edition. Its boards are lists of lists, and its main program has no guard."""

import heapq
import sys


def load(name):
    with open(name) as file:
        return [[int(digit) for digit in line.strip()] for line in file if line.strip()]


def cells_of(grid, digit):
    return [(r, c) for r in range(5) for c in range(4) if grid[r][c] == digit]


def h_manhattan(grid):
    top, left = cells_of(grid, 1)[0]
    return 3 - top + abs(left - 1)


def neighbours(grid):
    pieces = [cells_of(grid, digit) for digit in range(1, 7)] + [[cell] for cell in cells_of(grid, 7)]
    for cells in pieces:
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            moved = [(r + down, c + right) for r, c in cells]
            if all(0 <= r < 5 and 0 <= c < 4 and (grid[r][c] == 0 or (r, c) in cells) for r, c in moved):
                after = [row[:] for row in grid]
                for r, c in cells:
                    after[r][c] = 0
                for r, c in moved:
                    after[r][c] = grid[cells[0][0]][cells[0][1]]
                yield (down, right), after


def text(grid):
    def digit(row, cell):
        return {0: "0", 1: "1", 7: "4"}.get(cell) or ("2" if row.count(cell) == 2 else "3")

    return "".join("".join(digit(row, cell) for cell in row) + "\n" for row in grid)


def solve(start, is_astar, name):
    frontier, parents, count = [(0, 0, 0, start, None)], {}, 0
    while frontier:
        _, _, g, grid, parent = heapq.heappop(frontier) if is_astar else frontier.pop()
        key = text(grid)
        if key in parents:
            continue
        parents[key] = parent
        if h_manhattan(grid) == 0:
            break
        for _, after in neighbours(grid):
            count += 1
            entry = (g + 1 + h_manhattan(after), count, g + 1, after, key)
            heapq.heappush(frontier, entry) if is_astar else frontier.append(entry)
    path = []
    while key:
        path.append(key)
        key = parents[key]
    with open(name, "w") as file:
        file.write(f"Cost of the solution: {g}\n" + "\n".join(reversed(path)))


solve(load(sys.argv[1]), False, sys.argv[2])
solve(load(sys.argv[1]), True, sys.argv[3])

"""Its generators push on a frontier and return no boards. It reads a data file, and writes a log beside itself."""

import os
import queue
import sys
from dataclasses import dataclass, field

import rules

with open("weights.txt") as file:
    WEIGHT = int(file.read())
with open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "log.txt"), "w") as file:
    file.write("started")
stack = []
seen = set()


@dataclass(order=True)
class Node:
    depth: int
    grid: list = field(compare=False)


def fetch(name):
    return [list(line) for line in open(name).read().split()]


def h(node: Node):
    # A `from __future__` of the bridge's would make the annotation a string.
    assert h.__annotations__["node"] is Node
    return WEIGHT * rules.distance(rules.pieces_of(node.grid))


def f(node):
    return node.depth + h(node)


def children(node):
    return [Node(node.depth + 1, rules.grid_of(pieces)) for pieces in rules.all_moves(rules.pieces_of(node.grid))]


def onto_stack(node):
    for child in children(node):
        if str(child.grid) not in seen:
            stack.append(child)


class Solver:
    def __init__(self, name):
        self.waiting = queue.PriorityQueue()
        self.explored = set()
        self.waiting.put((0, Node(0, fetch(name))))

    def expand(self, node):
        self.explored.add(str(node.grid))
        fresh = [child for child in children(node) if str(child.grid) not in self.explored]
        for child in fresh:
            self.waiting.put((f(child), child))
        return len(fresh)

    def solve(self):
        while not self.waiting.empty():
            node = self.waiting.get()[1]
            if h(node) == 0:
                return
            self.expand(node)


if __name__ == "__main__":
    Solver(sys.argv[1]).solve()
    stack.append(Node(0, fetch(sys.argv[1])))
    while stack and len(seen) < 20:
        node = stack.pop()
        seen.add(str(node.grid))
        onto_stack(node)

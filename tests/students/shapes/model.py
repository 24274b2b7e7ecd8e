"""A board that is made empty and loaded afterwards, by a method whose name says nothing."""

import rules


class Layout:
    def __init__(self):
        self.pieces = []
        self.grid = []

    def ingest(self, name):
        with open(name) as file:
            self.pieces = rules.pieces_of(file.read().split())

    def paint(self):
        self.grid = rules.grid_of(self.pieces)

    def guess(self):
        return rules.distance(rules.pieces_of(self.grid))


class Board(Layout):
    def of_piece(self, index):
        boards = []
        for pieces in rules.moves_of_piece(self.pieces, index):
            boards.append(Board())
            boards[-1].pieces = pieces
            boards[-1].paint()
        return boards

    def of_all(self):
        return [board for index in range(len(self.pieces)) for board in self.of_piece(index)]

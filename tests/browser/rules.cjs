// The plain rules of each family, written apart from hrd's. A board is rows of marks, with "." where nothing is.

const assert = require("node:assert/strict");

const WAYS = { up: [-1, 0], left: [0, -1], right: [0, 1], down: [1, 0] };

function cellsOf(board, mark) {
  return board.flatMap((row, y) => row.flatMap((cell, x) => (cell === mark ? [[y, x]] : [])));
}

function slideBlock(board, mark, [down, right]) {
  const cells = cellsOf(board, mark);
  for (const [y, x] of cells) board[y][x] = ".";
  for (const [y, x] of cells) {
    assert.equal(board[y + down]?.[x + right], ".", `${mark} is blocked`);
    board[y + down][x + right] = mark;
  }
}

function blocks(board, words) {
  const [, row, column, legs] = /\(row (\d+), column (\d+)\) (.*)/.exec(words);
  const mark = board[row - 1][column - 1];
  for (const leg of legs.split(", ")) {
    const [way, cells = 1] = leg.split(" ");
    for (let done = 0; done < cells; done++) slideBlock(board, mark, WAYS[way]);
  }
}

function tiles(board, words) {
  if (words.startsWith("shift-down")) return board.unshift(board.pop());
  if (words.startsWith("shift-up")) return board.push(board.shift());
  const [, tile, way] = words.split(" ");
  const [[y, x]] = cellsOf(board, tile);
  const row = board[(y + WAYS[way][0] + board.length) % board.length];
  assert.equal(row[x + WAYS[way][1]], ".");
  row[x + WAYS[way][1]] = tile;
  board[y][x] = ".";
}

// Here a row is a peg, with its disks from the bottom up.
function hanoi(pegs, words) {
  const [disk, from, to] = words.match(/\d+/g);
  assert.equal(pegs[from - 1].pop(), disk);
  assert.ok(pegs[to - 1].every((below) => Number(below) > Number(disk)));
  pegs[to - 1].push(disk);
}

module.exports = { blocks, tiles, hanoi };

//! From the course's text to a board, and back.

use super::board::{Board, COLUMN, Piece, Plane, ROW, big_at};
use super::simd::Lanes;
use std::io::{self, Write};

/// The four cells of a 2x2 whose first is cell 0.
const BIG_CELLS: Plane = 0x33;
const LAST_COLUMN: Plane = 0x8_8888;

/// Five rows and their line ends, and then an empty line.
type Text = [u8; 26];

/// Reads five clean rows that hold one 2x2. Anything else is for the general reader, which knows the other
/// ways to write a puzzle and can say what is wrong with one.
pub fn read(file: &[u8]) -> Option<Board> {
    let mut rows = file
        .trim_ascii()
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii);
    let mut text: Text = [b'\n'; 26];
    for line in text.chunks_exact_mut(5) {
        line[..4].copy_from_slice(rows.next().filter(|row| row.len() == 4)?);
    }
    let plane = |symbol: u8| {
        (0..20).fold(0, |plane, cell| {
            plane | (u64::from(text[cell + cell / 4] == symbol) << cell)
        })
    };
    let ones = plane(b'1');
    let wide = plane(b'<');
    let tall = plane(b'^');
    let big = ones.lowest_bit();
    let board = big_at(big) | (wide * Piece::Wide.at(0)) | (tall * Piece::Tall.at(0)) | plane(b'2');

    let has_whole_pieces = big != 0
        && ones == big * BIG_CELLS
        && (big | wide) & LAST_COLUMN == 0
        && plane(b'>') == wide << COLUMN
        && plane(b'v') == tall << ROW;
    (has_whole_pieces && rows.next().is_none() && draw(board) == text).then_some(board)
}

/// Writes each board, and an empty line after it.
pub fn write(boards: &[Board], out: &mut impl Write) -> io::Result<()> {
    boards
        .iter()
        .try_for_each(|&board| out.write_all(&draw(board)))
}

/// A row is four bytes, worked on as one `u32`: every cell starts as `.` and its piece changes it.
#[inline]
fn draw(board: Board) -> Text {
    let big = Piece::Big.on(board);
    let wide = Piece::Wide.on(board);
    let tall = Piece::Tall.on(board);
    let planes: [(Plane, u8); 6] = [
        (big * BIG_CELLS, b'1'),
        (Piece::Single.on(board), b'2'),
        (wide, b'<'),
        (wide << COLUMN, b'>'),
        (tall, b'^'),
        (tall << ROW, b'v'),
    ];
    let mut text = [b'\n'; 26];
    for row in 0..5 {
        let mut symbols = u32::from_le_bytes(*b"....");
        for (plane, symbol) in planes {
            symbols ^=
                byte_for_each_bit((plane >> (row as u32 * ROW)) as u32) * u32::from(b'.' ^ symbol);
        }
        text[5 * row..][..4].copy_from_slice(&symbols.to_le_bytes());
    }
    text
}

/// Bit n of the lowest four becomes the lowest bit of byte n.
#[inline]
fn byte_for_each_bit(bits: u32) -> u32 {
    // The product holds four copies, each seven bits above the last.
    ((bits & 0xF) * 0x0020_4081) & 0x0101_0101
}

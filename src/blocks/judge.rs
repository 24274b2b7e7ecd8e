//! Judging one step of a solution. Each function gives the step's cost, or the fault in a student's words.

use crate::rules::tiles::blank_of;
use crate::rules::{BlockRules, Direction, HanoiRules, Metric, Move, Rules, TileRules};
use crate::text::moves::Written;
use crate::text::shape_name;

type Judgement = Result<usize, String>;

fn in_words(count: usize) -> String {
    ["no", "one", "two", "three", "four"].get(count).map_or(count.to_string(), |word| word.to_string())
}

/// From one state to the next.
pub fn between(rules: &Rules, before: &[u16], after: &[u16]) -> Judgement {
    if rules.canonical(before) == rules.canonical(after) {
        return Err("nothing moved".into());
    }
    match rules {
        Rules::Blocks(blocks) => between_blocks(blocks, before, after),
        _ => {
            let legal = rules.moves(before).into_iter().filter(|&step| rules.after(before, step) == after);
            legal.map(Move::cost).min().ok_or_else(|| why_not(rules, before, after))
        }
    }
}

fn why_not(rules: &Rules, before: &[u16], after: &[u16]) -> String {
    let changed: Vec<usize> = (0..before.len()).filter(|&index| before[index] != after[index]).collect();
    let tiles: Vec<u16> = changed.iter().map(|&cell| before[cell]).filter(|&tile| tile != 0).collect();
    match (rules, &changed[..], &tiles[..]) {
        (Rules::Tiles(_), _, [tile]) => format!("tile {tile} jumped: it was not next to the blank"),
        (Rules::Tiles(_), ..) => format!("{} tiles moved; a move slides one", in_words(tiles.len())),
        (_, [disk], _) => {
            format!("disk {} moved, but it was not on top, or a smaller disk was on its new peg", disk + 1)
        }
        _ => format!("{} disks moved; a move takes one", in_words(changed.len())),
    }
}

fn between_blocks(rules: &BlockRules, before: &[u16], after: &[u16]) -> Judgement {
    // Like pieces have no names: one has moved when a place of its kind is no longer taken.
    let missing = |these: &[u16], from_those: &[u16]| -> Vec<usize> {
        (0..these.len())
            .filter(|&piece| !from_those[rules.kind_of(piece).pieces.clone()].contains(&these[piece]))
            .collect()
    };
    let (left, arrived) = (missing(before, after), missing(after, before));
    let (&[piece], &[twin]) = (&left[..], &arrived[..]) else {
        return Err(format!("{} pieces moved; a move slides one", in_words(left.len())));
    };
    let (from, to) = (before[piece], after[twin]);
    if rules.route(before, from, to).is_some() {
        return Ok(1);
    }
    let [(row, column), (to_row, to_column)] = [from, to].map(|cell| rules.size.row_and_column(cell.into()));
    let (rows, columns) = (row.abs_diff(to_row), column.abs_diff(to_column));
    let name = format!(
        "the {} piece at row {}, column {}",
        shape_name(&rules.kind_of(piece).shape),
        row + 1,
        column + 1
    );
    Err(match rules.metric {
        Metric::Step => format!("{name} jumped {} cells; a move slides it by one", in_words(rows + columns)),
        Metric::Line if rows > 0 && columns > 0 => {
            format!("{name} turned a corner; a move slides it straight")
        }
        _ => format!("{name} jumped over something: it has no free way there"),
    })
}

/// Makes a written move, or leaves the position as it was.
pub fn make(rules: &Rules, position: &mut [u16], written: &Written) -> Judgement {
    let (step, cost) = match (rules, written) {
        (Rules::Blocks(rules), Written::Piece { row, column, route }) => {
            (slide_piece(rules, position, *row, *column, route)?, rules.metric.cost(route))
        }
        (Rules::Tiles(rules), Written::Blank(way)) => (slide_blank(rules, position, *way)?, 1),
        (Rules::Tiles(rules), Written::Shift(step)) if rules.free_shifts => (*step, 0),
        (Rules::Hanoi(rules), Written::Disk { from, to }) => (take_disk(rules, position, *from, *to)?, 1),
        _ => return Err("rows shift only with --free-shifts".into()),
    };
    rules.apply(position, step);
    Ok(cost)
}

fn slide_piece(
    rules: &BlockRules,
    position: &[u16],
    row: usize,
    column: usize,
    route: &[Direction],
) -> Result<Move, String> {
    let is_on_board = (1..=rules.size.rows).contains(&row) && (1..=rules.size.columns).contains(&column);
    let from = is_on_board.then(|| (row - 1) * rules.size.columns + column - 1);
    let piece = position.iter().position(|&first| Some(usize::from(first)) == from);
    let piece = piece.ok_or_else(|| format!("no piece has its first cell at row {row}, column {column}"))?;
    let (owners, from) = (rules.owners(position), usize::from(position[piece]));
    let blocked =
        |way: &Direction| format!("the piece at row {row}, column {column} is blocked going {}", way.name());
    let to = route
        .iter()
        .try_fold(from, |here, way| rules.step(&owners, piece, here, *way).ok_or_else(|| blocked(way)))?;
    Ok(Move::slide(from, to))
}

fn slide_blank(rules: &TileRules, position: &[u16], way: Direction) -> Result<Move, String> {
    let blank = blank_of(position);
    Ok(Move::slide(blank, rules.neighbour(blank, way).ok_or("the blank would leave the board")?))
}

fn take_disk(rules: &HanoiRules, position: &[u16], from: usize, to: usize) -> Result<Move, String> {
    if let Some(peg) = [from, to].into_iter().find(|peg| !(1..=rules.pegs).contains(peg)) {
        return Err(format!("there is no peg {peg}"));
    }
    match Move::slide(from - 1, to - 1) {
        step if rules.moves(position).contains(&step) => Ok(step),
        _ if from == to => Err("nothing moved".into()),
        _ if !position.contains(&(from as u16 - 1)) => Err(format!("peg {from} is empty")),
        _ => Err(format!("the top disk of peg {from} would lie on a smaller one")),
    }
}

//! From the pieces found on a grid to rules and positions.

use crate::blocks::rules::{BIG, BlockRules, Kind, SINGLE, Shape, TALL, Terrain, WIDE};
use crate::rules::{Metric, Position, Size};
use crate::text::{Fault, Reading};
use std::borrow::Cow;
use std::cmp::Reverse;

/// A piece as it was found on a grid.
#[derive(Clone)]
pub struct Found<'a> {
    pub shape: Cow<'static, Shape>,
    /// Empty in the course's dialects.
    pub mark: &'a str,
    /// Whether its mark tells it from other pieces of its shape.
    pub is_named: bool,
    pub first: u16,
}

impl Found<'_> {
    /// Equal for interchangeable pieces. Larger pieces sort first.
    fn kind(&self) -> (Reverse<usize>, &Shape, Option<&str>) {
        (
            Reverse(self.shape.len()),
            &self.shape,
            self.is_named.then_some(self.mark),
        )
    }
}

pub fn is_capital(mark: &str) -> bool {
    mark.starts_with(char::is_uppercase)
}

/// The rules, still without a goal or marks, and the start. It sorts the pieces into the start's order.
pub fn assemble(size: Size, terrain: Vec<Terrain>, pieces: &mut [Found]) -> (BlockRules, Position) {
    pieces.sort_by(|a, b| a.kind().cmp(&b.kind()));
    let mut first = 0;
    let kind = |alike: &[Found]| {
        first += alike.len();
        let Found {
            shape,
            mark,
            is_named,
            ..
        } = alike[0].clone();
        Kind {
            is_named,
            opens_doors: is_named && is_capital(mark),
            ..Kind::new(shape, first - alike.len()..first)
        }
    };
    let kinds = pieces
        .chunk_by(|a, b| a.kind() == b.kind())
        .map(kind)
        .collect();
    let rules = BlockRules {
        size,
        terrain,
        kinds,
        marks: None,
        metric: Metric::Step,
    };
    (rules, pieces.iter().map(|piece| piece.first).collect())
}

/// The position that these pieces make, if they are exactly the puzzle's. Of pieces that look alike, those
/// that stand as in `previous` keep their entries. `what` names the board, and `place_of` finds a cell of it.
pub fn position<'a>(
    rules: &BlockRules,
    previous: &[u16],
    pieces: &[Found],
    what: &str,
    place_of: &dyn Fn(u16) -> &'a str,
) -> Reading<'a, Position> {
    let mut was_here = vec![None; rules.size.cells()];
    for (piece, &first) in previous.iter().enumerate() {
        was_here[usize::from(first)] = Some(piece);
    }
    let mut position = vec![u16::MAX; previous.len()];
    let mut moved = Vec::new();
    for found in pieces {
        match was_here[usize::from(found.first)].filter(|&piece| could_be(rules, piece, found)) {
            Some(piece) => position[piece] = found.first,
            None => moved.push(found),
        }
    }
    let differ = |place, shape: &Shape| {
        let name = shape_name(shape);
        let found = pieces.iter().filter(|piece| *piece.shape == *shape).count();
        let wanted: usize = rules
            .kinds
            .iter()
            .filter(|kind| *kind.shape == *shape)
            .map(|kind| kind.pieces.len())
            .sum();
        let plural = if found == 1 { "" } else { "s" };
        Fault::at(
            place,
            format!(
                "the pieces differ: {what} has {found} {name} piece{plural}, the start has {wanted}"
            ),
        )
    };
    for found in moved {
        let place = place_of(found.first);
        let mut alike = (0..position.len())
            .filter(|&piece| could_be(rules, piece, found))
            .peekable();
        match alike.peek() {
            None if found.mark.is_empty() => return Err(differ(place, &found.shape)),
            None => {
                return Err(Fault::at(
                    place,
                    format!("the start has no piece like this '{}'", found.mark),
                ));
            }
            Some(_) => {}
        }
        let free: Vec<usize> = alike.filter(|&piece| position[piece] == u16::MAX).collect();
        match free
            .iter()
            .find(|&&piece| rules.fits(rules.kind_of(piece), found.first.into()))
        {
            Some(&piece) => position[piece] = found.first,
            None if free.is_empty() => return Err(differ(place_of(0), &found.shape)),
            None => return Err(Fault::at(place, format!("this piece {}", misfit(rules)))),
        }
    }
    match position.iter().position(|&first| first == u16::MAX) {
        Some(missing) => Err(differ(place_of(0), &rules.kind_of(missing).shape)),
        None => Ok(position),
    }
}

/// Why a piece may not stand where it does.
pub fn misfit(rules: &BlockRules) -> &'static str {
    if rules.has_lanes() {
        "has left its row or column, or stands on a wall"
    } else {
        "stands on a wall, or on a door that it may not enter"
    }
}

fn could_be(rules: &BlockRules, piece: usize, found: &Found) -> bool {
    let kind = rules.kind_of(piece);
    let Some(marks) = rules.marks.as_ref().filter(|_| !found.mark.is_empty()) else {
        return kind.shape == found.shape;
    };
    let is_plain_mark = || match marks.pieces.iter().position(|mark| mark == found.mark) {
        Some(namesake) => !rules.kind_of(namesake).is_named,
        None => !is_capital(found.mark),
    };
    kind.shape == found.shape
        && (marks.pieces[piece] == found.mark || (!kind.is_named && is_plain_mark()))
}

pub fn shape_name(shape: &Shape) -> String {
    let names = [
        (BIG, "2x2"),
        (WIDE, "horizontal"),
        (TALL, "vertical"),
        (SINGLE, "single"),
    ];
    names
        .into_iter()
        .find(|&(known, _)| known == shape)
        .map_or(format!("{}-cell", shape.len()), |(_, name)| name.into())
}

//! Sliding blocks of any size and shape. Hua Rong Dao is one case of them.

use super::marks::Marks;
pub use super::terrain::Terrain;
use crate::rules::{Direction, Metric, Move, Position, Positions, Rules, Size};
use crate::search::{Limit, Limits};
use std::borrow::Cow;
use std::ops::Range;

pub const COURSE_SIZE: Size = Size {
    rows: 5,
    columns: 4,
};
/// That of a Rush Hour card.
pub const CARD_SIZE: Size = Size {
    rows: 6,
    columns: 6,
};
/// Where the 2x2's first cell must get to in Hua Rong Dao.
pub const EXIT: u16 = 13;

/// A piece's cells in reading order, as rows down and columns right from the first.
pub type Shape = [(i8, i8)];

pub const BIG: &Shape = &[(0, 0), (0, 1), (1, 0), (1, 1)];
pub const WIDE: &Shape = &[(0, 0), (0, 1)];
pub const TALL: &Shape = &[(0, 0), (1, 0)];
pub const SINGLE: &Shape = &[(0, 0)];
pub const COURSE_SHAPES: [&Shape; 4] = [BIG, WIDE, TALL, SINGLE];

/// The shape of a car or a truck.
pub fn straight(length: usize, is_horizontal: bool) -> Vec<(i8, i8)> {
    let cells = 0..length as i8;
    if is_horizontal {
        cells.map(|right| (0, right)).collect()
    } else {
        cells.map(|down| (down, 0)).collect()
    }
}

pub fn shape_name(shape: &Shape) -> String {
    for (known, name) in COURSE_SHAPES
        .into_iter()
        .zip(["2x2", "horizontal", "vertical", "single"])
    {
        if known == shape {
            return name.into();
        }
    }
    format!("{}-cell", shape.len())
}

/// Pieces that are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub shape: Cow<'static, Shape>,
    pub opens_doors: bool,
    /// Its mark tells it from other pieces of its shape.
    pub is_named: bool,
    /// In Rush Hour, the row or the column that its pieces keep to.
    pub lane: Option<usize>,
    /// Which entries of a position are its pieces.
    pub pieces: Range<usize>,
    /// The first cells, in order, that the goal wants pieces of this kind on.
    pub goals: Vec<u16>,
}

impl Kind {
    /// Plain pieces that the goal does not speak of.
    pub fn new(shape: Cow<'static, Shape>, pieces: Range<usize>) -> Self {
        Kind {
            shape,
            opens_doors: false,
            is_named: false,
            lane: None,
            pieces,
            goals: Vec::new(),
        }
    }

    /// The rows and the columns of the rectangle round its shape, and how far right of that the first cell is.
    pub fn extent(&self) -> (Size, usize) {
        let left = self
            .shape
            .iter()
            .map(|&(_, right)| right)
            .min()
            .unwrap_or(0);
        let right = self
            .shape
            .iter()
            .map(|&(_, right)| right)
            .max()
            .unwrap_or(0);
        let bottom = self.shape[self.shape.len() - 1].0;
        let size = Size {
            rows: bottom as usize + 1,
            columns: (right - left) as usize + 1,
        };
        (size, left.unsigned_abs().into())
    }

    pub fn is_horizontal(&self) -> bool {
        self.shape.iter().all(|&(down, _)| down == 0)
    }
}

#[derive(Clone, Debug)]
pub struct BlockRules {
    pub size: Size,
    /// Empty when the whole board is floor.
    pub terrain: Vec<Terrain>,
    pub kinds: Vec<Kind>,
    /// How the pieces are written, unless that is in a dialect of the course.
    pub marks: Option<Marks>,
    pub metric: Metric,
    /// The side by which the target leaves, if the goal is to get one piece out.
    pub exit_side: Option<Direction>,
}

/// The marks and the exit's side are left out: they change how a puzzle is written, and not how it is solved.
impl PartialEq for BlockRules {
    fn eq(&self, other: &BlockRules) -> bool {
        self.size == other.size
            && self.metric == other.metric
            && self.kinds == other.kinds
            && self.terrain == other.terrain
    }
}

impl BlockRules {
    pub fn in_metric(&self, metric: Metric) -> Self {
        BlockRules {
            metric,
            ..self.clone()
        }
    }
    /// A board without walls that has so many of each of the [`COURSE_SHAPES`], and no goal yet.
    pub fn with_course_pieces(size: Size, counts: [usize; 4]) -> Self {
        let mut kinds: Vec<Kind> = Vec::with_capacity(4);
        for (shape, count) in COURSE_SHAPES
            .into_iter()
            .zip(counts)
            .filter(|&(_, count)| count > 0)
        {
            let first = kinds.last().map_or(0, |kind| kind.pieces.end);
            kinds.push(Kind::new(shape.into(), first..first + count));
        }
        BlockRules {
            size,
            terrain: Vec::new(),
            kinds,
            marks: None,
            metric: Metric::Step,
            exit_side: None,
        }
    }

    /// Hua Rong Dao with the standard ten pieces, of whose five 1x2s `wide` lie horizontally.
    pub fn standard(wide: usize, metric: Metric) -> Self {
        let mut rules = Self::with_course_pieces(COURSE_SIZE, [1, wide, 5 - wide, 4]);
        rules.kinds[0].goals.push(EXIT);
        BlockRules { metric, ..rules }
    }

    /// The same board and goal with only some kinds of piece on it.
    pub fn keeping(&self, keep: impl Fn(&Kind) -> bool) -> Self {
        let mut kinds: Vec<Kind> = self
            .kinds
            .iter()
            .filter(|kind| keep(kind))
            .cloned()
            .collect();
        let mut first = 0;
        for kind in &mut kinds {
            kind.pieces = first..first + kind.pieces.len();
            first = kind.pieces.end;
        }
        BlockRules {
            kinds,
            marks: None,
            terrain: self.terrain.clone(),
            ..*self
        }
    }

    pub fn empty_cells(&self) -> usize {
        let walls = self
            .terrain
            .iter()
            .filter(|&&terrain| terrain == Terrain::Wall)
            .count();
        let covered: usize = self
            .kinds
            .iter()
            .map(|kind| kind.shape.len() * kind.pieces.len())
            .sum();
        self.size.cells() - walls - covered
    }

    pub fn piece_count(&self) -> usize {
        self.kinds.last().map_or(0, |kind| kind.pieces.end)
    }

    pub fn kind_of(&self, piece: usize) -> &Kind {
        &self.kinds[self.kinds.partition_point(|kind| kind.pieces.end <= piece)]
    }

    pub fn terrain(&self, cell: usize) -> Terrain {
        self.terrain.get(cell).copied().unwrap_or(Terrain::Floor)
    }

    /// The cells that a piece covers, given a first cell where it [fits](Self::fits).
    pub fn cells<'a>(&self, kind: &'a Kind, first: usize) -> impl Iterator<Item = usize> + use<'a> {
        let columns = self.size.columns as isize;
        kind.shape.iter().map(move |&(down, right)| {
            first.wrapping_add_signed(down as isize * columns + right as isize)
        })
    }

    /// Whether a piece could stand there if it were alone on the board.
    pub fn fits(&self, kind: &Kind, first: usize) -> bool {
        if kind
            .lane
            .is_some_and(|lane| lane != self.lane_at(kind, first))
        {
            return false;
        }
        let may_enter = |cell: usize| match self.terrain(cell) {
            Terrain::Floor => true,
            Terrain::Door => kind.opens_doors,
            Terrain::Wall => false,
        };
        kind.shape
            .iter()
            .all(|&offset| self.size.offset(first, offset).is_some_and(may_enter))
    }

    /// The row of a horizontal piece, or the column of a vertical one.
    pub fn lane_at(&self, kind: &Kind, first: usize) -> usize {
        let (row, column) = self.size.row_and_column(first);
        if kind.is_horizontal() { row } else { column }
    }

    pub fn has_lanes(&self) -> bool {
        self.kinds.iter().any(|kind| kind.lane.is_some())
    }

    /// The piece on each cell.
    pub fn owners(&self, position: &[u16]) -> Vec<Option<usize>> {
        let mut owners = vec![None; self.size.cells()];
        for kind in &self.kinds {
            for piece in kind.pieces.clone() {
                for cell in self.cells(kind, position[piece].into()) {
                    owners[cell] = Some(piece);
                }
            }
        }
        owners
    }

    /// Where the piece's first cell gets by one step from `first`, if nothing is in the way.
    pub fn step(
        &self,
        owners: &[Option<usize>],
        piece: usize,
        first: usize,
        way: Direction,
    ) -> Option<usize> {
        let kind = self.kind_of(piece);
        self.size.offset(first, way.offset()).filter(|&next| {
            self.fits(kind, next)
                && self
                    .cells(kind, next)
                    .all(|cell| owners[cell].is_none_or(|owner| owner == piece))
        })
    }

    /// Each place that one move takes the piece to, with a shortest route there.
    fn routes(
        &self,
        owners: &[Option<usize>],
        piece: usize,
        first: usize,
    ) -> Vec<(usize, Vec<Direction>)> {
        let mut routes = vec![(first, Vec::new())];
        let mut next = 0;
        let mut is_seen = vec![false; owners.len()];
        is_seen[first] = true;
        while let Some((place, route)) = routes.get(next).cloned() {
            for way in Direction::ALL {
                let longer = [route.as_slice(), &[way]].concat();
                if self.metric.cost(&longer) == 1
                    && let Some(to) = self.step(owners, piece, place, way)
                    && !std::mem::replace(&mut is_seen[to], true)
                {
                    routes.push((to, longer));
                }
            }
            next += 1;
        }
        routes.split_off(1)
    }

    /// The steps of the move from `from` to `to`, if one move does that.
    pub fn route(&self, position: &[u16], from: u16, to: u16) -> Option<Vec<Direction>> {
        let piece = position.iter().position(|&first| first == from)?;
        let owners = self.owners(position);
        if let Some(way) = self.one_step(from, to) {
            return self
                .step(&owners, piece, from.into(), way)
                .map(|_| vec![way]);
        }
        self.routes(&owners, piece, from.into())
            .into_iter()
            .find(|&(place, _)| place == usize::from(to))
            .map(|(_, route)| route)
    }

    /// The steps of a move that is known to be legal.
    pub fn route_taken(&self, position: &[u16], from: u16, to: u16) -> Vec<Direction> {
        match self.one_step(from, to) {
            Some(way) => vec![way],
            None => self.route(position, from, to).expect("a legal move"),
        }
    }

    /// The piece that a legal move slides.
    pub fn piece_moved(&self, position: &[u16], step: Move) -> usize {
        let (from, _) = step.ends().expect("blocks only slide");
        position
            .iter()
            .position(|&first| usize::from(first) == from)
            .expect("a legal move")
    }

    pub fn route_of(&self, position: &[u16], step: Move) -> Vec<Direction> {
        step.ends().map_or(Vec::new(), |(from, to)| {
            self.route_taken(position, from as u16, to as u16)
        })
    }

    fn one_step(&self, from: u16, to: u16) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|way| self.size.offset(from.into(), way.offset()) == Some(to.into()))
    }

    /// The goal position, if the goal says where every piece stands.
    pub fn only_goal(&self) -> Option<Position> {
        let is_whole = self
            .kinds
            .iter()
            .all(|kind| kind.goals.len() == kind.pieces.len());
        is_whole.then(|| {
            self.kinds
                .iter()
                .flat_map(|kind| kind.goals.iter().copied())
                .collect()
        })
    }

    /// The place that the goal names, if it speaks of nothing but the only 2x2.
    pub fn exit(&self) -> Option<u16> {
        let mut wanted = self.kinds.iter().filter(|kind| !kind.goals.is_empty());
        let kind = wanted
            .next()
            .filter(|kind| *kind.shape == *BIG && kind.pieces.len() == 1)?;
        wanted.next().is_none().then(|| kind.goals[0])
    }

    /// Makes the goal Hua Rong Dao's.
    pub fn aim_for_exit(&mut self) -> Result<(), &'static str> {
        let mut bigs = (0..self.piece_count()).filter(|&piece| *self.kind_of(piece).shape == *BIG);
        let (Some(big), None, COURSE_SIZE) = (bigs.next(), bigs.next(), self.size) else {
            return Err(
                "the exit is the goal only of a board 4 wide and 5 tall with one 2x2 piece",
            );
        };
        if !self.fits(self.kind_of(big), EXIT.into()) {
            return Err("the 2x2 piece cannot stand at the exit");
        }
        for kind in &mut self.kinds {
            kind.goals = if kind.pieces.start == big {
                vec![EXIT]
            } else {
                Vec::new()
            };
        }
        self.exit_side = Some(Direction::Down);
        if let Some(marks) = &mut self.marks {
            marks.implies_goal = true;
        }
        Ok(())
    }

    /// Whether the board and its goal are Hua Rong Dao's, so that a file need not show the goal.
    pub fn has_course_goal(&self) -> bool {
        self.size == COURSE_SIZE && self.exit() == Some(EXIT)
    }
}

impl Rules for BlockRules {
    fn family_name(&self) -> &'static str {
        "sliding blocks"
    }

    /// Pieces by their first cell; for each, its destinations in reading order.
    fn moves(&self, position: &[u16]) -> Vec<Move> {
        let owners = self.owners(position);
        let mut slides = Vec::new();
        for (piece, &first) in position.iter().enumerate() {
            let from = usize::from(first);
            slides.extend(
                self.routes(&owners, piece, from)
                    .iter()
                    .map(|&(to, _)| (from, to)),
            );
        }
        slides.sort_unstable();
        slides
            .into_iter()
            .map(|(from, to)| Move::slide(from, to))
            .collect()
    }

    fn is_goal(&self, position: &[u16]) -> bool {
        let is_met = |kind: &Kind| {
            kind.goals
                .iter()
                .all(|goal| position[kind.pieces.clone()].contains(goal))
        };
        self.has_goal() && self.kinds.iter().all(is_met)
    }

    fn has_goal(&self) -> bool {
        self.kinds.iter().any(|kind| !kind.goals.is_empty())
    }

    fn metric(&self) -> Metric {
        self.metric
    }

    fn canonical(&self, position: &[u16]) -> Position {
        let mut position = position.to_vec();
        for kind in &self.kinds {
            position[kind.pieces.clone()].sort_unstable();
        }
        position
    }

    fn goals(&self, most: usize, limits: Limits) -> Result<Option<Positions>, Limit> {
        self.arrangements(true, most, limits)
    }

    fn population(&self, most: usize, limits: Limits) -> Result<Option<Positions>, Limit> {
        self.arrangements(false, most, limits)
    }
}

//! A **layout** says what each line of a text is: a row of some board, or packaging of a named kind. Where a line may be
//! two things, there are two layouts.

use super::cutting::{self, Grids};
use super::lines::{self, Line, Rows};
use super::packaging::brackets::{self, Board};
use super::packaging::order::{self, Hint};
use super::packaging::size_line::SizeLine;
use super::packaging::titles::{self, TITLE_LINES};
use super::packaging::{code, comments, frame, labels};
use super::{Fault, Reading};

#[derive(Clone)]
pub enum Layout<'a> {
    Grids(Box<Grids<'a>>),
    /// The start and any goal, with a line for each peg.
    Pegs(Rows<'a>, Option<Rows<'a>>),
}

/// A layout in which more is set aside than its own form shows to be packaging.
pub struct Loose<'a> {
    pub layout: Reading<'a, Layout<'a>>,
    /// It has a title that nothing marks as one, so the rest must be complete by a count of its own.
    pub needs_count: bool,
    /// It has comments that could be walls, so the rest must be a board that can have none.
    pub needs_no_walls: bool,
    /// Its title is about as wide as the rows, so a fault is likelier to lie there than below.
    pub may_lack_a_row: bool,
}

/// A text, cut into its lines.
pub struct Text<'a> {
    pub source: &'a str,
    pub lines: Vec<Line<'a>>,
    /// The user has said that each line is a peg, whether or not it begins with a bar.
    pub has_pegs: bool,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a str) -> Self {
        Text {
            source,
            lines: lines::all_lines(source),
            has_pegs: false,
        }
    }

    /// Those in which every line that is surely a row is one. Only a size line competes with that.
    pub fn layouts(&self) -> Vec<Reading<'a, Layout<'a>>> {
        self.layouts_of(&self.lines)
    }

    /// If some lines may be rows or comments: the first of them, and the layouts in which they are rows.
    pub fn rival_layouts(&self) -> Option<(&'a str, Vec<Reading<'a, Layout<'a>>>)> {
        if !self.source.contains('#') {
            return None;
        }
        let bare = without_words(&self.lines);
        Some((
            bare.doubtful.first()?,
            self.layouts_of_rows(&bare.lines, &bare.hints),
        ))
    }

    /// Those to try when none of the others gives a puzzle.
    pub fn loose_layouts(&self) -> Vec<Loose<'a>> {
        let mut layouts = Vec::new();
        let without_hashes = comments::strip_all(&self.lines);
        let mut versions = vec![(&self.lines, false)];
        if self.source.contains('#') {
            versions.push((&without_hashes, true));
        }
        for (lines, needs_no_walls) in versions {
            let mut needs_count = false;
            let mut may_lack_a_row = needs_no_walls;
            for first in 0..lines.len().min(TITLE_LINES + 1) {
                if let [.., title] = &lines[..first] {
                    if !titles::could_be_title(title, &lines[first..]) {
                        break;
                    }
                    needs_count = !titles::is_marked(title, &lines[first..]);
                    may_lack_a_row |= needs_count && title.is_about_as_wide_as(&lines[first]);
                } else if !needs_no_walls {
                    continue;
                }
                layouts.extend(
                    self.layouts_of(&lines[first..])
                        .into_iter()
                        .map(|layout| Loose {
                            layout,
                            needs_count,
                            needs_no_walls,
                            may_lack_a_row,
                        }),
                );
            }
        }
        layouts
    }

    fn layouts_of(&self, lines: &[Line<'a>]) -> Vec<Reading<'a, Layout<'a>>> {
        let mut bare = without_words(lines);
        if !bare.doubtful.is_empty() {
            bare.lines = lines::cut_lines(&bare.lines, &|index| {
                let text = bare.lines[index].text;
                if bare.doubtful.contains(&text) {
                    ""
                } else {
                    text
                }
            });
        }
        self.layouts_of_rows(&bare.lines, &bare.hints)
    }

    fn layouts_of_rows(
        &self,
        lines: &[Line<'a>],
        hints: &[Hint<'a>],
    ) -> Vec<Reading<'a, Layout<'a>>> {
        if lines.is_empty() {
            return vec![Err(Fault::at(
                &self.source[..0],
                "the file is empty: there is no board in it",
            ))];
        }
        let mut layouts = vec![self.layout(lines, hints, None)];
        if let [first, rest @ ..] = lines
            && !rest.is_empty()
            // A size may be padded, as in `04`, but `02` above `31` is a row of tiles.
            && !(first.text.starts_with('0') && first.text.len() == rest[0].text.len())
            && let Some(size_line) = SizeLine::of(first.text)
        {
            // The goal may have the same line above it.
            let mut rest = rest.to_vec();
            if let Some(again) = rest[..rest.len() - 1]
                .iter()
                .position(|line| line.text == first.text && line.blanks_before > 0)
            {
                rest[again + 1].blanks_before = rest[again].blanks_before;
                rest.remove(again);
            }
            layouts.push(self.layout(&rest, hints, Some(size_line)));
            // One course counts the cars on a line below the size.
            if rest.len() > 1 && rest[0].text.len() <= 2 && rest[0].text.parse::<u8>().is_ok() {
                layouts.push(self.layout(&rest[1..], hints, Some(size_line)));
            }
        }
        layouts
    }

    fn layout(
        &self,
        lines: &[Line<'a>],
        hints: &[Hint<'a>],
        size_line: Option<SizeLine<'a>>,
    ) -> Reading<'a, Layout<'a>> {
        let mut boards = boards_of(lines)?;
        let place = |board: &Board<'a>| board.rows[0][0];
        Fault::unless_at_most_two(boards.len(), boards.get(2).map(place))?;
        if let [first, second] = &boards[..]
            && order::is_goal_first(hints, place(first), place(second))?
        {
            boards.reverse();
        }
        let mut boards = boards.into_iter();
        let start = boards
            .next()
            .ok_or_else(|| Fault::at(lines[0].text, "there is no board here"))?;
        let goal = boards.next();
        let rows = start.rows.concat();
        if self.has_pegs
            || (rows.iter().all(|row| row.starts_with('|')) && !frame::is_framed(&rows))
        {
            return Ok(Layout::Pegs(rows, goal.map(|goal| goal.rows.concat())));
        }
        let mut grids = cutting::grids(self.source, start, goal, size_line)?;
        if grids.is_flat && size_line.is_none() {
            grids.size_line = hints
                .iter()
                .find_map(|hint| SizeLine::declared_in(hint.text()));
        }
        Ok(Layout::Grids(Box::new(grids)))
    }
}

/// A text's lines without their comments and labels.
struct Bare<'a> {
    /// Unless they are lists, each holds one row.
    lines: Vec<Line<'a>>,
    hints: Vec<Hint<'a>>,
    /// Those of the lines that may also be comments.
    doubtful: Vec<&'a str>,
}

fn without_words<'a>(lines: &[Line<'a>]) -> Bare<'a> {
    if brackets::has_bracket(lines) {
        let (lists, labels) = labels::strip(&code::without_comments(lines));
        let has_size_line = lists
            .first()
            .is_some_and(|line| SizeLine::of(line.text).is_some());
        if brackets::is_one_list(&lists[usize::from(has_size_line)..]) {
            return Bare {
                lines: lists,
                hints: order::hints(lines, &labels),
                doubtful: Vec::new(),
            };
        }
    }
    let mut whole_lines = lines.to_vec();
    if lines.len() > 1 {
        whole_lines = lines::cut_lines(lines, &|index| {
            let text = lines[index].text;
            if text.contains('/') && comments::is_prose(text) {
                ""
            } else {
                text
            }
        });
    }
    let (rows, labels) = labels::strip(&lines::cut_at_slashes(&whole_lines));
    let (rows, doubtful) = comments::strip(&rows);
    Bare {
        lines: rows,
        hints: order::hints(lines, &labels),
        doubtful,
    }
}

fn boards_of<'a>(lines: &[Line<'a>]) -> Reading<'a, Vec<Board<'a>>> {
    if !brackets::is_one_list(lines) {
        Ok(brackets::plain_boards(lines))
    } else if lines.iter().any(|line| line.text.contains("\":")) {
        Err(Fault::unknown_format(lines[0].text))
    } else if brackets::are_paired(lines) {
        brackets::boards(lines)
    } else {
        Ok(brackets::boards_cut_at_brackets(lines))
    }
}

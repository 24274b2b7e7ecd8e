//! Which of two boards is the goal, by the labels and the comments round them.

use super::labels::{Role, in_plain_words, is_usual, role_of};
use crate::text::lines::Line;
use crate::text::{Fault, Reading};

/// Some words that may say what a board is.
#[derive(Clone, Copy)]
pub struct Hint<'a> {
    text: &'a str,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Label,
    /// It fills its line.
    Comment,
    CommentAfterRow,
}

/// What a hint says of its board.
#[derive(Clone, Copy, PartialEq)]
enum Claim {
    Nothing,
    /// It is a label whose words we do not know.
    Unknown,
    /// It has one telling word among others, as `Not solved:` has.
    Likely(Role),
    Sure(Role),
}

/// The labels that were taken off some lines, and those comments of the lines that speak of a start or a goal.
pub fn hints<'a>(lines: &[Line<'a>], labels: &[&'a str]) -> Vec<Hint<'a>> {
    let mut hints = Vec::new();
    for &text in labels {
        hints.push(Hint {
            text,
            source: Source::Label,
        });
    }
    for line in lines {
        let text = line.text.trim_end_matches(['*', '/', ' ', ':']);
        let Some((before, comment)) = ["# ", "// ", "/* "]
            .iter()
            .find_map(|sign| text.rsplit_once(sign))
        else {
            continue;
        };
        let words = in_plain_words(comment);
        let is_telling = |word: &str| ["start", "initial", "goal"].contains(&word);
        let is_label = labels
            .iter()
            .any(|label| label.as_ptr() == comment.as_ptr());
        if words.split(' ').any(is_telling) && !is_label {
            let has_cells = before.contains(|c: char| !" \t[({".contains(c));
            let source = if has_cells {
                Source::CommentAfterRow
            } else {
                Source::Comment
            };
            hints.push(Hint {
                text: comment,
                source,
            });
        }
    }
    hints.sort_by_key(|hint| hint.text.as_ptr());
    hints
}

impl<'a> Hint<'a> {
    pub fn text(&self) -> &'a str {
        self.text
    }

    fn claim(&self) -> Claim {
        match role_of(self.text) {
            Some(role) if is_usual(self.text.trim_end_matches([':', ' '])) => Claim::Sure(role),
            Some(role) => Claim::Likely(role),
            None if self.source == Source::Label => Claim::Unknown,
            None => Claim::Nothing,
        }
    }

    /// Such as `# the goal is to get X out`.
    fn is_passing_remark(&self) -> bool {
        self.source != Source::Label && !matches!(self.claim(), Claim::Sure(_))
    }
}

/// Of the hints in one gap: the last that is sure, or else the last label, or else the last.
fn clearest<'a>(hints: &[Hint<'a>]) -> Option<Hint<'a>> {
    let clearness = |hint: &&Hint| {
        (
            matches!(hint.claim(), Claim::Sure(_)),
            hint.source == Source::Label,
        )
    };
    hints.iter().max_by_key(clearness).copied()
}

fn claim_of(hint: Option<Hint>) -> Claim {
    hint.map_or(Claim::Nothing, |hint| hint.claim())
}

/// The hint of each board. They stand before the boards' first cells, unless the last one follows both.
fn hints_of_boards<'a>(hints: &[Hint<'a>], first: &str, second: &str) -> [Option<Hint<'a>>; 2] {
    let count_before =
        |board: &str| hints.partition_point(|hint| hint.text.as_ptr() < board.as_ptr());
    let before = clearest(&hints[..count_before(first)]);
    let between = clearest(&hints[count_before(first)..count_before(second)]);
    let after = clearest(&hints[count_before(second)..]);
    let follow_their_boards = matches!(claim_of(after), Claim::Sure(_))
        && !matches!(claim_of(before), Claim::Sure(_))
        && claim_of(between) != claim_of(after);
    let mut pair = if follow_their_boards {
        [between, after]
    } else {
        [before, between]
    };
    // One remark alone may be about the puzzle as a whole.
    let is_remark = |hint: &Option<Hint>| hint.is_some_and(|hint| hint.is_passing_remark());
    if !pair.iter().all(is_remark) {
        for hint in &mut pair {
            hint.take_if(|hint| hint.is_passing_remark());
        }
    }
    pair
}

/// Each board is given by its first cell.
pub fn is_goal_first<'a>(hints: &[Hint<'a>], first: &str, second: &str) -> Reading<'a, bool> {
    use Claim::{Likely, Nothing, Sure, Unknown};
    use Role::{Goal, Start};
    let [of_first, of_second] = hints_of_boards(hints, first, second);
    let is_after_row_of_first =
        |hint: Hint| hint.source == Source::CommentAfterRow && hint.text.as_ptr() < second.as_ptr();
    let is_goal_first = match (claim_of(of_first), claim_of(of_second)) {
        (Sure(one), Sure(other)) if one == other => None,
        (Sure(role), _) => Some(role == Goal),
        (_, Sure(Goal)) if of_second.is_some_and(is_after_row_of_first) => None,
        (_, Sure(Start)) if of_second.is_some_and(is_after_row_of_first) => Some(false),
        (_, Sure(role)) => Some(role == Start),
        (Likely(Goal), Likely(Start)) => Some(true),
        (Likely(Goal), _) | (_, Likely(Start)) | (Nothing | Unknown, Unknown) => None,
        (Nothing | Unknown | Likely(Start), _) => Some(false),
    };
    is_goal_first.ok_or_else(|| {
        let place = of_second.or(of_first).map_or("", |hint| hint.text);
        Fault::ambiguity(place, "the labels do not tell which board is the goal")
            .hint("write Start: and Goal: above them")
    })
}

//! What comes with a list that is pasted from a program: its comments, and the assignment that holds it.

use super::brackets::{CLOSING, OPENING};
use super::labels;
use crate::text::lines::{Line, cut_lines};
use crate::text::offset;

/// The name of the start in the instance files of one course.
const INSTANCE_NAME: &str = "CREATE_INITIAL_STATE";

/// Takes off the comments of Python and of C. Of a line such as `// goal`, the label stays.
pub fn without_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    cut_lines(lines, &|index| {
        let text = lines[index].text;
        let words = text.trim_matches(['#', '/', '*', ' ', ':']);
        if labels::is_usual(words) {
            return words;
        }
        let mut signs = text.match_indices(['#', '/']);
        let comment = signs.find(|&(at, _)| begins_comment(&text[..at], &text[at..]));
        comment.map_or(text, |(at, _)| &text[..at])
    })
}

fn begins_comment(before: &str, rest: &str) -> bool {
    if let Some(after) = rest.strip_prefix("//") {
        // On one line, `//` also stands between two boards.
        return before.is_empty() || !after.trim_start().starts_with(OPENING);
    }
    if let Some(after) = rest.strip_prefix('#') {
        let is_quoted = !before.matches(['"', '\'']).count().is_multiple_of(2);
        let is_in_a_row = before.rfind(OPENING) > before.rfind(CLOSING) && after.contains(CLOSING);
        return !is_quoted && !is_in_a_row && !after.starts_with(',');
    }
    rest.starts_with("/*") && rest.ends_with("*/")
}

/// Cuts a line such as `int start[3][3] = {` or `goal = np.array([` into what is declared and its value.
pub fn assignment(line: &str) -> Option<(&str, &str)> {
    let is_of_name = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let (declared, value) = line.split_once('=')?;
    let value = value.trim_start().trim_start_matches(is_of_name);
    let is_declaration = declared.starts_with(char::is_alphabetic)
        && declared
            .chars()
            .all(|c| is_of_name(c) || " []<>:,;*".contains(c));
    let ends_here = line.ends_with(" =") && declared.split(' ').any(|word| word.len() > 2);
    (is_declaration && (value.starts_with(OPENING) || ends_here)).then_some((declared, value))
}

/// The list after `CREATE_INITIAL_STATE = lambda:`, if the text is such a file. As in Python, the last one counts.
pub fn instance<'a>(source: &'a str, lines: &[Line<'a>]) -> Option<&'a str> {
    let is_assignment = |line: &Line| {
        let rest = line.text.strip_prefix(INSTANCE_NAME);
        rest.is_some_and(|rest| rest.trim_start().starts_with('='))
    };
    let first = lines.iter().rposition(is_assignment)?;
    let text = lines[first].text;
    let list = text.find(OPENING).map_or(text, |at| &text[at..]);
    let mut depth = 0;
    let mut last = text;
    for line in without_comments(&lines[first..]) {
        last = line.text;
        depth += last.matches(OPENING).count() as isize - last.matches(CLOSING).count() as isize;
        if depth <= 0 {
            break;
        }
    }
    source.get(offset(source, list)..offset(source, last) + last.len())
}

//! From text to its lines, without comments, and from lines to boards of rows.

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Trimmed, and never empty.
    pub text: &'a str,
    pub blanks_before: usize,
}

/// The rows of one board.
pub type Rows<'a> = Vec<&'a str>;

/// A comment is `#`, a space, then text. Any other `#` may be a wall. Markdown's fences are skipped.
pub fn lines(source: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut blanks_before = 0;
    for line in source.split('\n').map(str::trim).filter(|line| !line.starts_with("```")) {
        let is_space = |c: char| c == ' ' || c == '\t';
        let starts_comment = |&(at, _): &(usize, &str)| {
            (at == 0 || line[..at].ends_with(is_space)) && line[at + 1..].starts_with(is_space)
        };
        let text = line.match_indices('#').find(starts_comment).map_or(line, |(at, _)| line[..at].trim_end());
        // A spreadsheet saves an empty row as its separators alone.
        if text.bytes().any(|byte| !b",; \t".contains(&byte)) {
            lines.push(Line { text, blanks_before: std::mem::take(&mut blanks_before) });
        } else if text.len() == line.len() {
            blanks_before += 1;
        }
    }
    lines
}

/// For dialects without walls, where a `#` needs no space after it to start a comment. One that is
/// followed mostly by cells is left in, to be refused: it may be a slip in a row, or a spreadsheet's error.
pub fn without_hashes<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let is_words = |tail: &str| {
        tail.len() < 4
            || 2 * tail.matches(|c: char| c.is_ascii_digit() || "<>^.,;".contains(c)).count() < tail.len()
    };
    cut_at_hashes(lines, is_words)
}

pub fn without_python_comments<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    cut_at_hashes(lines, |_| true)
}

fn cut_at_hashes<'a>(lines: &[Line<'a>], is_comment: fn(&str) -> bool) -> Vec<Line<'a>> {
    let mut blanks_before = 0;
    let uncommented = |line: &Line<'a>| {
        blanks_before += line.blanks_before;
        let comment = line.text.split_once('#').filter(|(_, tail)| is_comment(tail));
        let text = comment.map_or(line.text, |(text, _)| text.trim_end());
        (!text.is_empty()).then(|| Line { text, blanks_before: std::mem::take(&mut blanks_before) })
    };
    lines.iter().filter_map(uncommented).collect()
}

/// Rows end at a line's end or at `/`; boards end at an empty line or at `//`.
pub fn boards<'a>(lines: &[Line<'a>]) -> Vec<Rows<'a>> {
    // In a double-spaced file, one empty line is only the line spacing.
    let spacing = match lines {
        [_, rest @ ..] if rest.len() > 1 && !lines[0].text.contains('/') => {
            rest.iter().map(|line| line.blanks_before).min()
        }
        _ => None,
    };
    let mut boards: Vec<Rows> = Vec::new();
    for line in lines {
        for (index, part) in line.text.split("//").enumerate() {
            if boards.is_empty() || index > 0 || line.blanks_before > spacing.unwrap_or(0) {
                boards.push(Vec::with_capacity(5));
            }
            let last = boards.len() - 1;
            boards[last].extend(part.split('/').map(str::trim).filter(|row| !row.is_empty()));
        }
    }
    boards.retain(|rows| !rows.is_empty());
    boards
}

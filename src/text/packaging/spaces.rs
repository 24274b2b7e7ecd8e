//! Empty cells that are written as spaces. They become dots before anything else is read, since every later stage
//! takes a space for what stands between cells.

use super::frame::{BARS, is_border};
use super::labels::label_of;
use crate::text::lines::Line;

/// For `--empty " "`. A row that is too short has lost its last spaces to an editor.
pub fn fill_spaces(source: &str) -> String {
    let separator = if source.trim_end().contains('\n') {
        "\n"
    } else {
        "/"
    };
    let rows: Vec<&str> = source.trim_end_matches('\n').split(separator).collect();
    let is_packaging = |row: &str| {
        let text = row.trim();
        let line = Line {
            text,
            blanks_before: 0,
        };
        let is_comment = text.starts_with("# ") && !text.ends_with('#') && has_word(text);
        row.is_empty() || is_comment || is_border(text) || label_of(&line, None).is_some()
    };
    let mut filled: Vec<String> = Vec::new();
    for block in rows.chunk_by(|one, next| is_packaging(one) == is_packaging(next)) {
        if is_packaging(block[0]) {
            filled.extend(block.iter().map(|row| row.to_string()));
        } else {
            filled.extend(fill_board(block));
        }
    }
    filled.join(separator)
}

fn has_word(row: &str) -> bool {
    row.split(' ')
        .any(|word| word.len() > 2 && word.chars().skip(1).all(|c| c.is_lowercase() || c == ':'))
}

fn fill_board(rows: &[&str]) -> Vec<String> {
    if let Some(delimiter) = [',', ';', '\t']
        .into_iter()
        .find(|&delimiter| rows[0].contains(delimiter))
    {
        let fill = |row: &&str| {
            let fields: Vec<&str> = row
                .split(delimiter)
                .map(|field| if field.trim().is_empty() { "." } else { field })
                .collect();
            fields.join(&delimiter.to_string())
        };
        return rows.iter().map(fill).collect();
    }
    let mut rows: Vec<Vec<char>> = rows.iter().map(|row| row.chars().collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    for row in &mut rows {
        row.resize(width, ' ');
    }
    // The columns of a frame are left as they are, since a space there is its gap.
    let is_frame = |column: usize| rows.iter().any(|row| BARS.contains(&row[column]));
    let is_used = |column: usize| !is_frame(column) && rows.iter().any(|row| row[column] != ' ');
    let columns: Vec<usize> = (0..width).collect();
    let mut fields: Vec<&[usize]> = columns
        .chunk_by(|&one, &next| is_used(one) == is_used(next))
        .filter(|field| is_used(field[0]))
        .collect();
    let is_blank = |row: &[char], field: &[usize]| field.iter().all(|&column| row[column] == ' ');
    let are_numbers = rows
        .iter()
        .flatten()
        .all(|&c| c.is_ascii_digit() || c == ' ' || BARS.contains(&c));
    let is_spaced_out = fields.len() > 1
        && (are_numbers || fields.iter().all(|field| field.len() == 1))
        && rows
            .iter()
            .any(|row| fields.iter().any(|field| is_blank(row, field)));
    if !is_spaced_out {
        fields = columns
            .chunks(1)
            .filter(|field| !is_frame(field[0]))
            .collect();
    }
    for row in &mut rows {
        for field in &fields {
            if is_blank(row, field) {
                row[field[0]] = '.';
            }
        }
    }
    rows.into_iter().map(String::from_iter).collect()
}

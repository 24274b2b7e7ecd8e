//! Keeping other people's words plain text in Markdown.

use crate::text::printable;

/// Signs that can begin a link, a tag, an entity, emphasis, code, a formula or a table, or end a heading.
const MARKUP: &str = "\\`*[]<>&|~$#@";

/// A line with a backslash before each sign that would be markup where it stands. Reports are often read as they
/// are, so no other sign gets one.
pub fn escaped(text: &str) -> String {
    // A line that is set in would be code, in which the backslashes show.
    let text = printable(text.trim());
    let mut escaped = String::new();
    for (index, sign) in text.char_indices() {
        let before = &text[..index];
        let after = &text[index + sign.len_utf8()..];
        if is_markup(before, sign, after) {
            escaped.push('\\');
        }
        escaped.push(sign);
    }
    escaped
}

fn is_markup(before: &str, sign: char, after: &str) -> bool {
    let is_within_word =
        before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
    let numbers_a_list = before.chars().all(|c| c.is_ascii_digit()) && after.starts_with(' ');
    match sign {
        '_' => !is_within_word,
        '-' | '+' | '=' => before.is_empty(),
        ')' => numbers_a_list,
        // An address would become a link.
        '.' => numbers_a_list || before.to_ascii_lowercase().ends_with("www"),
        ':' => after.starts_with("//"),
        _ => MARKUP.contains(sign),
    }
}

#[test]
fn only_what_would_be_markup_is_escaped() {
    for (text, expected) in [
        (
            "my_hrd (2).py: +5, isn't it?",
            "my_hrd (2).py: +5, isn't it?",
        ),
        ("    _a_ *b* `c`", r"\_a\_ \*b\* \`c\`"),
        ("![x](http://y) <b>&lt;", r"!\[x\](http\://y) \<b\>\&lt;"),
        ("- www.a.org", r"\- www\.a.org"),
        ("1. a\n# b", r"1\. a\\n\# b"),
    ] {
        assert_eq!(escaped(text), expected);
    }
}

//! The names that sites and browsers give to a file that is uploaded or saved again.

use std::path::{Path, PathBuf};

/// For `hrd-1.py`, `hrd (2).py`, `hrd (1)-1.py` or `hrd-UUID.py`, each name that it may have had. The nearest is first.
pub fn earlier_names(path: &Path) -> Vec<PathBuf> {
    let mut names = Vec::new();
    let Some(mut stem) = path.file_stem().and_then(|stem| stem.to_str()) else {
        return names;
    };
    while let Some(shorter) = without_suffix(stem).filter(|shorter| !shorter.is_empty()) {
        stem = shorter;
        let mut name = std::ffi::OsString::from(stem);
        if let Some(extension) = path.extension() {
            name.push(".");
            name.push(extension);
        }
        names.push(path.with_file_name(name));
    }
    names
}

fn without_suffix(stem: &str) -> Option<&str> {
    if let Some(shorter) = without_uuid(stem) {
        return Some(shorter);
    }
    let (shorter, number) = match stem.strip_suffix(')') {
        Some(rest) => rest.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    let is_number = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| shorter.trim_end_matches([' ', '+']))
}

fn without_uuid(stem: &str) -> Option<&str> {
    const FORM: &str = "-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    let (shorter, uuid) = stem.split_at_checked(stem.len().checked_sub(FORM.len())?)?;
    let fits = |(byte, form): (u8, u8)| match form {
        b'-' => byte == b'-',
        _ => byte.is_ascii_hexdigit(),
    };
    uuid.bytes().zip(FORM.bytes()).all(fits).then_some(shorter)
}

#[test]
fn only_what_sites_and_browsers_add_is_taken_off() {
    for (name, earlier) in [
        ("A1/hrd-1.py", vec!["A1/hrd.py"]),
        ("hrd(2).py", vec!["hrd.py"]),
        ("hrd (1)-1.py", vec!["hrd (1).py", "hrd.py"]),
        (
            "a.b-3f2504e0-4f89-11d3-9a0c-030512345678.py",
            vec!["a.b.py"],
        ),
        ("hrd+(1).py", vec!["hrd.py"]),
        ("hrd-old.py", vec![]),
        ("(1).py", vec![]),
    ] {
        let expected: Vec<PathBuf> = earlier.into_iter().map(PathBuf::from).collect();
        assert_eq!(earlier_names(name.as_ref()), expected);
    }
}

//! How each site names the files of a download.

use super::manifest::Site;

/// Whose file an entry of a download is, and what the student called it.
#[derive(Debug, PartialEq)]
pub struct Owned {
    pub key: String,
    pub name: String,
    pub is_late: bool,
    /// In the student's folder, with `/` between its parts.
    pub path: String,
}

impl Site {
    /// `None` if the path does not fit the site's naming.
    pub fn owner_of(self, path: &str) -> Option<Owned> {
        match self {
            Site::Markus => markus(path),
            Site::Canvas => canvas(path),
            Site::Moodle => moodle(path),
        }
    }

    pub fn example_path(self) -> &'static str {
        match self {
            Site::Markus => "GROUP/hrd.py",
            Site::Canvas => "lastfirst_USERID_FILEID_hrd.py",
            Site::Moodle => "Full Name_ID_assignsubmission_file/hrd.py",
        }
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn markus(path: &str) -> Option<Owned> {
    let (group, path) = path.split_once('/')?;
    Some(Owned {
        key: group.into(),
        name: group.into(),
        is_late: false,
        path: path.into(),
    })
}

/// `NAME_[LATE_]USERID_FILEID_FILE`, or `[LATE_]anon_ID_FILEID_FILE`. A typed answer has no FILEID.
///
/// NAME may hold underscores, and may even end in a number, but Canvas sees to it that it holds no number between
/// two underscores.
fn canvas(path: &str) -> Option<Owned> {
    const TYPED_ANSWERS: [&str; 2] = ["text.html", "link.html"];
    if path.contains('/') {
        return None;
    }
    let parts: Vec<&str> = path.split('_').collect();
    let file_after = |key: usize| match &parts[key + 1..] {
        [typed] if TYPED_ANSWERS.contains(typed) => Some(typed.to_string()),
        [file_id, file @ ..] if is_number(file_id) && !file.is_empty() => Some(file.join("_")),
        _ => None,
    };
    let anonymous_key = match parts[..] {
        ["anon", _, _, ..] => Some(1),
        ["LATE", "anon", _, _, ..] => Some(2),
        _ => None,
    };
    if let Some(key) = anonymous_key
        && let Some(path) = file_after(key)
    {
        return Some(Owned {
            key: parts[key].into(),
            name: String::new(),
            is_late: key == 2,
            path,
        });
    }
    let key = (1..parts.len()).find(|&key| is_number(parts[key]) && file_after(key).is_some())?;
    // A name is always in lower case.
    let is_late = key > 1 && parts[key - 1] == "LATE";
    let name = parts[..key - usize::from(is_late)].join("_");
    Some(Owned {
        key: parts[key].into(),
        name,
        is_late,
        path: file_after(key)?,
    })
}

/// `NAME_ID_assignsubmission_PLUGIN[_]/FILE`, or `NAME_ID_assignsubmission_PLUGIN_FILE`. Files of any plugin but
/// `file` go in a subfolder, so that they cannot take the place of an uploaded one.
fn moodle(path: &str) -> Option<Owned> {
    let (student, rest) = path.split_once("_assignsubmission_")?;
    let (name, key) = student.rsplit_once('_')?;
    let (plugin, file) = rest.split_once(['_', '/'])?;
    let file = file.trim_start_matches('/');
    if !is_number(key) || student.contains('/') || file.is_empty() {
        return None;
    }
    let path = if plugin == "file" {
        file.into()
    } else {
        format!("{plugin}/{file}")
    };
    Some(Owned {
        key: key.into(),
        name: name.into(),
        is_late: false,
        path,
    })
}

#[test]
fn each_sites_names_give_the_key_and_the_students_own_name_for_the_file() {
    for (site, path, expected) in [
        (
            Site::Markus,
            "group_0001/A1/hrd.py",
            Some(("group_0001", false, "A1/hrd.py")),
        ),
        (Site::Markus, "hrd.py", None),
        (
            Site::Canvas,
            "liwei_12_345_hrd.py",
            Some(("12", false, "hrd.py")),
        ),
        (
            Site::Canvas,
            "de_la_cruz_LATE_12_345_a_1_2_b.py",
            Some(("12", true, "a_1_2_b.py")),
        ),
        (
            Site::Canvas,
            "team_7_LATE_12_345_hrd.py",
            Some(("12", true, "hrd.py")),
        ),
        (
            Site::Canvas,
            "late_12_345_hrd.py",
            Some(("12", false, "hrd.py")),
        ),
        (
            Site::Canvas,
            "李伟_12_text.html",
            Some(("12", false, "text.html")),
        ),
        (
            Site::Canvas,
            "LATE_anon_aB3xZ_345_hrd.py",
            Some(("aB3xZ", true, "hrd.py")),
        ),
        (Site::Canvas, "liwei_12_hrd.py", None),
        (
            Site::Moodle,
            "Li Wei_17_assignsubmission_file/src/hrd.py",
            Some(("17", false, "src/hrd.py")),
        ),
        (
            Site::Moodle,
            "Li Wei_17_assignsubmission_file_/hrd.py",
            Some(("17", false, "hrd.py")),
        ),
        (
            Site::Moodle,
            "Li Wei_17_assignsubmission_file_my_hrd.py",
            Some(("17", false, "my_hrd.py")),
        ),
        (
            Site::Moodle,
            "Li Wei_17_assignsubmission_onlinetext/a.html",
            Some(("17", false, "onlinetext/a.html")),
        ),
        (Site::Moodle, "Li Wei/hrd.py", None),
    ] {
        let owned = site.owner_of(path);
        let found = owned
            .as_ref()
            .map(|owned| (owned.key.as_str(), owned.is_late, owned.path.as_str()));
        assert_eq!(found, expected, "{path}");
    }
}

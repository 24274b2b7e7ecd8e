//! Moodle's names: `NAME_ID_assignsubmission_PLUGIN[_]/FILE`, or `NAME_ID_assignsubmission_PLUGIN_FILE`.
//!
//! For work in groups, NAME and ID are the group's. Nothing in the names shows that, but the site's sheet does.

use super::{Owned, is_number};

/// Files of any plugin but `file` go in a subfolder, so that they cannot take the place of an uploaded one.
pub fn owner(path: &str) -> Option<Owned> {
    let (owner, rest) = path.split_once("_assignsubmission_")?;
    let (name, key) = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => (name, id),
        Some(_) => return None,
        // The default group, of those who are in no other, has no number.
        None => (owner, owner),
    };
    let (plugin, file) = rest.split_once(['_', '/'])?;
    let file = file.trim_start_matches('/');
    if owner.contains('/') || file.is_empty() {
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
        path,
        ..Owned::default()
    })
}

#[test]
fn a_name_gives_the_key_and_the_students_own_name_for_the_file() {
    for (path, expected) in [
        (
            "Li Wei_17_assignsubmission_file/src/hrd.py",
            Some(("17", "src/hrd.py")),
        ),
        (
            "Li Wei_17_assignsubmission_file_/hrd.py",
            Some(("17", "hrd.py")),
        ),
        (
            "Li Wei_17_assignsubmission_file_my_hrd.py",
            Some(("17", "my_hrd.py")),
        ),
        (
            "Li Wei_17_assignsubmission_onlinetext/a.html",
            Some(("17", "onlinetext/a.html")),
        ),
        (
            "Default group_assignsubmission_file/hrd.py",
            Some(("Default group", "hrd.py")),
        ),
        ("Li Wei/hrd.py", None),
    ] {
        let owned = owner(path);
        let found = owned.as_ref().map(|owned| (&*owned.key, &*owned.path));
        assert_eq!(found, expected, "{path}");
    }
}

//! Paths as the store holds them: relative to itself.

use crate::system::files::{text_of, whole_path};
use serde::{Deserialize, Serialize};
use std::path::{Component, Path, PathBuf};

/// Stored as text where they are text.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Bytes {
    Text(String),
    Other(Vec<u8>),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Place(Bytes);

/// The folder that places are relative to: the store's, or the present one if nothing is stored.
pub struct Home(PathBuf);

impl Bytes {
    pub fn new(bytes: Vec<u8>) -> Bytes {
        String::from_utf8(bytes).map_or_else(|error| Bytes::Other(error.into_bytes()), Bytes::Text)
    }

    pub fn as_slice(&self) -> &[u8] {
        match self {
            Bytes::Text(text) => text.as_bytes(),
            Bytes::Other(bytes) => bytes,
        }
    }

    #[cfg(unix)]
    pub fn to_path(&self) -> PathBuf {
        use std::os::unix::ffi::OsStrExt;
        std::ffi::OsStr::from_bytes(self.as_slice()).into()
    }

    #[cfg(not(unix))]
    pub fn to_path(&self) -> PathBuf {
        String::from_utf8_lossy(self.as_slice()).into_owned().into()
    }
}

impl Place {
    /// A path that stays as it is when the store moves.
    pub fn fixed(path: &Path) -> Place {
        Place(Bytes::new(path.as_os_str().as_encoded_bytes().to_vec()))
    }

    pub fn text(&self) -> String {
        text_of(self.0.as_slice())
    }
}

impl Home {
    pub fn new(store: Option<&Path>) -> Home {
        Home(whole_path(store.unwrap_or(Path::new("."))))
    }

    pub fn place(&self, path: &Path) -> Place {
        let whole = whole_path(path);
        let shared = whole
            .components()
            .zip(self.0.components())
            .take_while(|(one, other)| one == other)
            .count();
        // What shares no folder with the store, such as a folder on another drive, does not move with it.
        if !whole
            .components()
            .take(shared)
            .any(|part| matches!(part, Component::Normal(_)))
        {
            return Place::fixed(&whole);
        }
        let upwards = self
            .0
            .components()
            .skip(shared)
            .map(|_| Component::ParentDir);
        let parts: Vec<&[u8]> = upwards
            .chain(whole.components().skip(shared))
            .map(|part| part.as_os_str().as_encoded_bytes())
            .collect();
        // Every system reads `/`, so the store can move between systems too.
        Place(Bytes::new(parts.join(&b'/')))
    }

    pub fn path(&self, place: &Place) -> PathBuf {
        whole_path(&self.0.join(place.0.to_path()))
    }
}

//! The files of a zip or of a folder, read in the same way.

use crate::system::files::text_of;
use crate::system::private::is_executable;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

pub enum Archive {
    Zip(ZipArchive<BufReader<File>>),
    /// The whole path of each entry.
    Folder(Vec<PathBuf>),
}

/// A file or a link. Folders are not listed, since they are known by the files in them.
pub struct Entry {
    index: usize,
    /// As the archive has it, but with `/` between its parts. It may lead anywhere.
    pub path: String,
    pub is_link: bool,
    pub is_executable: bool,
}

impl Archive {
    pub fn of_zip(file: File, most_entries: usize) -> Result<(Archive, Vec<Entry>)> {
        let mut zip = ZipArchive::new(BufReader::new(file))?;
        ensure!(
            zip.len() <= most_entries,
            "it holds over {most_entries} files"
        );
        let mut entries = Vec::new();
        for index in 0..zip.len() {
            let file = zip.by_index_raw(index)?;
            // Sites write names in UTF-8, and do not always say so. Old Windows tools write backslashes.
            let path = text_of(file.name_raw()).replace('\\', "/");
            if !path.ends_with('/') {
                let is_executable = file.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
                entries.push(Entry {
                    index,
                    path,
                    is_link: file.is_symlink(),
                    is_executable,
                });
            }
        }
        Ok((Archive::Zip(zip), entries))
    }

    pub fn of_folder(folder: &Path, most_entries: usize) -> Result<(Archive, Vec<Entry>)> {
        let mut files = Vec::new();
        let mut entries = Vec::new();
        let mut pending = vec![(folder.to_owned(), String::new())];
        while let Some((inner, prefix)) = pending.pop() {
            for entry in fs::read_dir(&inner).with_context(|| inner.display().to_string())? {
                let entry = entry?;
                let path = format!("{prefix}{}", text_of(entry.file_name().as_encoded_bytes()));
                let metadata = entry.metadata()?;
                if metadata.is_dir() {
                    pending.push((entry.path(), path + "/"));
                    continue;
                }
                ensure!(
                    files.len() < most_entries,
                    "it holds over {most_entries} files"
                );
                entries.push(Entry {
                    index: files.len(),
                    path,
                    is_link: !metadata.is_file(),
                    is_executable: cfg!(unix) && is_executable(&metadata),
                });
                files.push(entry.path());
            }
        }
        entries.sort_by(|one, other| one.path.cmp(&other.path));
        Ok((Archive::Folder(files), entries))
    }

    pub fn open(&mut self, entry: &Entry) -> io::Result<Box<dyn Read + '_>> {
        match self {
            Archive::Zip(zip) => Ok(Box::new(zip.by_index(entry.index)?)),
            Archive::Folder(files) => Ok(Box::new(File::open(&files[entry.index])?)),
        }
    }
}

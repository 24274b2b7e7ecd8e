//! Giving a file new contents where it cannot be replaced, as in a read-only folder.
//!
//! Any holes in the file are filled first, and then the part that makes it longer is written. So a full disk shows
//! before any old byte is changed, unless the file system puts every write in a new place.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// What is needed of a file. The tests have one on a disk that is nearly full.
trait Resizable: Write + Seek {
    fn set_len(&mut self, bytes: u64) -> io::Result<()>;

    /// Some file systems tell of a lack of room only now.
    fn sync(&mut self) -> io::Result<()>;
}

impl Resizable for File {
    fn set_len(&mut self, bytes: u64) -> io::Result<()> {
        File::set_len(self, bytes)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

pub fn overwrite(path: &Path, draft: &mut File) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    // Filling the holes takes the file's own bytes, so those of a file that we may not read are left.
    if let Ok(old) = File::open(path) {
        fill_holes(old.take(draft.metadata()?.len()), &mut file)?;
    }
    copy_over(&mut file, draft)
}

/// A sparse file takes room only where it has been written. Writing its own bytes over it takes the rest.
fn fill_holes(mut old: impl Read, file: &mut File) -> io::Result<()> {
    // `io::copy` would leave the work to the system, which may keep the holes.
    let mut block = vec![0; 1 << 16];
    loop {
        let len = old.read(&mut block)?;
        if len == 0 {
            return file.sync();
        }
        file.write_all(&block[..len])?;
    }
}

fn copy_over(file: &mut impl Resizable, draft: &mut (impl Read + Seek)) -> io::Result<()> {
    let old_bytes = file.seek(SeekFrom::End(0))?;
    let new_bytes = draft.seek(SeekFrom::End(0))?;
    if new_bytes > old_bytes {
        draft.seek(SeekFrom::Start(old_bytes))?;
        let lengthened = io::copy(draft, file).and_then(|_| file.sync());
        if lengthened.is_err() {
            file.set_len(old_bytes)?;
            return lengthened;
        }
    }
    draft.rewind()?;
    file.rewind()?;
    io::copy(&mut draft.take(old_bytes), file)?;
    file.set_len(new_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Cursor;

    const ROOM: u64 = 10;

    struct OnSmallDisk(Cursor<Vec<u8>>);

    impl Write for OnSmallDisk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let room = (ROOM - self.0.position()) as usize;
            if room == 0 {
                return Err(io::ErrorKind::StorageFull.into());
            }
            self.0.write(&bytes[..bytes.len().min(room)])
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Seek for OnSmallDisk {
        fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
            self.0.seek(place)
        }
    }

    impl Resizable for OnSmallDisk {
        fn set_len(&mut self, bytes: u64) -> io::Result<()> {
            self.0.get_mut().truncate(bytes as usize);
            Ok(())
        }

        fn sync(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_file_gets_the_new_text_if_there_is_room_and_otherwise_keeps_the_old() {
        let cases = [
            ("", true, ""),
            ("new", true, "new"),
            ("new, whole", true, "new, whole"),
            ("new, too long", false, "precious"),
        ];
        for (new, is_written, expected) in cases {
            let mut file = OnSmallDisk(Cursor::new("precious".into()));
            let written = copy_over(&mut file, &mut Cursor::new(new));
            assert_eq!(written.is_ok(), is_written);
            assert_eq!(file.0.get_ref(), expected.as_bytes());
        }
    }
}

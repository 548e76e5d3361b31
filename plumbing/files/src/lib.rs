//! Replaces a file whole. A reader sees the old content or the new, and a failure or a kill leaves the old.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let page = folder.path().join("site/index.html");
//! parlour_files::replace(&page, "<p>Hello")?;
//! assert_eq!(std::fs::read_to_string(page)?, "<p>Hello");
//! # Ok::<(), std::io::Error>(())
//! ```

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// Replaces the content of `path`, and makes its folder if need be. It keeps the permissions that it had.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Draft::new(path)?.finish_with(bytes.as_ref())
}

/// As [`replace`], for a file that only its owner may read.
pub fn replace_private(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Draft::open(path, true)?.finish_with(bytes.as_ref())
}

/// The next content of a file. On Linux it has no name until it is finished, so a kill leaves nothing behind.
pub struct Draft(Target);

enum Target {
    File(AtomicWriteFile),
    /// A pipe or a device, which is written to and never replaced.
    Stream(File),
}

impl Draft {
    /// Starts the file at `path`, or the one that a link there leads to.
    pub fn new(path: &Path) -> io::Result<Self> {
        Self::open(path, false)
    }

    #[cfg_attr(not(unix), allow(unused, reason = "only Unix has modes"))]
    fn open(path: &Path, is_private: bool) -> io::Result<Self> {
        if path.metadata().is_ok_and(|old| !old.is_file()) {
            return File::create(path).map(|stream| Self(Target::Stream(stream)));
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut options = AtomicWriteFile::options();
        #[cfg(unix)]
        if is_private {
            atomic_write_file::unix::OpenOptionsExt::preserve_mode(&mut options, false);
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        options.open(path).map(|draft| Self(Target::File(draft)))
    }

    /// Where to write.
    pub fn file(&self) -> &File {
        match &self.0 {
            Target::File(draft) => draft.as_file(),
            Target::Stream(stream) => stream,
        }
    }

    /// Syncs it to the disk, and puts it in the old file's place.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Target::File(draft) => draft.commit(),
            Target::Stream(_) => Ok(()),
        }
    }

    fn finish_with(self, bytes: &[u8]) -> io::Result<()> {
        self.file().write_all(bytes)?;
        self.finish()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("site/page.html"), folder.path().join("link.html"));
        replace_private(&file, b"old").unwrap();
        symlink(&file, &link).unwrap();
        replace(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn an_unfinished_draft_is_nowhere_to_be_seen() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games.csv");
        replace(&path, b"old").unwrap();
        let draft = Draft::new(&path).unwrap();
        draft.file().write_all(b"half").unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        drop(draft);
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}

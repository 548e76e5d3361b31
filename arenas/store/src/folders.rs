//! Finds the stores under a folder that is none itself: a server's, or one of shards.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::{Archive, FILE_NAME, StoreError};

/// A longer list ends with how many more there are.
const MAX_LISTED: usize = 20;

impl Archive {
    /// As [`open`](Self::open), but a folder that is no store stands for those up to two levels under it. If they are
    /// not parts of one whole, the error lists them.
    pub fn open_within(folders: &[impl AsRef<Path>]) -> Result<Self, StoreError> {
        let stores: Vec<_> = folders.iter().flat_map(|folder| stores_within(folder.as_ref())).collect();
        match Self::open(&stores) {
            Err(StoreError::Mismatch(cause)) if stores.len() > folders.len() => {
                let mut list: String =
                    stores.iter().take(MAX_LISTED).map(|store| format!("\n  {}", store.display())).collect();
                if let more @ 1.. = stores.len().saturating_sub(MAX_LISTED) {
                    list += &format!("\n  and {more} more");
                }
                Err(StoreError::Mismatch(format!("these stores are not parts of one whole ({cause}); name one:{list}")))
            }
            opened => opened,
        }
    }
}

fn stores_within(folder: &Path) -> Vec<PathBuf> {
    let found = stores_under(folder, 2);
    if found.is_empty() { vec![folder.to_owned()] } else { found }
}

/// `folder` if it is a store, and otherwise the stores that are at most `depth` folders below it.
pub fn stores_under(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_store = |folder: &Path| folder.join(FILE_NAME).is_file();
    if is_store(folder) {
        return vec![folder.to_owned()];
    }
    let under = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name();
    under.into_iter().flatten().map(|entry| entry.into_path()).filter(|path| is_store(path)).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_store_stands_for_itself_whatever_lies_within_it() {
        let root = tempfile::tempdir().unwrap();
        let [outer, inner, too_deep] = ["run", "run/trial", "run/trial/more"].map(|path| root.path().join(path));
        for folder in [&outer, &inner, &too_deep] {
            fs::create_dir(folder).and_then(|()| fs::write(folder.join(FILE_NAME), "")).unwrap();
        }
        assert_eq!(stores_within(&outer), [outer.as_path()]);
        assert_eq!(stores_within(root.path()), [outer, inner]);
    }
}

//! A folder of Jamb's own, in which it writes only inside and removes only what it made.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use jamb_assets::layout::is_plain_name;

use super::BuildError;

/// The files made, one a line, by their paths from the root.
const LIST_NAME: &str = "made-by-jamb.txt";

/// Locked for as long as this value lives.
pub(super) struct OwnFolder {
    root: PathBuf,
    list: File,
}

impl OwnFolder {
    /// `None` while another build has it.
    pub fn try_open(root: &Path) -> Result<Option<Self>, BuildError> {
        let open = || {
            fs::create_dir_all(root)?;
            let mut options = File::options();
            options.read(true).write(true).create(true).truncate(false);
            let list = options.open(root.join(LIST_NAME))?;
            // On a disk without locks a build still works, alone.
            if matches!(list.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(None);
            }
            Ok(Some(Self { root: dunce::canonicalize(root)?, list }))
        };
        open().map_err(BuildError::at(root))
    }

    pub fn contains(&self, path: &Path) -> bool {
        crate::save::real_path(path).starts_with(&self.root)
    }

    /// Removes the files made before. Returns false if none was listed.
    pub fn clear(&mut self) -> Result<bool, BuildError> {
        let list_path = self.root.join(LIST_NAME);
        let listed = io::read_to_string(&self.list).map_err(BuildError::at(&list_path))?;
        for path in listed.lines() {
            self.remove(path)?;
        }
        let emptied = self.list.set_len(0).and_then(|()| io::Seek::rewind(&mut self.list));
        emptied.map_err(BuildError::at(&list_path))?;
        Ok(!listed.is_empty())
    }

    /// Removes a file or a link, unless a linked folder puts it outside.
    pub fn remove(&self, path: impl AsRef<Path>) -> Result<(), BuildError> {
        let path = self.root.join(path);
        let is_inside =
            dunce::canonicalize(path.with_file_name("")).is_ok_and(|it| it.starts_with(&self.root));
        if is_inside && path.symlink_metadata().is_ok_and(|it| !it.is_dir()) {
            fs::remove_file(&path).map_err(BuildError::at(&path))?;
        }
        Ok(())
    }

    /// Makes a folder, one level at a time so that no link leads the making outside.
    pub fn make_folder(&self, path: &str) -> Result<PathBuf, BuildError> {
        let mut folder = self.root.clone();
        for name in path.split('/') {
            folder.push(name);
            if is_plain_name(name) && folder.symlink_metadata().is_err() {
                fs::create_dir(&folder).map_err(BuildError::at(&folder))?;
            }
            if !is_plain_name(name)
                || !dunce::canonicalize(&folder).is_ok_and(|it| it.starts_with(&self.root))
            {
                return Err(BuildError::OutsideBuildFolder(folder));
            }
        }
        Ok(folder)
    }

    /// Lists a file that is about to be made, and says where. `None` if something that no build
    /// made is there, or if `path` could mean something else on some system.
    pub fn claim(&mut self, path: &str) -> Result<Option<PathBuf>, BuildError> {
        let Some((folder, name)) = path.rsplit_once('/') else { return Ok(None) };
        if !path.split('/').all(is_plain_name) {
            return Ok(None);
        }
        let file = self.make_folder(folder)?.join(name);
        if file.symlink_metadata().is_ok() {
            return Ok(None);
        }
        self.list.write_all(format!("{path}\n").as_bytes()).map_err(BuildError::at(&self.root))?;
        Ok(Some(file))
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), BuildError> {
        match self.claim(path)? {
            Some(file) => fs::write(&file, bytes).map_err(BuildError::at(&file)),
            None => Ok(()),
        }
    }
}

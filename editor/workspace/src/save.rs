//! Replacing a file so that a failure at any point leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} is read-only; make it writable, or save under another name", .0.display())]
    ReadOnly(PathBuf),
    #[error("{} was changed by another program; reload it, overwrite it, or save under another name", .0.display())]
    ChangedOutside(PathBuf),
    #[error("an output may not replace {}: it is {role}", path.display())]
    IsInput { path: PathBuf, role: &'static str },
    #[error("{} is in the way: Jamb did not write it, or it has changed since", .0.display())]
    NotJambs(PathBuf),
    #[error("{} is already there", .0.display())]
    Exists(PathBuf),
    #[error("{} is a link to another kind of file, {}; put a file in its place", path.display(), target.display())]
    ForeignLink { path: PathBuf, target: PathBuf },
    #[error("cannot save {}: {cause}", path.display())]
    Failed { path: PathBuf, cause: io::Error },
}

impl SaveError {
    /// Whether the user may choose to replace the file all the same.
    pub fn allows_overwriting(&self) -> bool {
        matches!(self, Self::NotJambs(_) | Self::Exists(_))
    }
}

/// Writes beside `path`, syncs, and renames. Links, owner and permissions survive.
pub(crate) fn save_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.is_file() && old.permissions().readonly()) {
        return Err(SaveError::ReadOnly(path.into()));
    }
    replace(path, old, write).map_err(|cause| SaveError::Failed { path: path.into(), cause })
}

fn replace(
    path: &Path,
    old: Option<Metadata>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    // A rename would replace even a file that this user may not write, so ask for that right.
    let old_file = old.as_ref().map(|_| File::options().write(true).open(path)).transpose()?;
    let old = match old.zip(old_file) {
        Some((metadata, pipe_or_device)) if !metadata.is_file() => {
            return write_buffered(&pipe_or_device, write);
        }
        old => old,
    };
    let target = follow_links(path)?;
    let folder = target.parent().unwrap_or(&target);
    let (new, is_beside) = match create_beside(folder) {
        Ok(new) => (new, true),
        Err(cause) if old.is_some() && cause.kind() == io::ErrorKind::PermissionDenied => {
            (NamedTempFile::new()?, false)
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
            return Err(io::Error::new(cause.kind(), "its folder does not exist"));
        }
        // The temporary file's name, which the cause holds, would only confuse.
        Err(cause) => return Err(cause.kind().into()),
    };
    let can_rename =
        is_beside && old.as_ref().is_none_or(|(metadata, _)| take_over(new.as_file(), metadata));
    write_buffered(new.as_file(), write)?;
    new.as_file().sync_all()?;
    match old {
        Some((metadata, file)) if !can_rename => copy_in_place(new, file, metadata.len()),
        _ => {
            drop(old);
            new.persist(&target)?;
            // The rename has happened; not every system can sync a folder.
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
            Ok(())
        }
    }
}

fn write_buffered(
    file: &File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    out.flush()
}

/// The file that `path` leads to, whether or not that exists yet.
pub(crate) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links form a circle"))
}

/// Refuses a link that leads to a name with another ending. A side file or a script in a download
/// can be a link to any file of the user's.
pub(crate) fn refuse_foreign_link(path: &Path, ending: &str) -> Result<(), SaveError> {
    let target =
        follow_links(path).map_err(|cause| SaveError::Failed { path: path.into(), cause })?;
    if !path.is_symlink()
        || target.to_string_lossy().to_lowercase().ends_with(&ending.to_lowercase())
    {
        return Ok(());
    }
    Err(SaveError::ForeignLink { path: path.into(), target })
}

/// With its links followed, if it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    // On Windows `canonicalize` starts a path with `\\?\`, which the compilers cannot open.
    dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

fn create_beside(folder: &Path) -> io::Result<NamedTempFile> {
    // Made like any new file, so it gets the user's usual permissions and not a private 0600.
    tempfile::Builder::new()
        .prefix(".jamb-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))
}

/// Gives `new` the old file's owner and permissions. False if a rename would lose something.
fn take_over(new: &File, old: &Metadata) -> bool {
    #[cfg(unix)]
    let keeps_identity = {
        use std::os::unix::fs::{MetadataExt, fchown};
        let has_owner =
            new.metadata().is_ok_and(|new| (new.uid(), new.gid()) == (old.uid(), old.gid()));
        old.nlink() == 1 && (has_owner || fchown(new, Some(old.uid()), Some(old.gid())).is_ok())
    };
    #[cfg(not(unix))]
    let keeps_identity = true;
    // A disk without permissions refuses this, and has none to lose.
    let _ = new.set_permissions(old.permissions());
    keeps_identity
}

/// For a file that must stay the same file. It grows first, so a full disk stops the save
/// before any old byte is touched.
fn copy_in_place(new: NamedTempFile, mut old: File, old_length: u64) -> io::Result<()> {
    let mut copy_from = |offset| {
        let mut source = new.as_file();
        source.seek(SeekFrom::Start(offset))?;
        old.seek(SeekFrom::Start(offset))?;
        let copied = io::copy(&mut source, &mut old)?;
        old.sync_all().map(|()| copied)
    };
    if let Err(cause) = copy_from(old_length) {
        old.set_len(old_length)?;
        return Err(cause);
    }
    copy_from(0).and_then(|length| old.set_len(length)).or_else(|cause| {
        let (_, kept) = new.keep()?;
        Err(io::Error::other(format!("{cause}; a whole copy is in {}", kept.display())))
    })
}

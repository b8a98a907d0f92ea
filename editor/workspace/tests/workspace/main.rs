//! The workspace on real files in temporary folders.

#[cfg(unix)]
mod build;
#[cfg(unix)]
mod compilers;
mod darkradiant;
mod open;
mod pack;
mod recovery;
mod released;
mod save;
mod scripts;
mod settings;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, io};

use jamb_document::Document;
use jamb_job::Wake;
use jamb_workspace::{Home, Naming, OutputGuard, SaveError};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// Writes a file, and the folders above it.
fn put(folder: &Path, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, content).unwrap();
    path
}

fn text(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn map_text(message: &str) -> String {
    format!("{{\n\"classname\" \"worldspawn\"\n\"message\" \"{message}\"\n}}\n")
}

fn document(message: &str) -> Document {
    Document::from_bytes(map_text(message)).unwrap()
}

fn waker() -> (Wake, Receiver<()>) {
    let (sender, woken) = mpsc::channel();
    (Arc::new(move || sender.send(()).unwrap_or_default()), woken)
}

fn save_atomically(
    path: &Path,
    write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
) -> Result<(), SaveError> {
    OutputGuard::new(&Home::at("unused")).check(path, Naming::ByUser)?.write(write)
}

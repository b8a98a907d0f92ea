//! Autosave, and finding its files again after a kill or a panic.
//!
//! Each open map has its unsaved work in a folder of its own, where the editor holds a lock.
//! The system drops the lock however the program ends, so an unlocked folder is lost work.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::{Duration, Instant, SystemTime};

use jamb_document::Document;
use jamb_job::{Job, JobContext, Wake};
use serde::{Deserialize, Serialize};

use crate::versioned::{self, Versioned};
use crate::{Home, MapFile, UnsavedScript, save_map};

/// How long an edit may go without being written.
pub const AUTOSAVE_DELAY: Duration = Duration::from_secs(10);
/// A dying program waits no longer than this for the disk.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(30);

/// A write that failed is tried again after the usual delay, but no sooner than this.
const SHORTEST_RETRY: Duration = Duration::from_secs(1);
const LOCK_NAME: &str = "lock";
const MAP_NAME: &str = "unsaved.map";
const ABOUT_NAME: &str = "about.toml";

/// Unsaved work. A document is cheap to clone, so make one after every edit.
#[derive(Clone)]
pub struct Snapshot {
    pub document: Document,
    /// `None` for a map that has never been saved.
    pub file: Option<MapFile>,
    /// As `--game` takes it.
    pub game: String,
    pub scripts: Vec<UnsavedScript>,
}

impl Snapshot {
    fn path(&self) -> Option<PathBuf> {
        Some(self.file.as_ref()?.path().into())
    }
}

#[derive(Default, Serialize, Deserialize)]
struct About {
    file: Option<MapFile>,
    game: Option<String>,
    #[serde(default)]
    scripts: Vec<UnsavedScript>,
}

impl Versioned for About {
    const VERSION: u32 = 1;
}

enum Request {
    Keep(Box<Snapshot>),
    Clear,
    /// Write now, and answer whether the latest work is on disk.
    Flush(Sender<bool>),
}

/// Starts an [`Autosave`] for each open map, and reaches them all from any thread.
#[derive(Clone)]
pub struct Autosaves {
    folders: [PathBuf; 2],
    delay: Duration,
    wake: Wake,
    running: Arc<Mutex<Vec<Weak<Sender<Request>>>>>,
}

impl Autosaves {
    /// `wake` is called when there is a warning to take.
    pub fn new(home: &Home, delay: Duration, wake: Wake) -> Self {
        Self { folders: home.recovery_folders(), delay, wake, running: Arc::default() }
    }

    pub fn start(&self) -> Autosave {
        let (requests, inbox) = mpsc::channel();
        let requests = Arc::new(requests);
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|requests| requests.strong_count() > 0);
        running.push(Arc::downgrade(&requests));
        let Self { folders, delay, .. } = self.clone();
        let job = Job::spawn("autosave", &self.wake, move |job| {
            let writer = Writer { folders, slot: None, slot_is_for: None, job, last_warning: None };
            writer.serve(&inbox, delay);
        });
        Autosave { requests, job }
    }

    /// Writes every map's latest work at once, and waits.
    pub fn flush(&self) {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner).clone();
        for requests in running.iter().filter_map(Weak::upgrade) {
            flush(&requests);
        }
    }

    /// Makes a panic on any thread write the latest work before it goes on as it did.
    pub fn flush_on_panic(&self) {
        let autosaves = self.clone();
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            autosaves.flush();
            usual(panic);
        }));
    }
}

/// Writes one map's recovery files on a thread that sleeps while there is nothing to write.
///
/// Dropping it writes and keeps whatever is unsaved; call [`Self::clear`] first on a clean exit.
pub struct Autosave {
    requests: Arc<Sender<Request>>,
    /// Its updates are warnings.
    job: Job<(), String>,
}

impl Autosave {
    /// Notes the latest unsaved work. It is written within the delay.
    pub fn keep(&self, snapshot: Snapshot) {
        let _ = self.requests.send(Request::Keep(Box::new(snapshot)));
    }

    /// Nothing is unsaved any more: the map was saved, or its changes were given up.
    pub fn clear(&self) {
        let _ = self.requests.send(Request::Clear);
    }

    /// Writes at once and waits. True if the latest work is on disk, or there is none.
    pub fn flush(&self) -> bool {
        flush(&self.requests)
    }

    /// Writes without the usual delay, and does not wait.
    pub fn write_now(&self) {
        let _ = self.requests.send(Request::Flush(mpsc::channel().0));
    }

    /// Trouble with writing. The same trouble is told once.
    pub fn take_warning(&self) -> Option<String> {
        self.job.updates().next().or_else(|| Some(self.job.poll()?.err()?.to_string()))
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.flush();
    }
}

fn flush(requests: &Sender<Request>) -> bool {
    let (sender, answer) = mpsc::channel();
    requests.send(Request::Flush(sender)).is_ok() && answer.recv_timeout(FLUSH_TIMEOUT) == Ok(true)
}

/// One map's folder, locked for as long as this value lives.
#[derive(Debug)]
struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    fn create(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("").tempdir_in(parent)?.keep();
        let lock = File::create(folder.join(LOCK_NAME))?;
        // Without locks another editor may offer this work too, which beats not keeping it.
        let _ = lock.lock();
        Ok(Self { folder, lock })
    }

    fn write(&self, snapshot: &Snapshot) -> io::Result<()> {
        let file = snapshot.file.clone().filter(|file| file.path().to_str().is_some());
        let about =
            About { file, game: Some(snapshot.game.clone()), scripts: snapshot.scripts.clone() };
        // The map comes last, since it is what makes a folder count as work.
        let map = self.folder.join(MAP_NAME);
        versioned::write(&self.folder.join(ABOUT_NAME), &about)
            .and_then(|()| save_map(&map, &snapshot.document))
            .map_err(io::Error::other)
    }

    fn remove(self) -> io::Result<()> {
        // The map goes while the lock still keeps other editors from offering it.
        let _ = fs::remove_file(self.folder.join(MAP_NAME));
        drop(self.lock);
        fs::remove_dir_all(self.folder)
    }
}

struct Writer<'a> {
    folders: [PathBuf; 2],
    slot: Option<Slot>,
    /// The file of the map that the slot holds.
    slot_is_for: Option<PathBuf>,
    job: &'a JobContext<String>,
    last_warning: Option<String>,
}

impl Writer<'_> {
    fn serve(mut self, inbox: &Receiver<Request>, delay: Duration) {
        let mut unwritten: Option<Snapshot> = None;
        let mut due: Option<Instant> = None;
        loop {
            let request = match due {
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            match request {
                Ok(Request::Keep(snapshot)) => {
                    unwritten = Some(*snapshot);
                    due = due.or_else(|| Some(Instant::now() + delay));
                }
                Ok(Request::Clear) => {
                    (unwritten, due) = (None, None);
                    let _ = self.slot.take().map(Slot::remove);
                }
                Ok(Request::Flush(_)) | Err(RecvTimeoutError::Timeout) => {
                    unwritten.take_if(|snapshot| self.write(snapshot));
                    due = unwritten.is_some().then(|| Instant::now() + delay.max(SHORTEST_RETRY));
                    if let Ok(Request::Flush(answer)) = request {
                        let _ = answer.send(unwritten.is_none());
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Tries the folder in use, then a new one in each place. The old copy goes only after that.
    fn write(&mut self, snapshot: &Snapshot) -> bool {
        // A kill between the slot's two files must not tie one map's work to another's file.
        let slot = self.slot.as_ref().filter(|_| self.slot_is_for == snapshot.path());
        if slot.is_some_and(|slot| slot.write(snapshot).is_ok()) {
            return true;
        }
        let [usual, spare] = self.folders.clone();
        let Err(cause) = self.move_to(&usual, snapshot) else { return true };
        let is_written = self.move_to(&spare, snapshot).is_ok();
        let fate = match is_written {
            true => format!("it is using {} instead", spare.display()),
            false => "unsaved work would be lost in a crash".into(),
        };
        if self.last_warning.as_ref() != Some(&fate) {
            self.job
                .send(format!("Autosave cannot write in {} ({cause}); {fate}.", usual.display()));
            self.last_warning = Some(fate);
        }
        is_written
    }

    fn move_to(&mut self, parent: &Path, snapshot: &Snapshot) -> io::Result<()> {
        let slot = Slot::create(parent)?;
        let written = slot.write(snapshot);
        let unwanted = if written.is_ok() {
            self.slot_is_for = snapshot.path();
            self.slot.replace(slot)
        } else {
            Some(slot)
        };
        let _ = unwanted.map(Slot::remove);
        written
    }
}

/// Work that an editor left behind. No other editor offers it while this value lives, and it is
/// offered again at the next start unless it is discarded.
#[derive(Debug)]
pub struct Recovered {
    /// Where the map was saved, if it ever was. A later change to that file counts as an outside one.
    pub file: Option<MapFile>,
    pub game: Option<String>,
    pub scripts: Vec<UnsavedScript>,
    pub written_at: SystemTime,
    slot: Slot,
}

impl Recovered {
    /// The work of editors that are no longer running, the latest first.
    pub fn find(home: &Home) -> Vec<Self> {
        let entries =
            home.recovery_folders().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut found: Vec<_> = entries.filter_map(|entry| Self::claim(entry.path())).collect();
        found.sort_by_key(|recovered| std::cmp::Reverse(recovered.written_at));
        found
    }

    fn claim(folder: PathBuf) -> Option<Self> {
        let written_at = fs::metadata(folder.join(MAP_NAME)).ok()?.modified().ok()?;
        // A cleaner of old files may have taken the lock's, and NFS locks only what is open to write.
        let lock = File::options().append(true).create(true).open(folder.join(LOCK_NAME)).ok()?;
        if matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            return None;
        }
        let About { file, game, scripts } =
            versioned::read(&folder.join(ABOUT_NAME)).ok().flatten().unwrap_or_default();
        Some(Self { file, game, scripts, written_at, slot: Slot { folder, lock } })
    }

    /// An ordinary map file that holds the work.
    pub fn map_file(&self) -> PathBuf {
        self.slot.folder.join(MAP_NAME)
    }

    /// Deletes the work. After restoring it, first see [`Autosave::flush`] succeed.
    pub fn discard(self) -> io::Result<()> {
        self.slot.remove()
    }
}

//! Checks each revision on a thread of its own. A newer revision cancels the run in progress.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_script::Compilation;

use crate::{Checker, Report};

/// On a huge map, a check waits to see whether a run of edits goes on, which it would slow down.
const PAUSE_PER_PRIMITIVE: Duration = Duration::from_micros(1);

struct Job {
    document: Document,
    scripts: Option<Compilation>,
    cancel: Arc<AtomicBool>,
}

/// Nothing here waits for the thread, which ends by itself once this is dropped.
pub struct LiveChecker {
    jobs: Sender<Job>,
    /// Each with the flag of the job that it answers.
    reports: Receiver<(Arc<AtomicBool>, Report)>,
    latest: Option<Job>,
    scripts: Option<Compilation>,
    is_busy: bool,
}

impl LiveChecker {
    /// `wake` is called from the thread when there is a report to take.
    pub fn new(
        game: Arc<Game>,
        map_path: Option<PathBuf>,
        wake: impl Fn() + Send + 'static,
    ) -> Self {
        let (jobs, inbox) = mpsc::channel::<Job>();
        let (outbox, reports) = mpsc::channel();
        thread::spawn(move || {
            let mut checker = Checker::new(game, map_path);
            let is_wanted = |job: &Job| !job.cancel.load(Ordering::Relaxed);
            let wait = |job: &Job| {
                thread::sleep(PAUSE_PER_PRIMITIVE * job.document.primitive_count() as u32)
            };
            for job in inbox.iter().filter(is_wanted).inspect(wait).filter(is_wanted) {
                checker.scripts = job.scripts;
                let run = |checker: &mut Checker| checker.check_unless(&job.document, &job.cancel);
                if let Some(report) = checker.guarded(&job.document, run)
                    && outbox.send((job.cancel, report)).is_ok()
                {
                    wake();
                }
            }
        });
        Self { jobs, reports, latest: None, scripts: None, is_busy: true }
    }

    /// Starts on `document`, unless it is the revision that was last given.
    pub fn follow(&mut self, document: &Document) {
        if self.latest.as_ref().is_none_or(|job| !job.document.is_same_revision(document)) {
            self.check_again(document);
        }
    }

    /// Checks again, and from now on, with these scripts in place of those on disk.
    pub fn set_scripts(&mut self, scripts: Option<Compilation>, document: &Document) {
        self.scripts = scripts;
        self.check_again(document);
    }

    fn check_again(&mut self, document: &Document) {
        self.cancel();
        let cancel = Arc::new(AtomicBool::new(false));
        let job = || Job {
            document: document.clone(),
            scripts: self.scripts.clone(),
            cancel: cancel.clone(),
        };
        self.is_busy = self.jobs.send(job()).is_ok();
        self.latest = Some(job());
    }

    /// The report on the latest revision, once.
    pub fn take_report(&mut self) -> Option<Report> {
        let mut reports = self.reports.try_iter();
        let (_, report) = reports.find(|(is_stale, _)| !is_stale.load(Ordering::Relaxed))?;
        self.is_busy = false;
        Some(report)
    }

    /// Whether the report on the latest revision is still to be taken.
    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    fn cancel(&self) {
        self.latest.iter().for_each(|job| job.cancel.store(true, Ordering::Relaxed));
    }
}

impl Drop for LiveChecker {
    fn drop(&mut self) {
        self.cancel();
    }
}

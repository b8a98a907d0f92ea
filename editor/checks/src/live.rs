//! Checks each revision in the background. A newer revision cancels the run in progress.

use std::sync::Arc;
use std::time::Duration;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_job::{Job, Wake};
use jamb_script::Compilation;

use crate::checker::{Checker, ExtraCheck};
use crate::report::Report;

/// On a huge map, a check waits to see whether a run of edits goes on, which it would slow down.
const PAUSE_PER_PRIMITIVE: Duration = Duration::from_micros(1);

pub struct LiveChecker {
    game: Arc<Game>,
    wake: Wake,
    scripts: Option<Compilation>,
    extra: Option<ExtraCheck>,
    latest: Option<Document>,
    /// Whether no job has been started on `latest` yet.
    is_due: bool,
    /// Each job borrows it and hands it back, since it remembers the last revision's work.
    checker: Option<Checker>,
    job: Option<Job<(Checker, Option<Report>)>>,
}

impl LiveChecker {
    /// `wake` is called when it is time to call [`Self::take_report`].
    pub fn new(game: Arc<Game>, scripts: Option<Compilation>, wake: Wake) -> Self {
        Self {
            game,
            wake,
            scripts,
            extra: None,
            latest: None,
            is_due: false,
            checker: None,
            job: None,
        }
    }

    /// Starts on `document`, unless it is the revision that was last given.
    pub fn follow(&mut self, document: &Document) {
        if self.latest.as_ref().is_none_or(|latest| !latest.is_same_revision(document)) {
            self.check_again(document);
        }
    }

    /// Checks again, and from now on, with these scripts.
    pub fn set_scripts(&mut self, scripts: Option<Compilation>, document: &Document) {
        self.scripts = scripts;
        self.check_again(document);
    }

    /// From now on, makes this check too.
    pub fn set_extra(&mut self, extra: Option<ExtraCheck>, document: &Document) {
        self.extra = extra;
        self.check_again(document);
    }

    fn check_again(&mut self, document: &Document) {
        self.latest = Some(document.clone());
        self.is_due = true;
        match &self.job {
            Some(job) => job.cancel(),
            None => self.start(document.clone()),
        }
    }

    fn start(&mut self, document: Document) {
        let new_checker = || Checker::new(self.game.clone(), None);
        let mut checker = self.checker.take().unwrap_or_else(new_checker);
        checker.scripts = self.scripts.clone();
        checker.extra = self.extra.clone();
        self.is_due = false;
        self.job = Some(Job::spawn("checking the map", &self.wake, move |job| {
            std::thread::sleep(PAUSE_PER_PRIMITIVE * document.primitive_count() as u32);
            if job.is_cancelled() {
                return (checker, None);
            }
            let report = checker.check_unless(&document, job.cancel_flag());
            (checker, report)
        }));
    }

    /// The report on the latest revision, once.
    pub fn take_report(&mut self) -> Option<Report> {
        let result = self.job.as_ref()?.poll()?;
        self.job = None;
        let document = self.latest.clone()?;
        let report = match result {
            Ok((checker, report)) => {
                self.checker = Some(checker);
                report
            }
            Err(_) => Some(Report::of_failure(&document)),
        };
        if self.is_due {
            self.start(document);
            return None;
        }
        report
    }

    /// Whether the report on the latest revision is still to be taken.
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.latest.is_none()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;
    use crate::seal::Seal;

    #[test]
    fn a_panic_is_reported_and_the_next_run_gives_a_verdict() {
        let document = Document::from_bytes(jamb_assets::samples::MANOR).unwrap();
        let (sender, woken) = mpsc::channel();
        let wake: Wake = Arc::new(move || _ = sender.send(()));
        let game = Arc::new(Game::built_in("quake3").unwrap());
        let mut live = LiveChecker::new(game, None, wake.clone());
        live.latest = Some(document.clone());
        live.job = Some(Job::spawn("checking the map", &wake, |_| panic!("a fault in a check")));
        let failed = woken.iter().find_map(|()| live.take_report()).unwrap();
        assert_eq!(failed.problems[0].code, "checks-failed");

        live.check_again(&document);
        let report = woken.iter().find_map(|()| live.take_report()).unwrap();
        assert!(matches!(report.seal, Seal::Sealed));
    }
}

//! Keeping unsaved work when a log-out ends Jamb: with a signal, or by taking its display away.

use std::cell::OnceCell;
use std::sync::mpsc::Sender;

use jamb_job::Job;
use jamb_workspace::Autosaves;

struct FlushOnDrop(Autosaves);

impl Drop for FlushOnDrop {
    fn drop(&mut self) {
        self.0.flush();
    }
}

thread_local! {
    static AT_EXIT: OnceCell<FlushOnDrop> = const { OnceCell::new() };
}

/// Xlib calls `exit` when it loses the display. That drops nothing but this thread's thread-locals.
pub fn flush_at_exit(autosaves: Autosaves) {
    AT_EXIT.with(|at_exit| {
        at_exit.get_or_init(|| FlushOnDrop(autosaves));
    });
}

/// Each update carries a sender, which the window drops once autosave has its latest work.
#[derive(Default)]
pub struct Termination {
    job: Option<Job<(), Sender<()>>>,
}

impl Termination {
    #[cfg(unix)]
    pub fn listen(autosaves: Autosaves, wake: &jamb_job::Wake) -> std::io::Result<Self> {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        /// A window that is stuck in a long edit, or has lost its display, is waited for no longer.
        const PATIENCE: std::time::Duration = std::time::Duration::from_secs(3);

        let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGINT])?;
        let job = Job::spawn("waiting for a signal", wake, move |job| {
            let Some(signal) = signals.forever().next() else { return };
            // First what is known already, in case the system has less patience.
            autosaves.flush();
            let (request, done) = std::sync::mpsc::channel();
            job.send(request);
            let _ = done.recv_timeout(PATIENCE);
            autosaves.flush();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        });
        Ok(Self { job: Some(job) })
    }

    /// Hold the request until typed text is committed and autosave has been told.
    pub fn take_request(&self) -> Option<Sender<()>> {
        self.job.as_ref()?.updates().next()
    }
}

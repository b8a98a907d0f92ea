//! Background work. Every thread that Jamb starts is a [`Job`], so all follow one policy:
//!
//! - The window is woken for each update and for the result, and never polls.
//! - Dropping a job cancels it. Cancelling is a request, which the work reads in its [`JobContext`].
//! - A panic ends the job with a [`JobError`] in place of its result.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Called from another thread when there is something to collect: asks the window to repaint.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// For a caller that waits for its jobs, as the command line does.
pub fn no_wake() -> Wake {
    Arc::new(|| {})
}

#[derive(Debug, thiserror::Error)]
pub enum JobError {
    #[error("{name} stopped on a fault in Jamb: {message}")]
    Panicked { name: &'static str, message: String },
    #[error("{name} could not be started: {cause}")]
    NotStarted { name: &'static str, cause: std::io::Error },
}

/// Work on a thread of its own that sends any number of `Update`s and ends with an `Output`.
pub struct Job<Output, Update = ()> {
    result: Receiver<Result<Output, JobError>>,
    updates: Receiver<Update>,
    cancelled: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

/// The working thread's side of a [`Job`].
pub struct JobContext<Update = ()> {
    updates: Sender<Update>,
    cancelled: Arc<AtomicBool>,
    wake: Wake,
}

impl<Update> JobContext<Update> {
    /// Sends progress, or a part of the result.
    pub fn send(&self, update: Update) {
        if self.updates.send(update).is_ok() {
            (self.wake)();
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// For code that takes a flag, and knows no jobs.
    pub fn cancel_flag(&self) -> &AtomicBool {
        &self.cancelled
    }
}

impl<Output: Send + 'static, Update: Send + 'static> Job<Output, Update> {
    /// `name` names the thread and is the subject of an error, such as "reading the map".
    pub fn spawn(
        name: &'static str,
        wake: &Wake,
        work: impl FnOnce(&JobContext<Update>) -> Output + Send + 'static,
    ) -> Self {
        let (result_sender, result) = mpsc::channel();
        let (update_sender, updates) = mpsc::channel();
        let cancelled = Arc::new(AtomicBool::new(false));
        let context =
            JobContext { updates: update_sender, cancelled: cancelled.clone(), wake: wake.clone() };
        let thread_sender = result_sender.clone();
        let spawned = thread::Builder::new().name(name.into()).spawn(move || {
            let output = catch_unwind(AssertUnwindSafe(|| work(&context))).map_err(|panic| {
                let literal = panic.downcast_ref::<&str>().copied();
                let message = literal.or(panic.downcast_ref::<String>().map(String::as_str));
                JobError::Panicked { name, message: message.unwrap_or("no message").into() }
            });
            if thread_sender.send(output).is_ok() {
                (context.wake)();
            }
        });
        let thread = match spawned {
            Ok(thread) => Some(thread),
            Err(cause) => {
                let _ = result_sender.send(Err(JobError::NotStarted { name, cause }));
                wake();
                None
            }
        };
        Self { result, updates, cancelled, thread }
    }
}

impl<Output, Update> Job<Output, Update> {
    /// The result, once.
    pub fn poll(&self) -> Option<Result<Output, JobError>> {
        self.result.try_recv().ok()
    }

    /// As [`Self::poll`], after waiting this long at most.
    pub fn wait(&self, timeout: Duration) -> Option<Result<Output, JobError>> {
        self.result.recv_timeout(timeout).ok()
    }

    /// What has been sent since the last call.
    pub fn updates(&self) -> impl Iterator<Item = Update> {
        self.updates.try_iter()
    }

    /// The next update. `None` after `timeout`, or when the work has ended and all are taken.
    pub fn wait_for_update(&self, timeout: Duration) -> Option<Update> {
        self.updates.recv_timeout(timeout).ok()
    }

    /// Asks the work to stop. Its result still arrives.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Cancels the work and waits until its thread has ended, for work that must not outlive
    /// the program, such as drawing or a child process.
    pub fn cancel_and_join(&mut self) {
        self.cancel();
        if let Some(thread) = self.thread.take() {
            // A panic of the work was caught, and is the job's result.
            let _ = thread.join();
        }
    }
}

impl<Output, Update> Drop for Job<Output, Update> {
    fn drop(&mut self) {
        self.cancel();
    }
}

//! The one policy for waking, progress, cancelling and panics.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use jamb_job::{Job, Wake, no_wake};

/// Only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

fn waker() -> (Wake, mpsc::Receiver<()>) {
    let (sender, woken) = mpsc::channel();
    (Arc::new(move || sender.send(()).unwrap()), woken)
}

#[test]
fn each_update_and_the_result_wake_the_window() {
    let (wake, woken) = waker();
    let job = Job::spawn("counting", &wake, |job| {
        job.send(1);
        job.send(2);
        "done"
    });
    for _ in 0..3 {
        woken.recv_timeout(PATIENCE).unwrap();
    }
    assert_eq!(Vec::from_iter(job.updates()), [1, 2]);
    assert_eq!(job.poll().unwrap().unwrap(), "done");
    assert!(job.poll().is_none());
}

#[test]
fn a_panic_is_a_result_and_wakes_the_window() {
    let (wake, woken) = waker();
    let job = Job::<()>::spawn("dividing", &wake, |_| panic!("by {}", std::hint::black_box(0)));
    woken.recv_timeout(PATIENCE).unwrap();
    let error = job.poll().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "dividing stopped on a fault in Jamb: by 0");
}

#[test]
fn dropping_a_job_cancels_it() {
    let (sender, stopped) = mpsc::channel();
    drop(Job::<()>::spawn("spinning", &no_wake(), move |job| {
        while !job.is_cancelled() {
            std::thread::yield_now();
        }
        sender.send(()).unwrap();
    }));
    stopped.recv_timeout(PATIENCE).unwrap();
}

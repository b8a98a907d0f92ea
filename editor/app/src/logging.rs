//! The log: printed when `JAMB_LOG` is set, and watched for a missing file dialog.

use std::sync::atomic::{AtomicBool, Ordering};

static DESKTOP_DIALOG_FAILED: AtomicBool = AtomicBool::new(false);

/// Whether rfd has found no file dialog since the last call. It says so only in its log.
pub fn take_desktop_dialog_failure() -> bool {
    DESKTOP_DIALOG_FAILED.swap(false, Ordering::Relaxed)
}

struct Logger {
    is_verbose: bool,
}

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        // zenity is rfd's last resort, after the portal.
        if record.target().starts_with("rfd")
            && record.level() == log::Level::Error
            && record.args().to_string().to_lowercase().contains("zenity")
        {
            DESKTOP_DIALOG_FAILED.store(true, Ordering::Relaxed);
        }
        if self.is_verbose {
            eprintln!("{} {}: {}", record.level(), record.target(), record.args());
        }
    }

    fn flush(&self) {}
}

pub fn install() {
    let is_verbose = std::env::var_os("JAMB_LOG").is_some();
    if log::set_logger(Box::leak(Box::new(Logger { is_verbose }))).is_ok() {
        log::set_max_level(if is_verbose {
            log::LevelFilter::Info
        } else {
            log::LevelFilter::Error
        });
    }
}

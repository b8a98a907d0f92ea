//! On Windows `jamb.exe` is a console program, so that subcommands print and a shell waits for them.
//! The editor is then started again without a console, and the first process ends with its own.

use std::os::windows::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const STARTED_AGAIN: &str = "JAMB_WITHOUT_CONSOLE";

/// Returns false in the process that is to open the window. With `JAMB_LOG` that is this one.
pub fn start_without_console() -> Result<bool> {
    if [STARTED_AGAIN, "JAMB_LOG"].into_iter().any(|name| std::env::var_os(name).is_some()) {
        return Ok(false);
    }
    let mut editor = Command::new(std::env::current_exe()?);
    editor.args(std::env::args_os().skip(1)).env(STARTED_AGAIN, "1");
    editor.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    editor.creation_flags(CREATE_NO_WINDOW).spawn().context("cannot start the editor")?;
    Ok(true)
}

/// A panic of another thread is a job's, which the window reports.
pub fn show_panics() {
    let usual = std::panic::take_hook();
    let window_thread = std::thread::current().id();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        if std::thread::current().id() == window_thread {
            let advice = "Jamb has stopped, and offers any unsaved work at its next start";
            let error = anyhow::anyhow!("{advice}.\n\n{panic}");
            // A dialog on this thread would run the broken window's events.
            let _ = std::thread::spawn(move || show_error(&error)).join();
        }
    }));
}

/// With no console, nobody would see it otherwise.
pub fn show_error(error: &anyhow::Error) {
    let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Jamb");
    dialog.set_description(format!("{error:#}")).show();
}

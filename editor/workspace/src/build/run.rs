//! Runs a plan's commands in turn on another thread, and reports as they go.

use std::fmt;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use jamb_assets::install::install_for_game;
use jamb_assets::layout::MaterialStyle;
use jamb_formats::compiled::read_leak_trail;
use jamb_formats::text::decode;
use jamb_job::Wake;

use super::output::OutputReader;
use super::plan::real_path;
use super::{BuildPlan, CommandLine, LineKind};
use crate::save_atomically;

/// How often to look whether a program that has closed its output has also ended.
const EXIT_POLL: Duration = Duration::from_millis(10);

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `index` counts in [`BuildPlan::commands`].
    StepStarted {
        index: usize,
        command: CommandLine,
    },
    Line(super::Line),
    /// Of the compiler's present pass. A step has several, so it goes back to 0.
    Progress {
        percent: u8,
    },
    StepEnded {
        index: usize,
        status: ExitStatus,
    },
    /// Always the last event.
    Finished(Outcome),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// The compiled map, beside the source.
    Built {
        bsp: PathBuf,
    },
    /// The trail is empty when the compiler found no entity in open space to start from.
    Leaked {
        trail: Vec<[f64; 3]>,
    },
    Failed {
        reason: String,
    },
    Cancelled,
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Built { bsp } => write!(formatter, "built {}", bsp.display()),
            Self::Leaked { trail } if trail.is_empty() => {
                write!(formatter, "the map leaks, or has no entity in open space")
            }
            Self::Leaked { .. } => write!(formatter, "the map leaks"),
            Self::Failed { reason } => write!(formatter, "the build failed: {reason}"),
            Self::Cancelled => write!(formatter, "the build was cancelled"),
        }
    }
}

enum Signal {
    Output(Vec<u8>),
    OutputClosed,
    Cancel,
}

/// A running build. Dropping it stops the compiler.
pub struct Build {
    events: Receiver<Event>,
    signals: Sender<Signal>,
    thread: Option<JoinHandle<()>>,
}

impl BuildPlan {
    /// Compiles `exported_map`, the bytes that the compiler should get. `wake` follows each event.
    pub fn start(&self, exported_map: Vec<u8>, wake: Wake) -> Build {
        let (event_sender, events) = mpsc::channel();
        let (signals, inbox) = mpsc::channel();
        let runner = Runner {
            plan: self.clone(),
            events: event_sender,
            wake,
            inbox,
            signals: signals.clone(),
        };
        let thread = thread::spawn(move || {
            let outcome = runner.run(&exported_map).unwrap_or_else(|stopped| stopped);
            runner.emit(Event::Finished(outcome));
        });
        Build { events, signals, thread: Some(thread) }
    }
}

impl Build {
    /// The events so far, without waiting.
    pub fn take_events(&self) -> impl Iterator<Item = Event> {
        self.events.try_iter()
    }

    /// Every event up to the end of the build, waiting for each.
    pub fn wait_for_events(&self) -> impl Iterator<Item = Event> {
        self.events.iter()
    }

    pub fn cancel(&self) {
        let _ = self.signals.send(Signal::Cancel);
    }
}

impl Drop for Build {
    fn drop(&mut self) {
        self.cancel();
        // If the editor is closing, the compiler must be gone before this thread is.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Runner {
    plan: BuildPlan,
    events: Sender<Event>,
    wake: Wake,
    inbox: Receiver<Signal>,
    signals: Sender<Signal>,
}

fn failed_at(path: &Path) -> impl Fn(io::Error) -> Outcome {
    move |cause| failed(format!("{}: {cause}", path.display()))
}

fn failed(reason: impl ToString) -> Outcome {
    Outcome::Failed { reason: reason.to_string() }
}

impl Runner {
    fn emit(&self, event: Event) {
        let _ = self.events.send(event);
        (self.wake)();
    }

    fn run(&self, exported_map: &[u8]) -> Result<Outcome, Outcome> {
        self.prepare(exported_map)?;
        for (index, command) in self.plan.commands.iter().enumerate() {
            self.run_step(index, command)?;
        }
        if !self.plan.work_file("bsp").is_file() {
            return Err(failed("the compiler wrote no .bsp file"));
        }
        // ericw-tools keeps coloured light in a file of its own.
        for extension in ["lit", "bsp"] {
            if let Ok(mut built) = fs::File::open(self.plan.work_file(extension)) {
                let beside = self.plan.map_path.with_extension(extension);
                save_atomically(&beside, |out| io::copy(&mut built, out).map(drop))
                    .map_err(failed)?;
            }
        }
        Ok(Outcome::Built { bsp: self.plan.map_path.with_extension("bsp") })
    }

    fn prepare(&self, exported_map: &[u8]) -> Result<(), Outcome> {
        let map = self.plan.work_file("map");
        let build_root = real_path(&self.plan.work_dir.with_file_name(""));
        let mut users_own = self.plan.game_dirs.iter().chain([&self.plan.map_path]);
        if let Some(path) = users_own.find(|path| real_path(path).starts_with(&build_root)) {
            let advice = "is in the folder that each build overwrites; move it somewhere else";
            return Err(failed(format!("{} {advice}", path.display())));
        }
        fs::create_dir_all(map.with_file_name("")).map_err(failed_at(&self.plan.work_dir))?;
        // What an earlier build left must not pass for this one's result.
        for stale in
            ["bsp", "lit", "prt", "lin", "pts"].map(|extension| self.plan.work_file(extension))
        {
            if stale.exists() {
                fs::remove_file(&stale).map_err(failed_at(&stale))?;
            }
        }
        fs::write(&map, exported_map).map_err(failed_at(&map))?;
        self.install_built_in_assets()
    }

    /// Afresh each time: what the game lacked at the last build would hide what it has now.
    fn install_built_in_assets(&self) -> Result<(), Outcome> {
        let (game, work_dir) = (&self.plan.game, &self.plan.work_dir);
        if game.profile.assets.style != MaterialStyle::Quake3Shader {
            return Ok(());
        }
        for sibling in fs::read_dir(work_dir.with_file_name("")).into_iter().flatten().flatten() {
            for installed in ["scripts", "textures"].map(|folder| sibling.path().join(folder)) {
                if installed.is_dir() {
                    fs::remove_dir_all(&installed).map_err(failed_at(&installed))?;
                }
            }
        }
        install_for_game(&game.profile, game.files.game_dirs(), work_dir).map(drop).map_err(failed)
    }

    fn run_step(&self, index: usize, command: &CommandLine) -> Result<(), Outcome> {
        if self.inbox.try_recv().is_ok() {
            return Err(Outcome::Cancelled);
        }
        self.emit(Event::StepStarted { index, command: command.clone() });
        let mut child = self.spawn(command).map_err(failed_at(&command.program))?;
        let (mut has_leaked, mut complaint) = (false, None);
        let status = self.follow(&mut child, &mut |event| {
            if let Event::Line(line) = &event {
                match line.kind {
                    LineKind::Leak => has_leaked = true,
                    LineKind::Error => complaint = Some(line.text.clone()),
                    LineKind::Truncated => {
                        complaint = Some(format!("the map is cut short ({})", line.text))
                    }
                    LineKind::Plain | LineKind::Warning => {}
                }
            }
            self.emit(event);
        });
        let status = status.inspect_err(|_| drop(child.kill().and_then(|()| child.wait())))?;
        self.emit(Event::StepEnded { index, status });
        match complaint {
            Some(complaint) => Err(failed(format!("{}: {complaint}", command.name))),
            None if has_leaked => Err(Outcome::Leaked { trail: self.leak_trail() }),
            None if !status.success() => {
                Err(failed(format!("{} ended with {status}", command.name)))
            }
            None => Ok(()),
        }
    }

    /// Both of the program's streams share one pipe, which keeps its lines in order.
    fn spawn(&self, command: &CommandLine) -> io::Result<Child> {
        let (mut pipe, writer) = io::pipe()?;
        let child = command.command().stdout(writer.try_clone()?).stderr(writer).spawn()?;
        let signals = self.signals.clone();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                if signals.send(Signal::Output(buffer[..length].to_vec())).is_err() {
                    return;
                }
            }
            let _ = signals.send(Signal::OutputClosed);
        });
        Ok(child)
    }

    fn follow(
        &self,
        child: &mut Child,
        emit: &mut impl FnMut(Event),
    ) -> Result<ExitStatus, Outcome> {
        let mut reader = OutputReader::default();
        loop {
            match self.inbox.recv() {
                Ok(Signal::Output(bytes)) => reader.read(&bytes, emit),
                Ok(Signal::OutputClosed) => break,
                Ok(Signal::Cancel) | Err(_) => return Err(Outcome::Cancelled),
            }
        }
        reader.end_line(emit);
        loop {
            if let Some(status) = child.try_wait().map_err(failed)? {
                return Ok(status);
            }
            if self.inbox.recv_timeout(EXIT_POLL).is_ok() {
                return Err(Outcome::Cancelled);
            }
        }
    }

    fn leak_trail(&self) -> Vec<[f64; 3]> {
        let bytes = ["lin", "pts"]
            .iter()
            .find_map(|extension| fs::read(self.plan.work_file(extension)).ok());
        bytes.and_then(|bytes| read_leak_trail(&decode(&bytes)).ok()).unwrap_or_default()
    }
}

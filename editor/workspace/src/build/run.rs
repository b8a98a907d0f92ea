//! Runs a plan's commands in turn as a background job, and reports as they go.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, PipeReader, Read};
use std::path::PathBuf;
use std::process::{Child, ExitStatus};
use std::thread;
use std::time::Duration;

use jamb_formats::compiled::read_leak_trail;
use jamb_formats::text::decode;
use jamb_job::{Job, JobContext, JobError, Wake, no_wake};

use super::folder::OwnFolder;
use super::links::Links;
use super::output::{OutputReader, Printed, banner_kind};
use super::prepare::prepare;
use super::trust::Approved;
use super::{BuildError, BuildPlan, CommandLine, Line, LineKind, wad_key};
use crate::Naming;

/// How often a build that waits for something looks whether it has been cancelled.
const POLL: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// `index` counts in [`BuildPlan::commands`].
    StepStarted {
        index: usize,
        command: CommandLine,
    },
    Line(Line),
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

fn failed(reason: impl ToString) -> Outcome {
    Outcome::Failed { reason: reason.to_string() }
}

/// A running build. Dropping it stops the compiler.
pub struct Build(Job<Outcome, Event>);

impl BuildPlan {
    /// Compiles `exported_map`, the bytes that the compiler should get. `wake` follows each event.
    pub fn start(&self, exported_map: Vec<u8>, wake: Wake) -> Build {
        let plan = self.clone();
        Build(Job::spawn("the build", &wake, move |job| {
            let runner = Runner { plan: &plan, job, links: Links::new(&exported_map) };
            runner.run(&exported_map).unwrap_or_else(|stopped| stopped)
        }))
    }
}

impl Build {
    /// The events so far, without waiting.
    pub fn take_events(&self) -> impl Iterator<Item = Event> {
        // Taken first, so that no update is left behind it.
        let result = self.0.poll();
        self.0.updates().chain(result.map(finished))
    }

    /// Every event up to the end of the build, waiting for each.
    pub fn wait_for_events(&self) -> impl Iterator<Item = Event> {
        std::iter::from_fn(|| {
            self.0.wait_for_update(Duration::MAX).or_else(|| self.0.poll().map(finished))
        })
    }

    pub fn cancel(&self) {
        self.0.cancel();
    }
}

fn finished(result: Result<Outcome, JobError>) -> Event {
    Event::Finished(result.unwrap_or_else(failed))
}

impl Drop for Build {
    fn drop(&mut self) {
        // If the editor is closing, the compiler must be gone before it is.
        self.0.cancel_and_join();
    }
}

/// Kills its program however the step ends, even in a panic.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Runner<'a> {
    plan: &'a BuildPlan,
    job: &'a JobContext<Event>,
    links: Links<'a>,
}

impl Runner<'_> {
    fn run(&self, exported_map: &[u8]) -> Result<Outcome, Outcome> {
        let mut folder = self.wait_for_folder()?;
        prepare(&mut folder, &self.plan.paths, &self.plan.commands(), exported_map)
            .map_err(failed)?;
        for (index, command) in self.plan.commands.iter().enumerate() {
            self.run_step(index, command)?;
        }
        if !self.plan.work_file("bsp").is_file() {
            return Err(failed("the compiler wrote no .bsp file"));
        }
        if self.plan.paths.game.materials.wads().is_some() {
            self.remove_wad_folders().map_err(failed)?;
        }
        // bspc exits with 0 when it finds no map.
        if self.plan.makes_aas && !self.plan.work_file("aas").is_file() {
            return Err(failed("bspc wrote no .aas file"));
        }
        self.plan.results().iter().try_for_each(|it| self.deliver(it)).map_err(failed)?;
        // One that the mapper made is not this build's concern.
        if !self.plan.makes_aas && self.is_jambs("aas") {
            self.deliver("aas").map_err(failed)?;
        }
        Ok(Outcome::Built { bsp: self.plan.paths.beside_map("bsp") })
    }

    fn stop_if_cancelled(&self) -> Result<(), Outcome> {
        if self.job.is_cancelled() { Err(Outcome::Cancelled) } else { Ok(()) }
    }

    /// Builds for one game share a folder, so they take turns.
    fn wait_for_folder(&self) -> Result<OwnFolder, Outcome> {
        let mut notice = Some("Waiting for another build to end.");
        loop {
            if let Some(folder) =
                OwnFolder::try_open(&self.plan.paths.build_root).map_err(failed)?
            {
                return Ok(folder);
            }
            thread::sleep(POLL);
            self.stop_if_cancelled()?;
            if let Some(text) = notice.take() {
                let kind = LineKind::Plain;
                self.job.send(Event::Line(Line {
                    text: text.into(),
                    kind,
                    entity: None,
                    brush: None,
                }));
            }
        }
    }

    fn remove_wad_folders(&self) -> Result<(), BuildError> {
        let path = self.plan.work_file("bsp");
        let mut bsp = fs::read(&path).map_err(BuildError::at(&path))?;
        wad_key::remove_folders(&mut bsp);
        fs::write(&path, bsp).map_err(BuildError::at(&path))
    }

    fn is_jambs(&self, extension: &str) -> bool {
        let paths = &self.plan.paths;
        let output =
            self.plan.guard.check(&paths.beside_map(extension), Naming::After(&paths.map_path));
        output.is_ok_and(|output| output.is_jambs())
    }

    /// Copies a result beside the map, or removes the one that an earlier build put there.
    fn deliver(&self, extension: &str) -> Result<(), BuildError> {
        let paths = &self.plan.paths;
        let beside = paths.beside_map(extension);
        let output = self.plan.guard.check(&beside, Naming::After(&paths.map_path))?;
        match File::open(paths.work_file(extension)) {
            Ok(mut built) => Ok(output.write(|out| io::copy(&mut built, out).map(drop))?),
            Err(_) if output.is_jambs() => {
                fs::remove_file(&beside).map_err(BuildError::at(&beside))
            }
            Err(_) => Ok(()),
        }
    }

    fn run_step(&self, index: usize, approved: &Approved) -> Result<(), Outcome> {
        self.stop_if_cancelled()?;
        let command = approved.line();
        self.job.send(Event::StepStarted { index, command: command.clone() });
        let (mut running, pipe) =
            spawn(approved).map_err(BuildError::at(&command.program)).map_err(failed)?;
        let mut has_leaked = false;
        let mut complaint = None;
        self.follow(pipe, &mut |line| match line.kind {
            LineKind::Leak => has_leaked = true,
            // The first error is the cause of the others.
            LineKind::Error if complaint.is_none() && banner_kind(&line.text).is_none() => {
                complaint = Some(line.text.clone());
            }
            LineKind::Truncated => {
                complaint = Some(format!("the map is cut short ({})", line.text))
            }
            LineKind::Plain | LineKind::Warning | LineKind::Error => {}
        })?;
        let status = loop {
            if let Some(status) = running.0.try_wait().map_err(failed)? {
                break status;
            }
            self.stop_if_cancelled()?;
            thread::sleep(POLL);
        };
        self.job.send(Event::StepEnded { index, status });
        match complaint {
            Some(complaint) => Err(failed(format!("{}: {complaint}", command.name))),
            None if has_leaked => Err(Outcome::Leaked { trail: self.leak_trail() }),
            None if !status.success() => {
                Err(failed(format!("{} ended with {status}", command.name)))
            }
            None => Ok(()),
        }
    }

    /// Passes the output on, and shows each line to `note`, until the program closes it.
    fn follow(&self, mut pipe: PipeReader, note: &mut impl FnMut(&Line)) -> Result<(), Outcome> {
        let reading = Job::spawn("reading the compiler's output", &no_wake(), move |job| {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = pipe.read(&mut buffer)
                && !job.is_cancelled()
            {
                job.send(buffer[..length].to_vec());
            }
        });
        let mut emit = |printed| match printed {
            Printed::Percent(percent) => self.job.send(Event::Progress { percent }),
            Printed::Line(mut line, mention) => {
                if let Some(mention) = mention {
                    self.links.resolve(&mut line, mention);
                }
                note(&line);
                self.job.send(Event::Line(line));
            }
        };
        let mut reader = OutputReader::default();
        let ended = loop {
            self.stop_if_cancelled()?;
            if let Some(bytes) = reading.wait_for_update(POLL) {
                reader.read(&bytes, &mut emit);
            } else if let Some(ended) = reading.poll() {
                break ended;
            }
        };
        for bytes in reading.updates() {
            reader.read(&bytes, &mut emit);
        }
        reader.end_line(&mut emit);
        ended.map_err(failed)
    }

    fn leak_trail(&self) -> Vec<[f64; 3]> {
        let read = |extension| {
            let bytes = fs::read(self.plan.work_file(extension)).ok()?;
            read_leak_trail(&decode(&bytes)).ok()
        };
        read("lin").or_else(|| read("pts")).unwrap_or_default()
    }
}

/// Both of the program's streams share one pipe, which keeps its lines in order.
fn spawn(approved: &Approved) -> io::Result<(Running, PipeReader)> {
    let (pipe, writer) = io::pipe()?;
    let child = approved.command().stdout(writer.try_clone()?).stderr(writer).spawn()?;
    Ok((Running(child), pipe))
}

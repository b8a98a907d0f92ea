//! The state of a running program: globals, objects, threads and signals.
//!
//! A [`Machine`] is plain data, so a clone is a snapshot. It lives inside its [`Host`], which keeps the
//! clock and the event queue; [`Run`] gives every host the operations that run script code.

mod interpreter;
mod pure;
mod run;
mod system;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use self::run::Run;
use crate::events::Event;
use crate::program::{FunctionId, Operand, Program};
use crate::source::Place;
use crate::value::{EntityNumber, Value};

pub const FRAME_MS: i32 = 16;

/// The world, as a script sees it.
pub trait Host {
    fn machine(&mut self) -> &mut Machine;

    fn now_ms(&self) -> i32;

    /// Queues a task, to be handed to [`Run::run_task`] when it is due, first in first out on ties.
    fn post(&mut self, delay_ms: i32, task: Task);

    fn print(&mut self, line: ConsoleLine);

    /// False when the entity's class ignores the event.
    fn answers(&self, entity: EntityNumber, event: &Event) -> bool;

    /// Carries out an event that concerns the world. Its entities exist, apart from optional ones.
    fn event(&mut self, call: &EventCall<'_>) -> Reply;
}

fn warn(host: &mut impl Host, text: impl Into<String>) {
    let place = host.machine().place();
    host.print(ConsoleLine { kind: LineKind::Warning, text: text.into(), place });
}

fn fail(host: &mut impl Host, text: impl Into<String>) {
    let place = host.machine().place();
    if !std::mem::replace(&mut host.machine().has_failed, true) {
        host.print(ConsoleLine { kind: LineKind::Error, text: text.into(), place });
    }
}

pub struct EventCall<'a> {
    pub event: &'a Event,
    /// `None` for `sys`.
    pub entity: Option<EntityNumber>,
    pub arguments: &'a [Value],
    pub thread: ThreadNumber,
    pub place: Place,
}

impl EventCall<'_> {
    pub fn argument(&self, index: usize) -> &Value {
        self.arguments.get(index).unwrap_or(&Value::ZERO)
    }

    pub fn float(&self, index: usize) -> f32 {
        self.argument(index).float()
    }

    pub fn vector(&self, index: usize) -> glam::Vec3 {
        self.argument(index).vector()
    }

    pub fn text(&self, index: usize) -> &str {
        self.argument(index).text()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Value(Value),
    /// The thread sleeps until [`Run::release`] names this entity.
    WaitFor(EntityNumber),
    /// The thread sleeps this many milliseconds; for ever if that is less than one.
    Sleep(i32),
}

impl Reply {
    pub const NOTHING: Self = Self::Value(Value::ZERO);
}

impl<T: Into<Value>> From<T> for Reply {
    fn from(value: T) -> Self {
        Self::Value(value.into())
    }
}

/// Something that the machine wants done later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Task(TaskKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TaskKind {
    /// Void once the thread has another ticket.
    Resume {
        thread: ThreadNumber,
        ticket: u32,
    },
    Bury(ThreadNumber),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThreadNumber(pub u32);

/// The signals that the preview raises, numbered as the `SIG_` macros.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Touch = 0,
    Trigger = 2,
    Removed = 3,
    Blocked = 5,
    Closed = 6,
    Open = 7,
    Opening = 8,
    Closing = 9,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Print,
    Warning,
    /// The map has stopped.
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConsoleLine {
    pub kind: LineKind,
    pub text: String,
    /// The script code that was running, if any.
    pub place: Option<Place>,
}

/// As the game's console shows it, less file, line and thread.
impl fmt::Display for ConsoleLine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            LineKind::Print => "",
            LineKind::Warning => "WARNING: ",
            LineKind::Error => "ERROR: ",
        };
        write!(formatter, "{prefix}{}", self.text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadState {
    /// Goes on in this frame or the next.
    Queued,
    Running,
    SleepingUntil(i32),
    WaitingForEntity(EntityNumber),
    WaitingForThread(ThreadNumber),
    /// Only a signal can wake it: it paused, or waited for no time at all.
    Parked,
    /// It lingers until it would have woken, and so do those that wait for it.
    Killed,
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ThreadInfo {
    pub number: ThreadNumber,
    pub name: Arc<str>,
    pub state: ThreadState,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
struct Frame {
    function: FunctionId,
    /// The address of the next instruction.
    next: u32,
    /// Where its locals start on the stack. Above them lie the arguments of the call being prepared.
    base: usize,
    /// Where the caller wants the result.
    result_to: Option<Operand>,
}

#[derive(Clone, Debug, PartialEq)]
struct Thread {
    name: Arc<str>,
    state: ThreadState,
    ticket: u32,
    frames: Vec<Frame>,
    stack: Vec<Value>,
}

impl Thread {
    /// Calls a function whose `argument_count` arguments are on top of the stack.
    fn enter(
        &mut self,
        program: &Program,
        function: FunctionId,
        argument_count: usize,
        result_to: Option<Operand>,
    ) {
        let base = self.stack.len() - argument_count;
        let callee = program.function(function);
        self.stack.truncate(base + callee.parameters.len());
        self.stack.resize(base + callee.local_count as usize, Value::ZERO);
        self.frames.push(Frame { function, next: 0, base, result_to });
    }

    fn place(&self, program: &Program) -> Option<Place> {
        let frame = self.frames.last()?;
        let function = program.function(frame.function);
        Some(
            frame.next.checked_sub(1).map_or(function.place, |last| function.places[last as usize]),
        )
    }
}

/// What the machine knows of an entity that exists.
#[derive(Clone, Debug, Default, PartialEq)]
struct Presence {
    object: Option<u32>,
    fields: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
struct Listener {
    entity: EntityNumber,
    signal: i32,
    thread: ThreadNumber,
    handler: FunctionId,
}

#[derive(Clone, Debug)]
pub struct Machine {
    program: Arc<Program>,
    globals: Vec<Value>,
    /// By entity number.
    entities: Vec<Option<Presence>>,
    threads: BTreeMap<ThreadNumber, Thread>,
    last_thread: ThreadNumber,
    /// The threads that are on the Rust stack, outermost first.
    running: Vec<ThreadNumber>,
    listeners: Vec<Listener>,
    /// By lower-case name.
    cvars: BTreeMap<String, Value>,
    /// Printed text that no newline has ended yet.
    unfinished_line: String,
    random_seed: u32,
    /// A time, and the work that all threads together have done at it.
    frame_work: (i32, u32),
    /// True once an error has stopped the map. Nothing runs after that.
    has_failed: bool,
}

impl Machine {
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            globals: program.globals.clone(),
            program,
            entities: Vec::new(),
            threads: BTreeMap::new(),
            last_thread: ThreadNumber(0),
            running: Vec::new(),
            listeners: Vec::new(),
            cvars: BTreeMap::new(),
            unfinished_line: String::new(),
            random_seed: 0,
            frame_work: (0, 0),
            has_failed: false,
        }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    /// The live threads, oldest first.
    pub fn threads(&self) -> impl Iterator<Item = ThreadInfo> {
        self.threads.iter().filter_map(|(&number, thread)| {
            let place = thread.place(&self.program)?;
            Some(ThreadInfo { number, name: thread.name.clone(), state: thread.state, place })
        })
    }

    /// From 0 up to 1: the game's generator, from a fixed seed.
    pub fn random(&mut self) -> f32 {
        self.random_seed = self.random_seed.wrapping_mul(69069).wrapping_add(1);
        (self.random_seed & 0x7FFF) as f32 / 32768.0
    }

    /// Makes `$name` refer to this entity.
    pub fn name_entity(&mut self, name: &str, entity: Option<EntityNumber>) {
        if let Some(&global) = self.program.entity_globals.get(name) {
            self.globals[global as usize] = entity.into();
        }
    }

    /// The method of this name in the entity's script object.
    pub fn method(&self, entity: EntityNumber, name: &str) -> Option<FunctionId> {
        self.program.methods(presence(&self.entities, Some(entity))?.object?, name).next()
    }

    fn exists(&self, entity: Option<EntityNumber>) -> bool {
        presence(&self.entities, entity).is_some()
    }

    fn place(&self) -> Option<Place> {
        self.threads.get(self.running.last()?)?.place(&self.program)
    }

    fn set_state(&mut self, number: ThreadNumber, state: ThreadState) {
        if let Some(thread) = self.threads.get_mut(&number) {
            thread.state = state;
            if matches!(state, ThreadState::Killed | ThreadState::Ended) {
                (thread.frames, thread.stack) = (Vec::new(), Vec::new());
            }
        }
    }

    fn state(&self, number: ThreadNumber) -> Option<ThreadState> {
        self.threads.get(&number).map(|thread| thread.state)
    }
}

fn presence(entities: &[Option<Presence>], entity: Option<EntityNumber>) -> Option<&Presence> {
    entities.get(entity?.0 as usize)?.as_ref()
}

//! The id Tech 4 script language: a compiler and a machine that behave as the game's do.
//!
//! [`compile`] reads files only through a callback, and a running script reaches the world only
//! through [`Host`], so a script can touch nothing that its caller does not hand it.

mod compiler;
mod condition;
mod events;
mod highlight;
mod lexer;
mod library;
mod load;
mod machine;
mod operators;
mod preprocessor;
mod problem;
mod program;
mod source;
mod token;
mod types;
mod value;

pub use events::{Event, Parameter, Receiver, built_in_events};
pub use highlight::{TokenClass, highlight};
pub use library::ScriptText;
pub use load::{Compilation, Conventions, Request, compile};
pub use machine::{
    ConsoleLine, EventCall, FRAME_MS, Host, LineKind, Machine, Reply, Run, Signal, Task,
    ThreadInfo, ThreadNumber, ThreadState,
};
pub use problem::{Problem, ProblemKind, Severity, closest_name};
pub use program::{EntityUse, Function, FunctionId, Program};
pub use source::{Place, SourceFile, Sources};
pub use types::Type;
pub use value::{
    EntityNumber, Value, direction_angles, leading_number, milliseconds, rotation_from_angles,
};

//! The `jamb` program, run as a user's script would run it.

mod compiling;
mod editing;
mod reports;
mod running;
mod shell;

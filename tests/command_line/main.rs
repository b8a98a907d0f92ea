//! The `jamb` program, run as a user's script would run it.

mod compiling;
mod editing;
mod models;
mod reports;
mod running;
mod shell;

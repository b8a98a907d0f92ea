//! The `jamb` program, run as a user's script would run it.

mod compiling;
mod editing;
#[cfg(unix)]
mod guards;
mod lighting;
mod models;
mod released;
mod reports;
mod running;
mod shell;
#[cfg(unix)]
mod trust;
mod wads;

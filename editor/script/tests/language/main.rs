//! The language from source text to console lines, in a world that has only a clock.

mod bench;
mod editing;
mod errors;
mod hostile;
mod loading;
mod running;

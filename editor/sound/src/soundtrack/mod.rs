//! What is sounding at each moment of a run. It is read from the run's log, so the simulation knows
//! no sound file, and a run that is joined half-way sounds as it would have by then.

mod movers;
mod reader;
mod source;
mod speakers;

pub use self::reader::Soundtrack;

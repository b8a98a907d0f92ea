//! Each check, on small maps written out as text.

mod doors;
mod fixture;
mod script;
mod sweep;
mod text;

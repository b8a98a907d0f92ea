//! Each check, on small maps written out as text.

mod fixture;
mod script;
mod text;

//! The `.map` format in all its dialects.
//!
//! Reading has two stages. [`outline`] cuts the text into pieces that cover every byte, and
//! [`parse_primitive`] reads one brush or patch, so callers can do that on many threads.
//! Writing goes through [`Printer`], which keeps the old text of whatever did not change.

mod data;
mod dialect;
mod guess;
mod lexer;
mod outline;
mod primitive;
mod print;

pub use data::{
    Face, FacePlane, FaceSyntax, FaceTail, FaceTexture, MAX_BRUSH_FACES, MAX_FILE_BYTES,
    MAX_PATCH_SIDE, Patch, Primitive, PrimitiveKind, QuarkMark,
};
pub use dialect::{Dialect, UnknownDialect};
pub use guess::{guess_dialect, header_value};
pub use outline::{EntityOutline, Outline, PrimitiveOutline, PropertyOutline, outline};
pub use primitive::{SyntaxError, parse_primitive};
pub use print::{Number, Printer};

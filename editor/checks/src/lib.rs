//! Problems in a map and their fixes. This crate knows no screen.
//!
//! A check is a function in a file of its own, beside its fix, and one line in a list below.
//! Checks run off the interface's thread, on a revision that nothing can change under them.

mod brush_index;
mod brushes;
mod checker;
mod context;
mod doors;
mod entities;
mod leaks;
mod limits;
mod live;
mod movers;
mod problem;
mod report;
mod script;
mod seal;
pub mod sweep;
mod text;
mod wording;

pub use checker::{Checker, ExtraCheck};
pub use context::Context;
use jamb_document::{Primitive, PrimitiveId};
pub use live::LiveChecker;
pub use problem::{Fix, Mark, Place, Problem, Severity};
pub use report::Report;
pub use script::script_problems;
pub use seal::{Hole, Interior, Leak, Seal};

/// Runs after every edit, so it may walk the entities, but finds brushes by [`Context::index`].
type MapCheck = fn(&Context<'_>, &mut Vec<Problem>);

/// Runs again only when the primitive or its entity changes, so it must look at nothing else.
type PrimitiveCheck = fn(&Context<'_>, PrimitiveId, &Primitive, &mut Vec<Problem>);

#[rustfmt::skip]
const MAP_CHECKS: &[MapCheck] = &[
    leaks::leak::check,
    leaks::area_portals::check,
    brushes::duplicates::check,
    brushes::materials::check,
    brushes::wads::check,
    entities::classes::check,
    entities::models::check,
    entities::needs::check,
    entities::placement::check,
    entities::targets::check,
    entities::values::check,
    limits::check_map,
    text::damage::check_file,
    text::misread::check,
    script::check,
    doors::check,
    movers::check,
];

#[rustfmt::skip]
const PRIMITIVE_CHECKS: &[PrimitiveCheck] = &[
    leaks::area_portals::check_owner,
    brushes::contents::check,
    brushes::size::check,
    limits::check_primitive,
    text::dialect::check,
    text::damage::check_primitive,
    doors::check_stray_origin,
];

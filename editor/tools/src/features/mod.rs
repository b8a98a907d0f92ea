//! One file for each thing that a mapper can do, with its commands, gestures and tool.
//!
//! To add one, write its file and list its `COMMANDS` below. Menus follow this order.

pub mod aligning;
mod binding;
mod carving;
mod clip_tool;
pub mod door_tool;
mod doors;
mod drawing;
mod entities;
mod entity_handles;
mod finding;
pub mod grouping;
pub mod hiding;
mod hinge_tool;
mod hull_tool;
pub mod layers;
mod likeness;
pub mod linking;
pub mod materials;
mod moving;
pub mod navigation;
pub(crate) mod pasting;
mod patch_tool;
pub mod patches;
pub(crate) mod playing;
pub mod prefabs;
pub mod problems;
mod pushing;
mod radiant_mouse;
mod regions;
pub(crate) mod repeating;
pub mod rotate_tool;
pub mod ruler;
pub(crate) mod select_tool;
pub(crate) mod selecting;
pub(crate) mod snapping;
mod stretching;
mod transport;
mod turning;
mod undoing;
pub mod vertex_tool;
mod vertices;

use jamb_document::{ObjectId, PrimitiveId};
use jamb_geometry::Brush;

use crate::Editor;
use crate::command::Command;

pub(crate) const COMMANDS: &[&[Command]] = &[
    undoing::COMMANDS,
    select_tool::COMMANDS,
    &[regions::TOOL, ruler::TOOL],
    &[rotate_tool::TOOL, stretching::SCALE_TOOL, stretching::SHEAR_TOOL],
    &[clip_tool::TOOL, hull_tool::TOOL],
    vertices::TOOLS,
    selecting::COMMANDS,
    finding::COMMANDS,
    regions::COMMANDS,
    likeness::COMMANDS,
    drawing::SHAPES,
    drawing::COMMANDS,
    moving::COMMANDS,
    repeating::COMMANDS,
    moving::NUDGES,
    turning::COMMANDS,
    stretching::COMMANDS,
    grouping::COMMANDS,
    layers::COMMANDS,
    pushing::COMMANDS,
    hull_tool::COMMANDS,
    clip_tool::COMMANDS,
    vertices::COMMANDS,
    carving::COMMANDS,
    materials::COMMANDS,
    pasting::COMMANDS,
    aligning::COMMANDS,
    aligning::NUDGES,
    aligning::STRETCHES,
    patches::SHAPES,
    patches::COMMANDS,
    patch_tool::COMMANDS,
    entities::COMMANDS,
    binding::COMMANDS,
    linking::COMMANDS,
    prefabs::COMMANDS,
    hinge_tool::COMMANDS,
    doors::COMMANDS,
    playing::COMMANDS,
    transport::COMMANDS,
    transport::EVENTS,
    transport::SWITCHES,
    door_tool::COMMANDS,
    crate::door_guides::COMMANDS,
    navigation::COMMANDS,
    hiding::COMMANDS,
    snapping::COMMANDS,
    problems::COMMANDS,
];

pub(crate) fn selected_brushes(editor: &Editor) -> impl Iterator<Item = (PrimitiveId, &Brush)> {
    editor.selection().primitives().filter_map(|id| Some((id, editor.document()[id].brush()?)))
}

fn has_objects(editor: &Editor) -> bool {
    !editor.selection().objects().is_empty()
}

fn has_surfaces(editor: &Editor) -> bool {
    has_primitives(editor) || has_faces(editor)
}

fn has_faces(editor: &Editor) -> bool {
    !editor.selection().faces().is_empty()
}

fn has_primitives(editor: &Editor) -> bool {
    matches!(editor.selection().objects().last(), Some(ObjectId::Primitive(_)))
}

//! One file for each thing that a mapper can do, with its commands, gestures and tool.
//!
//! To add one, write its file and list its `COMMANDS` below. Menus follow this order.

pub mod binding;
pub mod carving;
pub mod doors;
pub mod drawing;
pub mod entities;
mod entity_handles;
pub mod finding;
pub mod grouping;
pub mod hiding;
pub mod hinge_tool;
pub mod layers;
pub mod linking;
pub mod materials;
pub mod moving;
pub mod navigation;
pub mod playing;
pub mod pushing;
pub mod select_tool;
pub mod selecting;
pub mod snapping;
pub mod transport;
pub mod turning;
pub mod undoing;

use jamb_document::ObjectId;

use crate::Editor;
use crate::command::Command;

pub(crate) const COMMANDS: &[&[Command]] = &[
    undoing::COMMANDS,
    select_tool::COMMANDS,
    selecting::COMMANDS,
    finding::COMMANDS,
    drawing::SHAPES,
    drawing::COMMANDS,
    moving::COMMANDS,
    moving::NUDGES,
    turning::COMMANDS,
    grouping::COMMANDS,
    layers::COMMANDS,
    pushing::COMMANDS,
    carving::COMMANDS,
    materials::COMMANDS,
    entities::COMMANDS,
    binding::COMMANDS,
    linking::COMMANDS,
    hinge_tool::COMMANDS,
    doors::COMMANDS,
    playing::COMMANDS,
    transport::COMMANDS,
    transport::EVENTS,
    transport::SWITCHES,
    navigation::COMMANDS,
    hiding::COMMANDS,
    snapping::COMMANDS,
];

fn has_objects(editor: &Editor) -> bool {
    !editor.selection().objects().is_empty()
}

fn has_primitives(editor: &Editor) -> bool {
    matches!(editor.selection().objects().last(), Some(ObjectId::Primitive(_)))
}

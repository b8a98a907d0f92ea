//! Asking about the selection, and selecting with a click, as every tool does.

use glam::DVec3;
use jamb_document::assembly::Assembly;
use jamb_document::edit::Outcome;
use jamb_document::{Hit, ObjectId, PrimitiveId, Selection, objects};
use jamb_geometry::{Aabb, Brush};

use crate::core::Editor;
use crate::input::Pointer;

pub(crate) fn selected_brushes(editor: &Editor) -> impl Iterator<Item = (PrimitiveId, &Brush)> {
    editor.selection().primitives().filter_map(|id| Some((id, editor.document()[id].brush()?)))
}

pub(crate) fn has_objects(editor: &Editor) -> bool {
    !editor.selection().objects().is_empty()
}

pub(crate) fn has_surfaces(editor: &Editor) -> bool {
    has_primitives(editor) || has_faces(editor)
}

pub(crate) fn has_faces(editor: &Editor) -> bool {
    !editor.selection().faces().is_empty()
}

pub(crate) fn has_primitives(editor: &Editor) -> bool {
    matches!(editor.selection().objects().last(), Some(ObjectId::Primitive(_)))
}

/// Asked every frame, so a very large selection gets the benefit of the doubt.
pub fn has_patches(editor: &Editor) -> bool {
    const MOST_LOOKED_AT: usize = 1024;
    let mut primitives = editor.selection().primitives().enumerate();
    primitives.any(|(index, id)| index == MOST_LOOKED_AT || editor.document()[id].patch().is_some())
}

/// Refuses unless whole objects are selected.
pub(crate) fn selected_box(editor: &Editor) -> Outcome<Aabb> {
    match editor.selection_bounds() {
        Some(bounds) if has_objects(editor) => Ok(bounds),
        _ => Err("select something first".into()),
    }
}

pub(crate) fn selection_center(editor: &Editor) -> Outcome<DVec3> {
    objects::selection_center(editor.document(), editor.selection())
        .ok_or_else(|| "select something first".into())
}

/// The selection can be grabbed through whatever covers it, since it is drawn through it too.
pub(crate) fn selected_point_under(editor: &mut Editor, pointer: &Pointer) -> Option<DVec3> {
    if editor.selection().objects().is_empty() {
        return None;
    }
    let hits = editor.hits(pointer);
    hits.iter().find(|hit| editor.selection().contains(hit.object)).map(|hit| hit.point)
}

/// What a click takes, and whether it keeps what was selected.
#[derive(Clone, Copy, Default)]
pub(crate) struct SelectMode {
    pub extends: bool,
    pub takes_faces: bool,
}

/// For a click in a tool other than the select tool: Ctrl toggles, and Shift takes a face.
pub(crate) fn select_clicked(editor: &mut Editor, pointer: &Pointer) {
    let mode = SelectMode { extends: pointer.modifiers.ctrl, takes_faces: pointer.modifiers.shift };
    select_under(editor, pointer, mode);
}

pub(crate) fn hit_for(editor: &mut Editor, pointer: &Pointer, takes_faces: bool) -> Option<Hit> {
    if takes_faces { editor.surface_hit(pointer) } else { editor.hit(pointer) }
}

pub(crate) fn select_under(editor: &mut Editor, pointer: &Pointer, mode: SelectMode) {
    let mut selection =
        if mode.extends { editor.selection().clone() } else { Selection::default() };
    if let Some(hit) = hit_for(editor, pointer, mode.takes_faces) {
        match hit.face {
            Some(face) if mode.takes_faces => selection.toggle_face(face),
            _ => {
                let clicked = in_place_of(editor, hit.object);
                let was_selected = selection.contains(clicked[0]);
                for id in clicked {
                    if selection.contains(id) == was_selected {
                        editor.toggle_with_group(&mut selection, id);
                    }
                }
            }
        }
    }
    editor.select(selection);
}

/// The object itself, or the leaf of a door whose hinge or block it is. Never empty.
fn in_place_of(editor: &Editor, id: ObjectId) -> Vec<ObjectId> {
    let document = editor.document();
    let mut leaves = Vec::new();
    if let Some(owner) = document.owner(id)
        && let Some(door) = Assembly::of(document, &editor.game().profile, owner)
        && !door.leaves.contains(&owner)
    {
        let brushes = door.leaves.iter().flat_map(|&leaf| document.primitives_of(leaf));
        leaves.extend(brushes.map(|(id, _)| ObjectId::from(id)).filter(|&id| editor.can_pick(id)));
    }
    if leaves.is_empty() { vec![id] } else { leaves }
}

pub(crate) fn select_or_extend(editor: &mut Editor, chosen: Selection, extends: bool) {
    if !extends {
        return editor.select(chosen);
    }
    let mut selection = editor.selection().clone();
    if chosen.faces().is_empty() {
        selection.extend(chosen.objects().iter().copied());
    } else {
        selection.extend_faces(chosen.faces().iter().copied());
    }
    editor.select(selection);
}

/// Selects those that the map still has, each entity with its brushes. The world comes without
/// them.
pub(crate) fn select_objects(editor: &mut Editor, objects: impl IntoIterator<Item = ObjectId>) {
    let document = editor.document();
    let mut selection = Selection::default();
    for id in objects.into_iter().filter(|&id| document.contains(id)) {
        match id {
            ObjectId::Entity(entity) if entity != document.world() => {
                selection.extend(Selection::of_entity(document, entity).objects().iter().copied());
            }
            _ => selection.extend([id]),
        }
    }
    editor.select(selection);
}

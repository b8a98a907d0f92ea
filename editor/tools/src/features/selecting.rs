//! Choosing objects and faces: by number, by click, by painting and by drilling through.

use jamb_document::{Document, EntityId, FaceId, ObjectId, PrimitiveId, Selection, hierarchy};

use super::{grouping, has_primitives};
use crate::command::{Arguments, Command};
use crate::input::Pointer;
use crate::tool::{Gesture, Hint};
use crate::{Editor, Outcome};

pub(super) const COMMANDS: &[Command] = &[
    Command::new("select all", "Select all", |editor, _| {
        choose(editor, editor.all_in_reach(), false)
    })
    .help("Selects every brush, patch and point entity that is not hidden or locked.")
    .menu("Select")
    .keys(&["Ctrl+A"]),
    Command::new("select none", "Select none", |editor, _| {
        choose(editor, Selection::default(), false)
    })
    .help("Clears the selection.")
    .menu("Select")
    .keys(&["Ctrl+Shift+A"]),
    Command::new("select siblings", "Select whole entity", select_siblings)
        .help("Adds the other brushes of each selected brush entity.")
        .menu("Select")
        .keys(&["Ctrl+B"])
        .enabled_when(has_primitives),
    Command::new("select entity", "Select entity by number", |editor, arguments| {
        select_entity(editor, arguments, false)
    })
    .help("Selects an entity by the number that the compiler gives it.")
    .usage("E")
    .menu("Select"),
    Command::new("select brush", "Select brush by number", |editor, arguments| {
        select_brush(editor, arguments, false)
    })
    .help("Selects brush or patch B of entity E, as the compiler numbers them.")
    .usage("E B")
    .menu("Select"),
    Command::new("select face", "Select face by number", |editor, arguments| {
        select_face(editor, arguments, false)
    })
    .help("Selects face F of that brush, counted from 0 in file order.")
    .usage("E B F"),
    Command::new("select add all", "Add everything to the selection", |editor, _| {
        choose(editor, editor.all_in_reach(), true)
    })
    .help("Extends the selection with everything."),
    Command::new("select add entity", "Add entity by number", |editor, arguments| {
        select_entity(editor, arguments, true)
    })
    .help("Extends the selection with an entity.")
    .usage("E"),
    Command::new("select add brush", "Add brush by number", |editor, arguments| {
        select_brush(editor, arguments, true)
    })
    .help("Extends the selection with a brush or patch.")
    .usage("E B"),
    Command::new("select add face", "Add face by number", |editor, arguments| {
        select_face(editor, arguments, true)
    })
    .help("Extends the selection with a face.")
    .usage("E B F"),
];

pub(super) fn choose(editor: &mut Editor, chosen: Selection, extends: bool) -> Outcome {
    let mut selection = editor.selection().clone();
    match (extends, chosen.faces().is_empty()) {
        (false, _) => selection = chosen,
        (true, true) => selection.extend(chosen.objects().iter().copied()),
        (true, false) => selection.extend_faces(chosen.faces().iter().copied()),
    }
    editor.select(selection);
    Ok(())
}

fn numbered_entity(document: &Document, arguments: &mut Arguments) -> Outcome<EntityId> {
    let number = arguments.count()?;
    let found = document.entities().nth(number).map(|(id, _)| id);
    found.ok_or_else(|| {
        format!(
            "there is no entity {number}: the map has {}, counted from 0",
            document.entity_count()
        )
        .into()
    })
}

fn numbered_primitive(document: &Document, arguments: &mut Arguments) -> Outcome<PrimitiveId> {
    let (owner, number) = (numbered_entity(document, arguments)?, arguments.count()?);
    let found = document.primitives_of(owner).nth(number).map(|(id, _)| id);
    found.ok_or_else(|| {
        format!(
            "there is no brush {number}: that entity has {}, counted from 0",
            document.primitives_of(owner).count()
        )
        .into()
    })
}

fn select_entity(editor: &mut Editor, arguments: &mut Arguments, extends: bool) -> Outcome {
    let id = numbered_entity(editor.document(), arguments)?;
    arguments.end()?;
    choose(editor, Selection::of_entity(editor.document(), id), extends)
}

fn select_brush(editor: &mut Editor, arguments: &mut Arguments, extends: bool) -> Outcome {
    let id = numbered_primitive(editor.document(), arguments)?;
    arguments.end()?;
    choose(editor, Selection::of([id]), extends)
}

fn select_face(editor: &mut Editor, arguments: &mut Arguments, extends: bool) -> Outcome {
    let (brush, face) = (numbered_primitive(editor.document(), arguments)?, arguments.count()?);
    arguments.end()?;
    let count = editor.document()[brush].brush().map_or(0, |brush| brush.faces().len());
    if face >= count {
        return Err(
            format!("there is no face {face}: that brush has {count}, counted from 0").into()
        );
    }
    choose(editor, Selection::of_faces([FaceId { brush, face }]), extends)
}

fn select_siblings(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let document = editor.document();
    let owners = editor
        .selection()
        .owners(document)
        .into_iter()
        .filter(|&id| !hierarchy::is_container(document, id));
    let siblings =
        Selection::of(owners.flat_map(|owner| document.primitives_of(owner)).map(|(id, _)| id));
    choose(editor, siblings, true)
}

/// Selects what is under the pointer. Ctrl toggles, and Shift takes a face.
pub fn click(editor: &mut Editor, pointer: &Pointer) {
    let (hit, mut selection) = (editor.hit(pointer), editor.selection().clone());
    if !pointer.modifiers.ctrl {
        selection = Selection::default();
    }
    match hit.map(|hit| (hit.object, hit.face.filter(|_| pointer.modifiers.shift))) {
        Some((_, Some(face))) => selection.toggle_face(face),
        Some((object, None)) => editor.toggle_with_group(&mut selection, object),
        None => {}
    }
    editor.select(selection);
}

/// Selects the whole entity under the pointer, or with Shift all faces of the brush.
pub fn double_click(editor: &mut Editor, pointer: &Pointer) -> Outcome {
    let under = editor.hit(pointer).map(|hit| hit.object);
    if !pointer.modifiers.shift && grouping::double_click(editor, under) {
        return Ok(());
    }
    let Some(ObjectId::Primitive(id)) = under else { return Ok(()) };
    if pointer.modifiers.shift && pointer.modifiers.alt {
        let faces = Vec::from_iter(editor.hit(pointer).and_then(|hit| hit.face));
        let surface = super::likeness::surface_around(editor, faces);
        return choose(editor, surface, pointer.modifiers.ctrl);
    }
    let (document, primitive) = (editor.document(), &editor.document()[id]);
    let chosen = match primitive.brush().filter(|_| pointer.modifiers.shift) {
        Some(brush) => {
            Selection::of_faces(brush.visible_faces().map(|(face, _)| FaceId { brush: id, face }))
        }
        None if hierarchy::is_container(document, primitive.owner()) => Selection::of([id]),
        None => Selection::of_entity(document, primitive.owner()),
    };
    choose(editor, chosen, pointer.modifiers.ctrl)
}

/// Moves the selection to the next object behind it, or back.
pub(crate) fn drill(editor: &mut Editor, pointer: &Pointer, goes_deeper: bool) {
    let hits = editor.hits(pointer);
    let is_selected = |hit: &jamb_document::Hit| editor.selection().contains(hit.object);
    let next = match hits.iter().position(is_selected) {
        Some(at) if goes_deeper => {
            at + hits[at..].iter().take_while(|hit| is_selected(hit)).count()
        }
        Some(at) => at.saturating_sub(1),
        None => 0,
    };
    if let Some(hit) = hits.get(next) {
        editor.select(editor.with_groups(Selection::of([hit.object])));
    }
}

/// Adds whatever the pointer passes over: objects, or faces if it began with Shift.
pub struct Paint {
    takes_faces: bool,
    last: Pointer,
    before: Selection,
}

impl Paint {
    pub fn new(editor: &Editor, start: &Pointer) -> Self {
        Self {
            takes_faces: start.modifiers.shift,
            last: *start,
            before: editor.selection().clone(),
        }
    }
}

impl Gesture for Paint {
    fn label(&self) -> &'static str {
        "Select"
    }

    fn update(&mut self, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut selection = editor.selection().clone();
        for sample in pointer.stroke_from(self.last.position) {
            match editor.hit(&sample) {
                Some(hit) if self.takes_faces => selection.extend_faces(hit.face),
                hit => selection.extend(hit.map(|hit| hit.object)),
            }
        }
        self.last = *pointer;
        editor.select(editor.with_groups(selection));
        Ok(())
    }

    fn cancel(&mut self, editor: &mut Editor) {
        editor.select(std::mem::take(&mut self.before));
    }

    fn hints(&self) -> Vec<Hint> {
        vec![("Drag", "add what the pointer passes over")]
    }
}

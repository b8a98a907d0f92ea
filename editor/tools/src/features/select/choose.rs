//! Choosing objects and faces: by number, by click, by painting and by drilling through.

use jamb_document::edit::Outcome;
use jamb_document::{Document, FaceId, ObjectId, Selection, hierarchy};

use super::similar::surface_around;
use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;
use crate::features::organise::groups;
use crate::input::Pointer;
use crate::tool::selection::{
    SelectMode, has_primitives, hit_for, select_objects, select_or_extend,
};
use crate::tool::{Gesture, Hint};

#[derive(Clone, Debug)]
pub enum SelectAction {
    All {
        extends: bool,
    },
    /// Selects those of these that the map still has.
    Set(Selection),
    /// Selects these, each entity with its brushes.
    Objects(Vec<ObjectId>),
    Siblings,
    /// As the compiler numbers them.
    Numbered {
        entity: usize,
        brush: Option<usize>,
        face: Option<usize>,
        extends: bool,
    },
}

type Command = FeatureCommand<SelectAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("select all", "Select all", |_| Ok(SelectAction::All { extends: false }))
        .help("Selects every brush, patch and point entity that is not hidden or locked.")
        .menu("Select")
        .keys(&["Ctrl+A"]),
    Command::new("select none", "Select none", |_| Ok(SelectAction::Set(Selection::default())))
        .help("Clears the selection.")
        .menu("Select")
        .keys(&["Ctrl+Shift+A"]),
    Command::new("select siblings", "Select whole entity", |_| Ok(SelectAction::Siblings))
        .help("Adds the other brushes of each selected brush entity.")
        .menu("Select")
        .keys(&["Ctrl+B"])
        .enabled_when(has_primitives),
    Command::new("select entity", "Select entity by number", |words| read_numbers(words, 1, false))
        .help("Selects an entity by the number that the compiler gives it.")
        .usage("E")
        .menu("Select"),
    Command::new("select brush", "Select brush by number", |words| read_numbers(words, 2, false))
        .help("Selects brush or patch B of entity E, as the compiler numbers them.")
        .usage("E B")
        .menu("Select"),
    Command::new("select face", "Select face by number", |words| read_numbers(words, 3, false))
        .help("Selects face F of that brush, counted from 0 in file order.")
        .usage("E B F"),
    Command::new("select add all", "Add everything to the selection", |_| {
        Ok(SelectAction::All { extends: true })
    })
    .help("Extends the selection with everything."),
    Command::new("select add entity", "Add entity by number", |words| read_numbers(words, 1, true))
        .help("Extends the selection with an entity.")
        .usage("E"),
    Command::new("select add brush", "Add brush by number", |words| read_numbers(words, 2, true))
        .help("Extends the selection with a brush or patch.")
        .usage("E B"),
    Command::new("select add face", "Add face by number", |words| read_numbers(words, 3, true))
        .help("Extends the selection with a face.")
        .usage("E B F"),
];

impl SelectAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::All { extends } => {
                let all = editor.selectable(editor.all_objects());
                select_or_extend(editor, all, extends);
            }
            Self::Set(mut selection) => {
                selection.prune(editor.document());
                editor.select(selection);
            }
            Self::Objects(objects) => select_objects(editor, objects),
            Self::Siblings => select_or_extend(editor, siblings(editor), true),
            Self::Numbered { entity, brush, face, extends } => {
                select_or_extend(editor, numbered(editor.document(), entity, brush, face)?, extends)
            }
        }
        Ok(())
    }
}

/// Reads an entity's number, then up to `depth` a brush's and a face's.
fn read_numbers(words: &mut Arguments, depth: usize, extends: bool) -> Outcome<SelectAction> {
    let entity = words.count()?;
    let brush = (depth > 1).then(|| words.count()).transpose()?;
    let face = (depth > 2).then(|| words.count()).transpose()?;
    Ok(SelectAction::Numbered { entity, brush, face, extends })
}

fn numbered(
    document: &Document,
    entity: usize,
    brush: Option<usize>,
    face: Option<usize>,
) -> Outcome<Selection> {
    let missing = |kind, number, holder, count| {
        format!("there is no {kind} {number}: {holder} has {count}, counted from 0")
    };
    let found = document.entities().nth(entity);
    let (owner, _) =
        found.ok_or_else(|| missing("entity", entity, "the map", document.entity_count()))?;
    let Some(number) = brush else { return Ok(Selection::of_entity(document, owner)) };
    let found = document.primitives_of(owner).nth(number);
    let (brush, primitive) = found.ok_or_else(|| {
        missing("brush", number, "that entity", document.primitives_of(owner).count())
    })?;
    let Some(face) = face else { return Ok(Selection::of([brush])) };
    let count = primitive.brush().map_or(0, |brush| brush.faces().len());
    if face >= count {
        return Err(missing("face", face, "that brush", count).into());
    }
    Ok(Selection::of_faces([FaceId { brush, face }]))
}

fn siblings(editor: &Editor) -> Selection {
    let document = editor.document();
    let mut owners = editor.selection().owners(document);
    owners.retain(|&id| !hierarchy::is_container(document, id));
    Selection::of(
        owners.into_iter().flat_map(|owner| document.primitives_of(owner)).map(|(id, _)| id),
    )
}

/// Selects the whole entity under the pointer, or all faces of the brush. Alt takes the whole flat
/// surface in place of those faces.
pub(super) fn double_click(editor: &mut Editor, pointer: &Pointer, mode: SelectMode) {
    let hit = hit_for(editor, pointer, mode.takes_faces);
    let under = hit.map(|hit| hit.object);
    if !mode.takes_faces && groups::double_click(editor, under) {
        return;
    }
    let id = match under {
        Some(ObjectId::Primitive(id)) => id,
        // Out of the selection group that the first click took.
        Some(entity) if !mode.extends => return select_objects(editor, [entity]),
        _ => return,
    };
    let document = editor.document();
    let chosen = match document[id].brush() {
        _ if mode.takes_faces && pointer.modifiers.alt => {
            surface_around(editor, Vec::from_iter(hit.and_then(|hit| hit.face)))
        }
        Some(brush) if mode.takes_faces => {
            let faces = brush.visible_faces().map(|(face, _)| FaceId { brush: id, face });
            Selection::of_faces(faces.filter(|&face| editor.shows_face(face)))
        }
        _ if hierarchy::is_container(document, document[id].owner()) => Selection::of([id]),
        _ => Selection::of_entity(document, document[id].owner()),
    };
    select_or_extend(editor, chosen, mode.extends);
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

/// Adds whatever the pointer passes over: objects, or faces.
pub(super) struct Paint {
    takes_faces: bool,
    last: Pointer,
    before: Selection,
}

impl Paint {
    pub fn new(editor: &Editor, start: &Pointer, takes_faces: bool) -> Self {
        Self { takes_faces, last: *start, before: editor.selection().clone() }
    }
}

impl<T> Gesture<T> for Paint {
    fn label(&self) -> &'static str {
        "Select"
    }

    fn update(&mut self, _: &mut T, editor: &mut Editor, pointer: &Pointer) -> Outcome {
        let mut selection = editor.selection().clone();
        for sample in pointer.stroke_from(self.last.position) {
            match hit_for(editor, &sample, self.takes_faces) {
                Some(hit) if self.takes_faces => selection.extend_faces(hit.face),
                hit => selection.extend(hit.map(|hit| hit.object)),
            }
        }
        self.last = *pointer;
        editor.select(editor.as_clicked(selection));
        Ok(())
    }

    fn cancel(&mut self, _: &mut T, editor: &mut Editor) {
        editor.select(std::mem::take(&mut self.before));
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::Fixed("Drag", "add what the pointer passes over")]
    }
}

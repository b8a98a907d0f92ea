//! Selecting by what things are: the rest, a class, a material, or one flat surface.

use std::collections::BTreeSet;

use jamb_document::edit::Outcome;
use jamb_document::{FaceId, ObjectId, Selection};
use jamb_geometry::tolerance::THINNEST_PIECE;
use jamb_geometry::{Brush, Plane, polygon};

use crate::command::FeatureCommand;
use crate::core::Editor;
use crate::tool::selection::has_faces;

#[derive(Clone, Debug)]
pub enum SimilarAction {
    Invert,
    /// Without a class, those that are selected.
    Class(Option<String>),
    /// Without a name, the materials of the selection, or else the current one.
    Material {
        name: Option<String>,
        takes_faces: bool,
    },
    Coplanar,
}

type Command = FeatureCommand<SimilarAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("select invert", "Invert selection", |_| Ok(SimilarAction::Invert))
        .help(
            "Selects what is not selected. With faces selected: the other faces of their brushes.",
        )
        .menu("Select")
        .keys(&["Ctrl+Alt+A"]),
    Command::new("select class", "Select by class", |words| {
        Ok(SimilarAction::Class(words.optional_word()))
    })
    .help("Selects every entity of this class, or else of the classes that are selected.")
    .usage("[CLASS]")
    .menu("Select"),
    Command::new("select material", "Select brushes by material", |words| {
        Ok(SimilarAction::Material { name: words.optional_word(), takes_faces: false })
    })
    .help("Selects brushes and patches with this material, else the selection's or the current.")
    .usage("[NAME]")
    .menu("Select"),
    Command::new("select material faces", "Select faces by material", |words| {
        Ok(SimilarAction::Material { name: words.optional_word(), takes_faces: true })
    })
    .help("Selects the faces with this material, else the selection's or the current one.")
    .usage("[NAME]")
    .menu("Select"),
    Command::new("select coplanar", "Select whole surface", |_| Ok(SimilarAction::Coplanar))
        .help("Adds the faces that go on from the selected ones in the same plane.")
        .menu("Select")
        .enabled_when(has_faces),
];

impl SimilarAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Invert => {
                invert(editor);
                Ok(())
            }
            Self::Class(class) => by_class(editor, class),
            Self::Material { name, takes_faces } => by_material(editor, name, takes_faces),
            Self::Coplanar => {
                let faces = Vec::from_iter(editor.selection().faces().iter().copied());
                let surface = surface_around(editor, faces);
                replace(editor, surface, "select a face first")
            }
        }
    }
}

fn replace(editor: &mut Editor, found: Selection, why_none: &str) -> Outcome {
    if found.is_empty() {
        return Err(why_none.into());
    }
    editor.select(found);
    Ok(())
}

fn faces_of(editor: &Editor, id: ObjectId) -> impl Iterator<Item = (FaceId, &Brush)> {
    let brush = match id {
        ObjectId::Primitive(id) => editor.document()[id].brush().map(|brush| (id, brush)),
        ObjectId::Entity(_) => None,
    };
    brush.into_iter().flat_map(|(id, brush)| {
        brush.visible_faces().map(move |(face, _)| (FaceId { brush: id, face }, brush))
    })
}

fn invert(editor: &mut Editor) {
    let old = editor.selection().clone();
    let new = if old.faces().is_empty() {
        let all = editor.selectable(editor.all_objects());
        Selection::of(all.objects().difference(old.objects()).copied())
    } else {
        let all = old.faces().iter().flat_map(|id| faces_of(editor, id.brush.into()));
        Selection::of_faces(all.map(|(id, _)| id).filter(|id| !old.faces().contains(id)))
    };
    editor.select(new);
}

fn by_class(editor: &mut Editor, typed: Option<String>) -> Outcome {
    let document = editor.document();
    let owners = editor.selection().owners(document);
    let classes: BTreeSet<_> = match &typed {
        Some(class) => [class.as_str()].into(),
        None if editor.selection().is_empty() => {
            return Err("select an entity first, or name a class".into());
        }
        None => owners.iter().map(|&id| document[id].class()).collect(),
    };
    let is_wanted = |&id: &ObjectId| {
        let class = document.owner(id).map_or("", |owner| document[owner].class());
        classes.iter().any(|wanted| wanted.eq_ignore_ascii_case(class))
    };
    let wanted: Vec<_> = editor.all_objects().into_iter().filter(is_wanted).collect();
    let found = Selection::of(editor.keep_pickable(wanted));
    replace(editor, found, "nothing of that class can be selected")
}

fn by_material(editor: &mut Editor, typed: Option<String>, takes_faces: bool) -> Outcome {
    let document = editor.document();
    let selection = editor.selection();
    let mut names = BTreeSet::from_iter(typed.map(|it| it.as_str().into()));
    if names.is_empty() {
        names.extend(selection.primitives().flat_map(|id| document[id].shape().materials()));
        let faces = selection.faces().iter();
        names.extend(faces.filter_map(|id| document[id.brush].shape().materials().nth(id.face)));
    }
    if names.is_empty() {
        names.insert(editor.material);
    }
    let is_wanted = |name: &str| names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
    let primitives =
        document.primitives().filter(|(_, it)| it.shape().materials().any(|it| is_wanted(&it)));
    let objects =
        editor.keep_pickable(Vec::from_iter(primitives.map(|(id, _)| id.into()))).into_iter();
    let found = if takes_faces {
        let faces = objects.flat_map(|id| faces_of(editor, id));
        let faces = faces.filter(|(id, brush)| is_wanted(&brush.faces()[id.face].surface.material));
        Selection::of_faces(faces.map(|(id, _)| id))
    } else {
        Selection::of(objects)
    };
    replace(editor, found, "nothing with that material can be selected")
}

/// These faces, and all that are joined to them in one plane and one entity.
pub(crate) fn surface_around(editor: &mut Editor, mut pending: Vec<FaceId>) -> Selection {
    let mut found: BTreeSet<_> = pending.iter().copied().collect();
    while let Some(id) = pending.pop() {
        let Some(brush) = editor.document()[id.brush].brush().cloned() else { continue };
        let near = editor.index().near(brush.bounds().grown(THINNEST_PIECE));
        let plane = brush.faces()[id.face].plane();
        let grown = |side: Plane| Plane { distance: side.distance + THINNEST_PIECE, ..side };
        let sides = Vec::from_iter(brush.faces().iter().map(|it| grown(it.plane())));
        let is_joined = |other: &Brush, face: usize| {
            !polygon::clipped(other.corners(face).collect(), &sides).is_empty()
        };
        let document = editor.document();
        let entity_of = |id| document.owner(id).filter(|&it| !document.is_world_or_group(it));
        let is_kin = |other| entity_of(other) == entity_of(id.brush.into());
        let near = near.into_iter().filter(|&id| editor.can_pick(id) && is_kin(id));
        for (id, other) in near.flat_map(|id| faces_of(editor, id)) {
            let is_coplanar = other.faces()[id.face].plane().coincides_with(plane);
            if is_coplanar && is_joined(other, id.face) && found.insert(id) {
                pending.push(id);
            }
        }
    }
    Selection::of_faces(found)
}

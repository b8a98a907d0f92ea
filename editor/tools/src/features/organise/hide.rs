//! Hiding, isolating and locking. None of them changes the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_document::edit::Outcome;
use jamb_document::objects::Extent;
use jamb_document::{ObjectId, Selection, surfaces};
use jamb_geometry::MaterialName;

use crate::command::FeatureCommand;
use crate::core::Editor;
use crate::tool::selection::has_objects;

#[derive(Clone, Debug)]
pub enum HideAction {
    Hide,
    Isolate,
    ShowAll,
    Lock,
    UnlockAll,
    SetHidden {
        objects: Vec<ObjectId>,
        is_hidden: bool,
    },
    SetLocked {
        objects: Vec<ObjectId>,
        is_locked: bool,
    },
    /// Without a name, the materials of the selected faces, brushes and patches.
    SetMaterialHidden {
        name: Option<MaterialName>,
        is_hidden: bool,
    },
}

type Command = FeatureCommand<HideAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("hide", "Hide", |_| Ok(HideAction::Hide))
        .help("Hides the selection until everything is shown again.")
        .menu("View")
        .keys(&["H", "Ctrl+Alt+I"])
        .enabled_when(has_objects),
    Command::new("hide material", "Hide faces of this material", |words| {
        let name = words.optional_word().map(|name| name.as_str().into());
        Ok(HideAction::SetMaterialHidden { name, is_hidden: true })
    })
    .help(
        "Hides every face of that material, or else of the selection's, until all is shown again.",
    )
    .usage("[MATERIAL]")
    .menu("View")
    .keys(&["Ctrl+Alt+H"]),
    Command::new("isolate", "Isolate", |_| Ok(HideAction::Isolate))
        .help("Hides everything but the selection.")
        .menu("View")
        .keys(&["Ctrl+I"])
        .enabled_when(has_objects),
    Command::new("show all", "Show all", |_| Ok(HideAction::ShowAll))
        .help("Shows hidden objects and materials. Layers and filters stay as they are.")
        .menu("View")
        .keys(&["Shift+H", "Ctrl+Shift+I"])
        .enabled_when(|editor| {
            let visibility = editor.visibility();
            !visibility.hidden.is_empty() || !visibility.filters.materials.is_empty()
        }),
    Command::new("lock", "Lock", |_| Ok(HideAction::Lock))
        .help("Keeps the selection in view, but out of reach of clicks and carving.")
        .menu("View")
        .enabled_when(has_objects),
    Command::new("unlock all", "Unlock all", |_| Ok(HideAction::UnlockAll))
        .help("Unlocks what was locked. Layers stay as they are.")
        .menu("View")
        .enabled_when(|editor| !editor.visibility().locked.is_empty()),
];

impl HideAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Hide => set_hidden(editor, selected(editor)?, true),
            Self::Isolate => {
                let others = Selection::all(editor.document()).objects() - &selected(editor)?;
                editor.change_visibility(|visibility| visibility.hidden = Arc::new(others));
            }
            Self::ShowAll => editor.change_visibility(|visibility| {
                visibility.hidden = Arc::default();
                visibility.filters.materials.clear();
            }),
            Self::Lock => set_locked(editor, selected(editor)?, true),
            Self::UnlockAll => {
                editor.change_visibility(|visibility| visibility.locked = Arc::default())
            }
            Self::SetHidden { objects, is_hidden } => set_hidden(editor, objects, is_hidden),
            Self::SetLocked { objects, is_locked } => set_locked(editor, objects, is_locked),
            Self::SetMaterialHidden { name, is_hidden } => {
                let names = name.map_or_else(|| selected_materials(editor), |it| Ok(vec![it]))?;
                editor.change_visibility(|visibility| {
                    for name in names.iter().map(|name| name.to_lowercase()) {
                        if is_hidden {
                            visibility.filters.materials.insert(name);
                        } else {
                            visibility.filters.materials.remove(&name);
                        }
                    }
                });
            }
        }
        Ok(())
    }
}

/// With the hinges of the doors among them.
fn selected(editor: &Editor) -> Outcome<BTreeSet<ObjectId>> {
    let extent = Extent::of(editor.document(), editor.game(), editor.selection());
    let mut objects = editor.selection().objects().clone();
    objects.extend(extent.primitives.into_iter().map(ObjectId::from));
    if objects.is_empty() { Err("select something first".into()) } else { Ok(objects) }
}

fn selected_materials(editor: &Editor) -> Outcome<Vec<MaterialName>> {
    let document = editor.document();
    let selected = surfaces::selected(document, editor.game(), editor.selection());
    let names = BTreeSet::from_iter(selected.into_iter().filter_map(|id| id.material(document)));
    if names.is_empty() {
        return Err("select a face first, or name a material".into());
    }
    Ok(names.into_iter().collect())
}

fn set_all(set: &mut Arc<BTreeSet<ObjectId>>, ids: impl IntoIterator<Item = ObjectId>, on: bool) {
    let set = Arc::make_mut(set);
    for id in ids {
        if on {
            set.insert(id)
        } else {
            set.remove(&id)
        };
    }
}

fn set_hidden(editor: &mut Editor, ids: impl IntoIterator<Item = ObjectId>, is_hidden: bool) {
    editor.change_visibility(|visibility| set_all(&mut visibility.hidden, ids, is_hidden));
}

fn set_locked(editor: &mut Editor, ids: impl IntoIterator<Item = ObjectId>, is_locked: bool) {
    editor.change_visibility(|visibility| set_all(&mut visibility.locked, ids, is_locked));
}

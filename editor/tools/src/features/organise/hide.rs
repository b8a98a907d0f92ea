//! Hiding, isolating, locking and filters. None of them changes the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_document::edit::Outcome;
use jamb_document::objects::Extent;
use jamb_document::{Filter, ObjectId, Selection};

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
    SetHidden { objects: Vec<ObjectId>, is_hidden: bool },
    SetLocked { objects: Vec<ObjectId>, is_locked: bool },
    ToggleFilter(Filter),
}

type Command = FeatureCommand<HideAction>;

macro_rules! filter {
    ($word:literal, $label:literal, $filter:ident, $what:literal) => {
        Command::new(concat!("filter ", $word), $label, |_| {
            Ok(HideAction::ToggleFilter(Filter::$filter))
        })
        .help(concat!("Shows or leaves out ", $what, "."))
        .menu("View/Filters")
        .checked_when(|editor| !editor.preferences.get().filters.contains(Filter::$filter))
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("hide", "Hide", |_| Ok(HideAction::Hide))
        .help("Hides the selection until everything is shown again.")
        .menu("View")
        .keys(&["H", "Ctrl+Alt+I"])
        .enabled_when(has_objects),
    Command::new("isolate", "Isolate", |_| Ok(HideAction::Isolate))
        .help("Hides everything but the selection.")
        .menu("View")
        .keys(&["Ctrl+I"])
        .enabled_when(has_objects),
    Command::new("show all", "Show all", |_| Ok(HideAction::ShowAll))
        .help(
            "Shows what was hidden or left out by isolating. Layers and filters stay as they are.",
        )
        .menu("View")
        .keys(&["Shift+H", "Ctrl+Shift+I"])
        .enabled_when(|editor| !editor.visibility().hidden.is_empty()),
    Command::new("lock", "Lock", |_| Ok(HideAction::Lock))
        .help("Keeps the selection in view, but out of reach of clicks and carving.")
        .menu("View")
        .enabled_when(has_objects),
    Command::new("unlock all", "Unlock all", |_| Ok(HideAction::UnlockAll))
        .help("Unlocks what was locked. Layers stay as they are.")
        .menu("View")
        .enabled_when(|editor| !editor.visibility().locked.is_empty()),
    filter!("clip", "Show clip brushes", Clip, "brushes that block players, monsters or bots"),
    filter!("trigger", "Show triggers", Trigger, "triggers"),
    filter!("hint", "Show hint brushes", Hint, "hint and skip brushes"),
    filter!("caulk", "Show caulk brushes", Caulk, "brushes that are caulk on every side"),
    filter!("detail", "Show detail", Detail, "detail brushes"),
    filter!("patches", "Show patches", Patches, "patches"),
    filter!("lights", "Show lights", Lights, "light entities"),
    filter!("models", "Show models", Models, "entities that place a model"),
];

impl HideAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Hide => set_hidden(editor, selected(editor)?, true),
            Self::Isolate => {
                let others = Selection::all(editor.document()).objects() - &selected(editor)?;
                editor.change_visibility(|visibility| visibility.hidden = Arc::new(others));
            }
            Self::ShowAll => {
                editor.change_visibility(|visibility| visibility.hidden = Arc::default())
            }
            Self::Lock => set_locked(editor, selected(editor)?, true),
            Self::UnlockAll => {
                editor.change_visibility(|visibility| visibility.locked = Arc::default())
            }
            Self::SetHidden { objects, is_hidden } => set_hidden(editor, objects, is_hidden),
            Self::SetLocked { objects, is_locked } => set_locked(editor, objects, is_locked),
            Self::ToggleFilter(filter) => {
                editor.preferences.update(|it| it.filters.toggle(filter));
                editor.follow_filters();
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

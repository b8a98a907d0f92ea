//! Hiding, isolating, locking and filters. None of them changes the map.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_document::{Filter, ObjectId, Selection, objects::Extent};

use super::has_objects;
use crate::command::{Arguments, Command};
use crate::{Editor, Outcome};

macro_rules! filter {
    ($word:literal, $label:literal, $filter:ident, $what:literal) => {
        Command::new(concat!("filter ", $word), $label, |editor, _| {
            toggle_filter(editor, Filter::$filter)
        })
        .help(concat!("Shows or leaves out ", $what, "."))
        .menu("View/Filters")
        .checked_when(|editor| !editor.visibility().filters.contains(&Filter::$filter))
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("hide", "Hide", hide)
        .help("Hides the selection until everything is shown again.")
        .menu("View")
        .keys(&["H", "Ctrl+Alt+I"])
        .enabled_when(has_objects),
    Command::new("isolate", "Isolate", isolate)
        .help("Hides everything but the selection.")
        .menu("View")
        .keys(&["Ctrl+I"])
        .enabled_when(has_objects),
    Command::new("show all", "Show all", |editor, _| {
        editor.change_visibility(|visibility| visibility.hidden = Arc::default());
        Ok(())
    })
    .help("Shows what was hidden or left out by isolating. Layers and filters stay as they are.")
    .menu("View")
    .keys(&["Shift+H", "Ctrl+Shift+I"])
    .enabled_when(|editor| !editor.visibility().hidden.is_empty()),
    Command::new("lock", "Lock", lock)
        .help("Keeps the selection in view, but out of reach of clicks and carving.")
        .menu("View")
        .enabled_when(has_objects),
    Command::new("unlock all", "Unlock all", |editor, _| {
        editor.change_visibility(|visibility| visibility.locked = Arc::default());
        Ok(())
    })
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

pub fn set_hidden(editor: &mut Editor, ids: impl IntoIterator<Item = ObjectId>, is_hidden: bool) {
    editor.change_visibility(|visibility| set_all(&mut visibility.hidden, ids, is_hidden));
}

pub fn set_locked(editor: &mut Editor, ids: impl IntoIterator<Item = ObjectId>, is_locked: bool) {
    editor.change_visibility(|visibility| set_all(&mut visibility.locked, ids, is_locked));
}

fn hide(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let selected = selected(editor)?;
    set_hidden(editor, selected, true);
    Ok(())
}

fn isolate(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let others = Selection::all(editor.document()).objects() - &selected(editor)?;
    editor.change_visibility(|visibility| visibility.hidden = Arc::new(others));
    Ok(())
}

fn lock(editor: &mut Editor, _: &mut Arguments) -> Outcome {
    let selected = selected(editor)?;
    set_locked(editor, selected, true);
    Ok(())
}

fn toggle_filter(editor: &mut Editor, filter: Filter) -> Outcome {
    editor.change_visibility(|visibility| {
        if !visibility.filters.remove(&filter) {
            visibility.filters.insert(filter);
        }
    });
    Ok(())
}

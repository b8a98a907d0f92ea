//! Layers. Each command names one, or else acts on the current layer.

use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, EntityId, Selection, edit};

use super::has_objects;
use crate::command::{Arguments, Command};
use crate::{Editor, Notice, Outcome};

macro_rules! switch {
    ($word:literal, $label:literal, $switch:ident, $help:literal) => {
        Command::new(concat!("layer ", $word), $label, |editor, arguments| {
            let layer = named_layer(editor, arguments)?;
            toggle(editor, layer, Switch::$switch)
        })
        .help($help)
        .usage("[LAYER]")
        .menu("Edit/Layer")
        .checked_when(|editor| Switch::$switch.is_on(&editor.document()[editor.current_layer()]))
    };
}

pub(super) const COMMANDS: &[Command] = &[
    Command::new("layer new", "New layer", add)
        .help("Adds a layer and makes it current, so that new things go into it.")
        .usage("[NAME]")
        .menu("Edit/Layer"),
    Command::new("layer current", "Make a layer current", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        editor.set_current_layer(layer);
        Ok(())
    })
    .help("Has new things go into that layer.")
    .usage("LAYER"),
    Command::new("layer move", "Move to layer", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        move_selection(editor, layer)
    })
    .help("Moves the selection into that layer, or the current one.")
    .usage("[LAYER]")
    .menu("Edit/Layer")
    .enabled_when(has_objects),
    Command::new("layer select", "Select the layer's contents", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        select_contents(editor, layer)
    })
    .help("Selects everything in that layer, or the current one.")
    .usage("[LAYER]")
    .menu("Edit/Layer"),
    switch!("hide", "Hide the layer", Hidden, "Hides a layer, or shows it again."),
    switch!("lock", "Lock the layer", Locked, "Locks a layer, or unlocks it."),
    switch!(
        "omit",
        "Omit the layer from export",
        Omitted,
        "Leaves a layer out of exports and builds, or puts it back."
    ),
    Command::new("layer rename", "Rename the layer", rename)
        .help("Renames that layer, or the current one.")
        .usage("NAME [LAYER]")
        .menu("Edit/Layer"),
    Command::new("layer up", "Move the layer up", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        reorder(editor, layer, true)
    })
    .help("Moves a layer one place up the list.")
    .usage("[LAYER]"),
    Command::new("layer down", "Move the layer down", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        reorder(editor, layer, false)
    })
    .help("Moves a layer one place down the list.")
    .usage("[LAYER]"),
    Command::new("layer remove", "Remove the layer", |editor, arguments| {
        let layer = named_layer(editor, arguments)?;
        editor.edit("Remove layer", |edit| edit::dissolve(edit, layer))
    })
    .help("Removes a layer. What it held goes to the default layer.")
    .usage("[LAYER]")
    .menu("Edit/Layer")
    .enabled_when(|editor| editor.current_layer() != editor.document().world()),
];

fn named_layer(editor: &Editor, arguments: &mut Arguments) -> Outcome<EntityId> {
    let (document, name) = (editor.document(), arguments.optional_word());
    arguments.end()?;
    let Some(name) = name else { return Ok(editor.current_layer()) };
    edit::layer_named(document, &name).ok_or_else(|| {
        let layers = hierarchy::layers(document).into_iter();
        let names: Vec<_> = layers.map(|id| hierarchy::name(document, id)).collect();
        format!("there is no layer {name}; there are: {}", names.join(", ")).into()
    })
}

/// `stem` with the first number that no layer or group has after it.
pub(super) fn unused_name(document: &Document, stem: &str) -> String {
    let taken: std::collections::HashSet<_> =
        hierarchy::containers(document).map(|id| hierarchy::name(document, id)).collect();
    let mut names = (1..=taken.len() + 1).map(|number| format!("{stem} {number}"));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

fn add(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let name = arguments.optional_word().unwrap_or_else(|| unused_name(editor.document(), "Layer"));
    arguments.end()?;
    let layer = editor.edit("New layer", |edit| edit::add_layer(edit, &name))?;
    editor.set_current_layer(layer);
    Ok(())
}

fn rename(editor: &mut Editor, arguments: &mut Arguments) -> Outcome {
    let (name, layer) = (arguments.word()?, named_layer(editor, arguments)?);
    editor.edit("Rename layer", |edit| edit::rename_container(edit, layer, &name))
}

pub fn reorder(editor: &mut Editor, layer: EntityId, goes_up: bool) -> Outcome {
    editor.edit("Reorder layers", |edit| edit::reorder_layer(edit, layer, goes_up))
}

pub fn move_to_new_layer(editor: &mut Editor) -> Outcome {
    let name = unused_name(editor.document(), "Layer");
    editor.edit(&format!("Move to {name}"), |edit| {
        let layer = edit::add_layer(edit, &name)?;
        edit::move_into_container(edit, layer)
    })?;
    editor.deselect_unreachable();
    Ok(())
}

/// Moves the selection into a layer or group.
pub fn move_selection(editor: &mut Editor, container: EntityId) -> Outcome {
    let label = format!("Move to {}", hierarchy::name(editor.document(), container));
    editor.edit(&label, |edit| edit::move_into_container(edit, container))?;
    editor.deselect_unreachable();
    editor.select(editor.with_groups(editor.selection().clone()));
    Ok(())
}

pub fn select_contents(editor: &mut Editor, layer: EntityId) -> Outcome {
    let contents = hierarchy::contents(editor.document(), layer);
    let chosen = Selection::of(contents.into_iter().filter(|&id| editor.can_pick(id)));
    if chosen.is_empty() {
        return Err("all that the layer holds is hidden or locked, or it is empty".into());
    }
    editor.select(editor.with_groups(chosen));
    Ok(())
}

pub fn toggle(editor: &mut Editor, layer: EntityId, switch: Switch) -> Outcome {
    let is_on = !switch.is_on(&editor.document()[layer]);
    let label = match (switch, is_on) {
        (Switch::Hidden, true) => "Hide layer",
        (Switch::Hidden, false) => "Show layer",
        (Switch::Locked, true) => "Lock layer",
        (Switch::Locked, false) => "Unlock layer",
        (Switch::Omitted, true) => "Omit layer from export",
        (Switch::Omitted, false) => "Include layer in export",
    };
    editor.edit(label, |edit| edit::set_layer_switch(edit, layer, switch, is_on))?;
    editor.deselect_unreachable();
    if is_on && layer == editor.current_layer() {
        editor.notify(Notice::Warning("new things still go into this layer: it is current".into()));
    }
    Ok(())
}

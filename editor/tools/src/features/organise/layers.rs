//! Layers. Each command names one, or else acts on the current layer.

use jamb_document::edit::{self, Outcome};
use jamb_document::hierarchy::{self, Switch};
use jamb_document::{Document, EntityId};

use crate::command::{Arguments, FeatureCommand};
use crate::core::{Editor, Notice};
use crate::tool::selection::has_objects;

#[derive(Clone, Debug)]
pub enum Layer {
    Current,
    Named(String),
    Id(EntityId),
}

#[derive(Clone, Debug)]
pub enum LayerAction {
    /// Without a name it gets a numbered one.
    New {
        name: Option<String>,
    },
    MakeCurrent(Layer),
    /// [`Layer::Id`] may also be a group here.
    MoveSelection(Layer),
    MoveSelectionToNew,
    SelectContents(Layer),
    Toggle(Layer, Switch),
    Rename {
        layer: Layer,
        name: String,
    },
    Reorder {
        layer: Layer,
        goes_up: bool,
    },
    Remove(Layer),
}

type Command = FeatureCommand<LayerAction>;

macro_rules! switch {
    ($word:literal, $label:literal, $switch:ident, $help:literal) => {
        Command::new(concat!("layer ", $word), $label, |words| {
            Ok(LayerAction::Toggle(Layer::read(words), Switch::$switch))
        })
        .help($help)
        .usage("[LAYER]")
        .menu("Edit/Layer")
        .checked_when(|editor| Switch::$switch.is_on(&editor.document()[editor.current_layer()]))
    };
}

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("layer new", "New layer", |words| {
        Ok(LayerAction::New { name: words.optional_word() })
    })
    .help("Adds a layer and makes it current, so that new things go into it.")
    .usage("[NAME]")
    .menu("Edit/Layer"),
    Command::new("layer current", "Make a layer current", |words| {
        Ok(LayerAction::MakeCurrent(Layer::read(words)))
    })
    .help("Has new things go into that layer.")
    .usage("LAYER"),
    Command::new("layer move", "Move to layer", |words| {
        Ok(LayerAction::MoveSelection(Layer::read(words)))
    })
    .help("Moves the selection into that layer, or the current one.")
    .usage("[LAYER]")
    .menu("Edit/Layer")
    .enabled_when(has_objects),
    Command::new("layer select", "Select the layer's contents", |words| {
        Ok(LayerAction::SelectContents(Layer::read(words)))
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
    Command::new("layer rename", "Rename the layer", |words| {
        Ok(LayerAction::Rename { name: words.word()?, layer: Layer::read(words) })
    })
    .help("Renames that layer, or the current one.")
    .usage("NAME [LAYER]")
    .menu("Edit/Layer"),
    Command::new("layer up", "Move the layer up", |words| {
        Ok(LayerAction::Reorder { layer: Layer::read(words), goes_up: true })
    })
    .help("Moves a layer one place up the list.")
    .usage("[LAYER]"),
    Command::new("layer down", "Move the layer down", |words| {
        Ok(LayerAction::Reorder { layer: Layer::read(words), goes_up: false })
    })
    .help("Moves a layer one place down the list.")
    .usage("[LAYER]"),
    Command::new("layer remove", "Remove the layer", |words| {
        Ok(LayerAction::Remove(Layer::read(words)))
    })
    .help("Removes a layer. What it held goes to the default layer.")
    .usage("[LAYER]")
    .menu("Edit/Layer")
    .enabled_when(|editor| editor.current_layer() != editor.document().world()),
];

impl LayerAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::New { name } => {
                let name = name.unwrap_or_else(|| unused_name(editor.document(), "Layer"));
                let layer = editor.edit("New layer", |edit| edit::add_layer(edit, &name))?;
                editor.set_current_layer(layer);
                Ok(())
            }
            Self::MakeCurrent(layer) => {
                editor.set_current_layer(layer.find(editor)?);
                Ok(())
            }
            Self::MoveSelection(layer) => move_selection(editor, layer.find(editor)?),
            Self::MoveSelectionToNew => move_to_new_layer(editor),
            Self::SelectContents(layer) => select_contents(editor, layer.find(editor)?),
            Self::Toggle(layer, switch) => toggle(editor, layer.find(editor)?, switch),
            Self::Rename { layer, name } => {
                let layer = layer.find(editor)?;
                editor.edit("Rename layer", |edit| edit::rename_container(edit, layer, &name))
            }
            Self::Reorder { layer, goes_up } => {
                let layer = layer.find(editor)?;
                editor.edit("Reorder layers", |edit| edit::reorder_layer(edit, layer, goes_up))
            }
            Self::Remove(layer) => {
                let layer = layer.find(editor)?;
                editor.edit("Remove layer", |edit| edit::dissolve(edit, layer))
            }
        }
    }
}

impl Layer {
    fn read(words: &mut Arguments) -> Self {
        words.optional_word().map_or(Self::Current, Self::Named)
    }

    fn find(self, editor: &Editor) -> Outcome<EntityId> {
        let document = editor.document();
        match self {
            Self::Current => Ok(editor.current_layer()),
            Self::Id(id) if document.entity(id).is_some() => Ok(id),
            Self::Id(_) => Err("that layer is gone".into()),
            Self::Named(name) => edit::layer_named(document, &name).ok_or_else(|| {
                let layers = hierarchy::layers(document).into_iter();
                let names: Vec<_> = layers.map(|id| hierarchy::name(document, id)).collect();
                format!("there is no layer {name}; there are: {}", names.join(", ")).into()
            }),
        }
    }
}

/// `stem` with the first number that no layer or group has after it.
pub(crate) fn unused_name(document: &Document, stem: &str) -> String {
    let taken: std::collections::HashSet<_> =
        hierarchy::containers(document).map(|id| hierarchy::name(document, id)).collect();
    let mut names = (1..=taken.len() + 1).map(|number| format!("{stem} {number}"));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

fn move_to_new_layer(editor: &mut Editor) -> Outcome {
    let name = unused_name(editor.document(), "Layer");
    editor.edit(&format!("Move to {name}"), |edit| {
        let layer = edit::add_layer(edit, &name)?;
        edit::move_into_container(edit, layer)
    })?;
    editor.deselect_unreachable();
    Ok(())
}

/// Moves the selection into a layer or group.
fn move_selection(editor: &mut Editor, container: EntityId) -> Outcome {
    let label = format!("Move to {}", hierarchy::name(editor.document(), container));
    editor.edit(&label, |edit| edit::move_into_container(edit, container))?;
    editor.deselect_unreachable();
    editor.select(editor.with_groups(editor.selection().clone()));
    Ok(())
}

fn select_contents(editor: &mut Editor, layer: EntityId) -> Outcome {
    let contents = hierarchy::contents(editor.document(), layer);
    let chosen = editor.selectable(contents);
    if chosen.is_empty() {
        return Err("all that the layer holds is hidden or locked, or it is empty".into());
    }
    editor.select(chosen);
    Ok(())
}

fn toggle(editor: &mut Editor, layer: EntityId, switch: Switch) -> Outcome {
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

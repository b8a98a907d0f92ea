//! NetRadiant-custom's layers.

use std::collections::BTreeSet;

use jamb_document::Document;
use jamb_document::edit::{self, Outcome};

use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;
use crate::tool::selection::select_or_extend;

/// A layer as a command names it, or as a panel knows it.
#[derive(Clone, Debug)]
pub enum RadiantLayerRef {
    Named(String),
    Id(u32),
}

#[derive(Clone, Debug)]
pub enum NetRadiantAction {
    /// Without a name it gets a numbered one. New things then go into it.
    New(Option<String>),
    Select {
        layer: RadiantLayerRef,
        extends: bool,
    },
    MoveSelection(RadiantLayerRef),
    Rename {
        layer: RadiantLayerRef,
        name: String,
    },
    Remove(RadiantLayerRef),
    MakeCurrent(RadiantLayerRef),
    ToggleHidden(RadiantLayerRef),
    /// Without a parent it goes to the top.
    Nest {
        layer: RadiantLayerRef,
        parent: Option<RadiantLayerRef>,
    },
}

type Command = FeatureCommand<NetRadiantAction>;

const fn command(
    name: &'static str,
    label: &'static str,
    usage: &'static str,
    parse: fn(&mut Arguments) -> Outcome<NetRadiantAction>,
) -> Command {
    Command::new(name, label, parse).usage(usage).enabled_when(has_layers)
}

pub(crate) const COMMANDS: &[Command] = &[
    command("netradiant new", "New NetRadiant layer", "[NAME]", |words| {
        Ok(NetRadiantAction::New(words.optional_word()))
    })
    .help("Adds an empty layer, and has new things go into it."),
    command("netradiant select", "Select a NetRadiant layer", "LAYER", |words| {
        Ok(NetRadiantAction::Select { layer: read_layer(words)?, extends: false })
    })
    .help("Selects what it holds, with the layers inside it."),
    command("netradiant move", "Move to a NetRadiant layer", "LAYER", |words| {
        Ok(NetRadiantAction::MoveSelection(read_layer(words)?))
    })
    .help("Puts the selection in that layer."),
    command("netradiant rename", "Rename a NetRadiant layer", "LAYER NEW", |words| {
        Ok(NetRadiantAction::Rename { layer: read_layer(words)?, name: words.word()? })
    })
    .help("Gives it another name."),
    command("netradiant remove", "Remove a NetRadiant layer", "LAYER", |words| {
        Ok(NetRadiantAction::Remove(read_layer(words)?))
    })
    .help("Removes it. What it held goes to the layer around it, or else to the first."),
    command("netradiant current", "Make a NetRadiant layer current", "LAYER", |words| {
        Ok(NetRadiantAction::MakeCurrent(read_layer(words)?))
    })
    .help("Has new things go into that layer."),
    command("netradiant hide", "Hide a NetRadiant layer", "LAYER", |words| {
        Ok(NetRadiantAction::ToggleHidden(read_layer(words)?))
    })
    .help("Hides a layer and those inside it, or shows them again."),
    command("netradiant nest", "Nest a NetRadiant layer", "LAYER [PARENT]", |words| {
        let layer = read_layer(words)?;
        Ok(NetRadiantAction::Nest { layer, parent: words.optional(read_layer)? })
    })
    .help("Puts a layer inside another, or without one at the top."),
];

fn has_layers(editor: &Editor) -> bool {
    !editor.document().radiant_layers().is_empty()
}

fn read_layer(words: &mut Arguments) -> Outcome<RadiantLayerRef> {
    words.word().map(RadiantLayerRef::Named)
}

impl RadiantLayerRef {
    fn find(self, document: &Document) -> Outcome<u32> {
        match self {
            Self::Named(name) => edit::radiant_layer_named(document, &name),
            Self::Id(id) if document.radiant_layers().get(id).is_some() => Ok(id),
            Self::Id(_) => Err("that layer is gone".into()),
        }
    }
}

impl NetRadiantAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let document = &editor.document().clone();
        match self {
            Self::New(name) => {
                let name = name.unwrap_or_else(|| unused_name(document));
                let id = editor.edit("New layer", |edit| edit::add_radiant_layer(edit, &name))?;
                editor.set_current_radiant_layer(id);
            }
            Self::Select { layer, extends } => select(editor, layer.find(document)?, extends)?,
            Self::MoveSelection(layer) => {
                let id = layer.find(document)?;
                editor.edit("Move to layer", |edit| edit::move_to_radiant_layer(edit, id))?;
                editor.deselect_unreachable();
            }
            Self::Rename { layer, name } => {
                let id = layer.find(document)?;
                editor.edit("Rename layer", |edit| edit::rename_radiant_layer(edit, id, &name))?;
            }
            Self::Remove(layer) => {
                let id = layer.find(document)?;
                editor.edit("Remove layer", |edit| edit::remove_radiant_layer(edit, id))?;
            }
            Self::MakeCurrent(layer) => {
                let id = layer.find(document)?;
                editor.set_current_radiant_layer(id);
                editor.change_visibility(|it| it.hidden_radiant_layers.retain(|&own| own != id));
            }
            Self::ToggleHidden(layer) => toggle_hidden(editor, layer.find(document)?),
            Self::Nest { layer, parent } => {
                let id = layer.find(document)?;
                let parent = parent.map(|parent| parent.find(document)).transpose()?;
                editor.edit("Nest layer", |edit| edit::nest_radiant_layer(edit, id, parent))?;
            }
        }
        Ok(())
    }
}

fn select(editor: &mut Editor, layer: u32, extends: bool) -> Outcome {
    let document = editor.document();
    let layers = BTreeSet::from_iter(document.radiant_layers().with_descendants(layer));
    let mut contents = editor.all_objects();
    contents.retain(|&id| document.radiant_layer_of(id).is_some_and(|it| layers.contains(&it)));
    let chosen = editor.selectable(contents);
    if chosen.is_empty() {
        return Err("nothing there can be selected: it is hidden, locked or empty".into());
    }
    select_or_extend(editor, chosen, extends);
    Ok(())
}

/// New things move on to a layer where they can be seen, if there is one.
fn toggle_hidden(editor: &mut Editor, layer: u32) {
    let layers = editor.document().radiant_layers().clone();
    editor.change_visibility(|visibility| {
        let hidden = &mut visibility.hidden_radiant_layers;
        let family = BTreeSet::from_iter(layers.with_descendants(layer));
        *hidden = if hidden.contains(&layer) { &*hidden - &family } else { &*hidden | &family };
    });
    let all = layers.depth_first().into_iter().map(|(id, _)| id);
    let mut choices = [editor.current_radiant_layer()].into_iter().chain(all);
    if let Some(shown) = choices.find(|id| !editor.visibility().hidden_radiant_layers.contains(id))
    {
        editor.set_current_radiant_layer(shown);
    }
}

fn unused_name(document: &Document) -> String {
    let mut names = (1..).map(|number| format!("Layer {number}"));
    names.find(|name| edit::radiant_layer_named(document, name).is_err()).unwrap_or_default()
}

//! DarkRadiant's layers, selection groups and selection sets.

use jamb_document::darkradiant::{Collection, Kind};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::{Document, Selection};

use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;

/// A layer, group or set as a command names it, or as a panel knows it.
#[derive(Clone, Debug)]
pub enum Chosen {
    Named(Kind, String),
    Known(Collection),
}

#[derive(Clone, Debug)]
pub enum DarkRadiantAction {
    /// Without a name, a layer or a set gets a numbered one.
    New {
        kind: Kind,
        name: Option<String>,
    },
    Select {
        chosen: Chosen,
        extends: bool,
    },
    AddSelection(Chosen),
    TakeSelection(Chosen),
    /// Out of all other layers.
    MoveSelection(Chosen),
    Rename {
        chosen: Chosen,
        name: String,
    },
    Remove(Chosen),
    MakeActive(Chosen),
    ToggleHidden(Chosen),
    /// Without a parent it goes to the top.
    Nest {
        layer: Chosen,
        parent: Option<Chosen>,
    },
}

type Command = FeatureCommand<DarkRadiantAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("darkradiant new", "New DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::New { kind: read_kind(words)?, name: words.optional_word() })
    })
    .help("Adds an empty layer, or a group or a set that holds the selection.")
    .usage("layer|group|set [NAME]")
    .enabled_when(has_records),
    Command::new("darkradiant select", "Select a DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::Select { chosen: Chosen::read(words)?, extends: false })
    })
    .help("Selects what it holds. A group without a name goes by its number.")
    .usage("layer|group|set NAME")
    .enabled_when(has_records),
    Command::new("darkradiant add", "Add to a DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::AddSelection(Chosen::read(words)?))
    })
    .help("Puts the selection in it, and leaves it in whatever else it is in.")
    .usage("layer|group|set NAME")
    .enabled_when(has_records),
    Command::new("darkradiant take", "Take from a DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::TakeSelection(Chosen::read(words)?))
    })
    .help("Takes the selection out of it.")
    .usage("layer|group|set NAME")
    .enabled_when(has_records),
    Command::new("darkradiant rename", "Rename a DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::Rename { chosen: Chosen::read(words)?, name: words.word()? })
    })
    .help("Gives it another name.")
    .usage("layer|group|set NAME NEW")
    .enabled_when(has_records),
    Command::new("darkradiant remove", "Remove a DarkRadiant layer, group or set", |words| {
        Ok(DarkRadiantAction::Remove(Chosen::read(words)?))
    })
    .help("Removes it. What it held stays in the map.")
    .usage("layer|group|set NAME")
    .enabled_when(has_records),
    Command::new("darkradiant move", "Move to a DarkRadiant layer", |words| {
        Ok(DarkRadiantAction::MoveSelection(Chosen::layer(words.word()?)))
    })
    .help("Puts the selection in that layer and in no other.")
    .usage("LAYER")
    .enabled_when(has_records),
    Command::new("darkradiant active", "Make a DarkRadiant layer active", |words| {
        Ok(DarkRadiantAction::MakeActive(Chosen::layer(words.word()?)))
    })
    .help("Has new things go into that layer.")
    .usage("LAYER")
    .enabled_when(has_records),
    Command::new("darkradiant hide", "Hide a DarkRadiant layer", |words| {
        Ok(DarkRadiantAction::ToggleHidden(Chosen::layer(words.word()?)))
    })
    .help("Hides a layer and those inside it, or shows them again.")
    .usage("LAYER")
    .enabled_when(has_records),
    Command::new("darkradiant nest", "Nest a DarkRadiant layer", |words| {
        let layer = Chosen::layer(words.word()?);
        Ok(DarkRadiantAction::Nest { layer, parent: words.optional_word().map(Chosen::layer) })
    })
    .help("Puts a layer inside another, or without one at the top.")
    .usage("LAYER [PARENT]")
    .enabled_when(has_records),
];

fn has_records(editor: &Editor) -> bool {
    editor.document().darkradiant().is_some()
}

fn read_kind(words: &mut Arguments) -> Outcome<Kind> {
    let kind = words.choice(Kind::ALL.map(|kind| (kind.name(), kind)));
    kind.ok_or_else(|| "write `layer`, `group` or `set` first".into())
}

impl Chosen {
    fn read(words: &mut Arguments) -> Outcome<Self> {
        Ok(Self::Named(read_kind(words)?, words.word()?))
    }

    fn layer(name: String) -> Self {
        Self::Named(Kind::Layer, name)
    }

    fn find(&self, document: &Document) -> Outcome<Collection> {
        match self {
            Self::Named(kind, name) => edit::collection_named(document, *kind, name),
            Self::Known(collection) => Ok(*collection),
        }
    }
}

impl DarkRadiantAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::New { kind, name } => {
                let name = name.unwrap_or_else(|| unused_name(editor.document(), kind));
                let label = format!("New {}", kind.name());
                editor.edit(&label, |edit| edit::add_collection(edit, kind, &name).map(drop))
            }
            Self::Select { chosen, extends } => select(editor, &chosen, extends),
            Self::AddSelection(chosen) => {
                change(editor, "Add to", &chosen, edit::add_to_collection)
            }
            Self::TakeSelection(chosen) => {
                change(editor, "Take from", &chosen, edit::take_from_collection)
            }
            Self::MoveSelection(layer) => change(editor, "Move to", &layer, |edit, layer| {
                edit::move_to_only_layer(edit, layer.number)
            }),
            Self::Rename { chosen, name } => change(editor, "Rename", &chosen, |edit, found| {
                edit::rename_collection(edit, found, &name)
            }),
            Self::Remove(chosen) => change(editor, "Remove", &chosen, edit::remove_collection),
            Self::MakeActive(layer) => change(editor, "Activate", &layer, |edit, layer| {
                edit::set_active_layer(edit, layer.number)
            }),
            Self::ToggleHidden(layer) => {
                let number = layer.find(editor.document())?.number;
                let now = editor.document().darkradiant().and_then(|it| it.layers.get(&number));
                let hides = now.is_some_and(|layer| !layer.is_hidden);
                change(editor, if hides { "Hide" } else { "Show" }, &layer, |edit, _| {
                    edit::set_layer_hidden(edit, number, hides)
                })
            }
            Self::Nest { layer, parent } => {
                let parent = parent.map(|parent| parent.find(editor.document())).transpose()?;
                change(editor, "Nest", &layer, |edit, layer| {
                    edit::nest_layer(edit, layer.number, parent.map(|parent| parent.number))
                })
            }
        }
    }
}

fn change(
    editor: &mut Editor,
    verb: &str,
    chosen: &Chosen,
    change: impl FnOnce(&mut Edit<'_>, Collection) -> Outcome,
) -> Outcome {
    let found = chosen.find(editor.document())?;
    editor.edit(&format!("{verb} {}", found.kind.name()), |edit| change(edit, found))?;
    editor.deselect_unreachable();
    Ok(())
}

fn select(editor: &mut Editor, chosen: &Chosen, extends: bool) -> Outcome {
    let contents = chosen.find(editor.document())?.contents(editor.document());
    let selectable = editor.selectable(contents);
    if selectable.is_empty() {
        return Err("nothing there can be selected: it is hidden, locked or empty".into());
    }
    let mut selection = if extends { editor.selection().clone() } else { Selection::default() };
    selection.extend(selectable.objects().iter().copied());
    editor.select(selection);
    Ok(())
}

/// DarkRadiant gives its groups no names.
fn unused_name(document: &Document, kind: Kind) -> String {
    let stem = match kind {
        Kind::Layer => "Layer",
        Kind::Group => return String::new(),
        Kind::Set => "Set",
    };
    let mut names = (1..).map(|number| format!("{stem}{number}"));
    names.find(|name| edit::collection_named(document, kind, name).is_err()).unwrap_or_default()
}

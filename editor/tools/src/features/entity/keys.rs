//! Every change to an entity's keys, whether it is typed as a command or made in the inspector.

use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::{EntityId, Selection, links, values};

use crate::command::{FeatureCommand, quote};
use crate::core::Editor;

#[derive(Clone, Debug)]
pub struct KeyAction {
    /// Without any, the selected entities, or the world when none is selected.
    pub entities: Option<Vec<EntityId>>,
    pub change: KeyChange,
}

#[derive(Clone, Debug)]
pub enum KeyChange {
    /// Writes the value as it is. A definition may be wrong about a key, so a value that it rules
    /// out only gets a warning.
    Set {
        key: String,
        value: String,
    },
    /// Writes what was typed in a field, once it passes [`check_entry`]. An empty text removes the
    /// key, and a quick run of these is one undo step.
    Enter {
        key: String,
        text: String,
    },
    Remove(String),
    Rename {
        old: String,
        new: String,
    },
    /// Removes a repeat of a key that the game ignores, by its index in the first entity.
    RemoveRepeat {
        key: String,
        index: usize,
        value: String,
    },
    /// A spawnflag, by its name or its value.
    SetFlag {
        flag: String,
        is_on: bool,
    },
}

impl From<KeyChange> for KeyAction {
    fn from(change: KeyChange) -> Self {
        Self { entities: None, change }
    }
}

type Command = FeatureCommand<KeyAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("set", "Set a key to a value", |words| {
        Ok(KeyChange::Set { key: words.word()?, value: words.rest()? }.into())
    })
    .help("Sets a key on the selected entities, or on the world when none is selected.")
    .usage("KEY VALUE"),
    Command::new("unset", "Remove a key", |words| Ok(KeyChange::Remove(words.word()?).into()))
        .help("Removes a key from the selected entities.")
        .usage("KEY")
        .menu("Entity"),
    Command::new("flag", "Set a flag", |words| {
        Ok(KeyChange::SetFlag { flag: words.word()?, is_on: words.switch().unwrap_or(true) }.into())
    })
    .help("Sets or clears one spawnflag, by its name or its value, and leaves the others.")
    .usage("FLAG [on|off]"),
];

impl KeyAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        let document = editor.document();
        let entities = self.entities.unwrap_or_else(|| editor.selection().owners(document));
        if entities.is_empty() || entities.iter().any(|&id| document.entity(id).is_none()) {
            return Err("that entity is gone".into());
        }
        let on = |edit: &mut Edit<'_>, change: &dyn Fn(&mut Edit<'_>) -> Outcome| {
            on_entities(edit, &entities, change)
        };
        match self.change {
            KeyChange::Set { key, value } => editor.edit(&format!("Set {key}"), |edit| {
                on(edit, &|edit| set_with_warnings(edit, entities[0], &key, &value))
            }),
            KeyChange::Enter { key, text } if !text.is_empty() => {
                let value = check_entry(editor, &entities, &key, &text)?.value;
                editor.edit_in_run(&format!("Set {key}"), |edit| {
                    on(edit, &|edit| edit::set_key(edit, &key, &value))
                })
            }
            KeyChange::Enter { key, .. } | KeyChange::Remove(key) => editor
                .edit(&format!("Remove {key}"), |edit| {
                    on(edit, &|edit| edit::remove_key(edit, &key))
                }),
            KeyChange::Rename { old, new } => editor
                .edit("Rename key", |edit| on(edit, &|edit| edit::rename_key(edit, &old, &new))),
            KeyChange::RemoveRepeat { key, index, value } => {
                editor.edit(&format!("Remove {key}"), |edit| {
                    edit.document.update_entity(entities[0], |entity| {
                        // An earlier edit may have taken it already.
                        if entity.properties().get(index).is_some_and(|it| it.value() == value) {
                            entity.remove_at(index);
                        }
                        Ok(())
                    })
                })
            }
            KeyChange::SetFlag { flag, is_on } => editor.edit(&format!("Set {flag}"), |edit| {
                // One name can be a different bit in each class.
                entities.iter().try_for_each(|&id| {
                    let mask = flag_mask(edit, id, &flag)?;
                    on_entities(edit, &[id], &|edit| edit::set_flags(edit, mask, is_on))
                })
            }),
        }
    }
}

/// Whether a field's text can be written. The first entity stands for all, since only the keys that
/// they share have a type.
pub fn check_entry(
    editor: &Editor,
    entities: &[EntityId],
    key: &str,
    text: &str,
) -> Outcome<values::Checked> {
    let game = editor.game();
    if entities.len() > 1 && game.profile.links.unique_names && links::is_name_key(game, key) {
        return Err("each entity needs a name of its own in this game".into());
    }
    values::check(&editor.history().current().document, game, entities[0], key, text)
}

/// Runs an edit of the selected entities on these instead.
fn on_entities(
    edit: &mut Edit<'_>,
    entities: &[EntityId],
    change: &dyn Fn(&mut Edit<'_>) -> Outcome,
) -> Outcome {
    let selection = std::mem::replace(&mut edit.selection, Selection::of(entities.iter().copied()));
    change(edit)?;
    edit.selection = selection;
    Ok(())
}

fn set_with_warnings(edit: &mut Edit<'_>, first: EntityId, key: &str, value: &str) -> Outcome {
    let game = edit.game;
    let old_name = links::name(game, &edit.document[first]).map(str::to_owned);
    if let Err(refusal) = values::check(&edit.document, game, first, key, value) {
        edit.note(format!("{key}: {refusal}"));
    }
    edit::set_key(edit, key, value)?;
    if let Some(old) = old_name
        && links::is_name_key(game, key)
        && links::stranded(&edit.document, game, &old) > 0
    {
        let line = format!("retarget {} {}", quote(&old), quote(value));
        edit.note(format!("links still lead to {old}; `{line}` has them follow"));
    }
    Ok(())
}

fn flag_mask(edit: &Edit<'_>, id: EntityId, flag: &str) -> Outcome<u32> {
    let class = edit.document[id].class();
    let named = || Some(edit.game.definitions.class(class)?.flag(flag)?.mask);
    flag.parse().ok().or_else(named).ok_or_else(|| format!("{class} has no flag {flag}").into())
}

//! Making entities ride on another, through id Tech 4's `bind` key.

use jamb_document::edit::{Edit, Outcome};
use jamb_document::links::{self, FreshNames};
use jamb_document::{Document, EntityId};

use super::script_names::entity_named;
use crate::command::FeatureCommand;
use crate::core::Editor;

const BIND_KEY: &str = "bind";

#[derive(Clone, Debug)]
pub enum BindAction {
    /// To the entity of this name, or else to the first selected.
    Bind {
        master: Option<String>,
    },
    Unbind,
}

type Command = FeatureCommand<BindAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("bind", "Bind to the first selected", |words| {
        Ok(BindAction::Bind { master: words.optional_word() })
    })
    .help(
        "Makes the selected entities move with the one that was selected first, or with the \
             one named. For Doom 3 and The Dark Mod.",
    )
    .usage("[MASTER]")
    .menu("Entity")
    .enabled_when(can_bind),
    Command::new("unbind", "Unbind", |_| Ok(BindAction::Unbind))
        .help("Frees the selected entities from what they are bound to.")
        .menu("Entity")
        .enabled_when(can_bind),
];

impl BindAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Bind { master } => bind(editor, master),
            Self::Unbind => editor.edit("Unbind", unbind),
        }
    }
}

fn can_bind(editor: &Editor) -> bool {
    editor.game().profile.has_scripts() && !editor.selection().is_empty()
}

fn selected_entities(edit: &Edit<'_>) -> Vec<EntityId> {
    let owners = edit.selection.owners(&edit.document).into_iter();
    owners.filter(|&id| !edit.document.is_world_or_group(id)).collect()
}

fn bind(editor: &mut Editor, named: Option<String>) -> Outcome {
    let game = editor.game().clone();
    if !game.profile.has_scripts() {
        return Err(format!("{} cannot bind one entity to another", game.profile.title).into());
    }
    editor.edit("Bind", |edit| {
        let mut riders = selected_entities(edit);
        let document = &mut edit.document;
        let master = match &named {
            Some(name) => Some(
                entity_named(document, &game, name).ok_or(format!("no entity is named {name}"))?,
            ),
            None => edit.selection.first().and_then(|first| document.owner(first)),
        };
        riders.retain(|&id| Some(id) != master);
        let master = master
            .filter(|&id| !document.is_world_or_group(id) && !riders.is_empty())
            .ok_or("select the entity that carries, then those that ride on it")?;
        let carrier = |&id: &EntityId| entity_named(document, &game, document[id].get(BIND_KEY)?);
        let mut carriers =
            std::iter::successors(Some(master), carrier).take(document.entity_count());
        if carriers.any(|id| riders.contains(&id)) {
            return Err("that would bind an entity to itself, which stops the game".into());
        }
        let name = match links::name(&game, &document[master]) {
            Some(name) => name.to_owned(),
            None => give_name(document, &game.profile.links.name_key, master)?,
        };
        for id in riders {
            document.update_entity(id, |rider| rider.set(BIND_KEY, &name))?;
        }
        Ok(())
    })
}

fn give_name(document: &mut Document, name_key: &str, id: EntityId) -> Outcome<String> {
    let name = FreshNames::new(document).like(document[id].class());
    document.update_entity(id, |entity| entity.set(name_key, &name))?;
    Ok(name)
}

fn unbind(edit: &mut Edit<'_>) -> Outcome {
    if selected_entities(edit).iter().all(|&id| edit.document[id].get(BIND_KEY).is_none()) {
        return Err("nothing that is selected is bound".into());
    }
    jamb_document::edit::remove_key(edit, BIND_KEY)
}

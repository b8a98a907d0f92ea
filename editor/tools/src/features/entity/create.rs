//! Making entities, and giving them brushes.

use glam::DVec3;
use jamb_document::edit::{self, Outcome};
use jamb_document::{EntityId, hierarchy, objects};

use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;
use crate::tool::selection::has_primitives;

#[derive(Clone, Debug)]
pub enum EntityAction {
    /// Without an origin, on the surface under the pointer.
    Place {
        class: String,
        origin: Option<DVec3>,
    },
    PlacePlayerStart,
    /// Turns the selected brushes into an entity of this class.
    Make(String),
    /// Gives the selected brushes to this entity, or else to that of the first selected.
    MoveInto(Option<EntityId>),
}

type Command = FeatureCommand<EntityAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("place", "Place a point entity", |words| {
        Ok(EntityAction::Place { class: words.word()?, origin: words.optional(Arguments::vector)? })
    })
    .help("Adds a point entity there, or else on the surface under the pointer, and selects it.")
    .usage("CLASS [X Y Z]")
    .menu("Entity"),
    Command::new("place player start", "Place a player start", |_| {
        Ok(EntityAction::PlacePlayerStart)
    })
    .help("Adds the game's usual player start on the surface under the pointer, and selects it.")
    .menu("Entity"),
    Command::new("make", "Make an entity", |words| Ok(EntityAction::Make(words.word()?)))
        .help("Turns the selected brushes into an entity, and selects it.")
        .usage("CLASS")
        .menu("Entity")
        .enabled_when(has_primitives),
    Command::new("make worldspawn", "Return brushes to the world", |_| {
        Ok(EntityAction::Make("worldspawn".into()))
    })
    .help("Takes the selected brushes out of their entities.")
    .menu("Entity")
    .enabled_when(has_primitives),
    Command::new("move into entity", "Move brushes into the first entity", |_| {
        Ok(EntityAction::MoveInto(None))
    })
    .help("Gives the selected brushes to the entity of the one that was selected first.")
    .menu("Entity")
    .keys(&["Ctrl+M"])
    .enabled_when(has_primitives),
];

impl EntityAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        match self {
            Self::Place { class, origin } => {
                let origin = match origin {
                    Some(origin) => origin,
                    None if editor.now.is_none() => {
                        return Err("too few arguments; write `place CLASS X Y Z`".into());
                    }
                    None => editor.resting_offset(
                        &editor.pointer(),
                        objects::class_bounds(editor.game(), &class),
                    ),
                };
                editor
                    .edit("Place entity", |edit| edit::place_entity(edit, &class, origin).map(drop))
            }
            Self::PlacePlayerStart => {
                let class = editor
                    .game()
                    .profile
                    .player_starts
                    .first()
                    .ok_or("this game names no player start")?;
                Self::Place { class: class.clone(), origin: None }.apply(editor)
            }
            Self::Make(class) => editor
                .edit(&format!("Make {class}"), |edit| edit::make_entity(edit, &class).map(drop)),
            Self::MoveInto(entity) => editor.edit("Move into entity", |edit| {
                let owner = entity.or_else(|| edit.document.owner(edit.selection.first()?));
                let owner = owner.filter(|&id| {
                    edit.document.entity(id).is_some()
                        && !hierarchy::is_container(&edit.document, id)
                });
                edit::move_into_entity(
                    edit,
                    owner.ok_or("select a brush of the entity first, then add the others")?,
                )
            }),
        }
    }
}

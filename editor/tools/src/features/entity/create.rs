//! Making entities, and giving them brushes.

use glam::DVec3;
use jamb_assets::ClassKeys;
use jamb_assets::profile::{MoverKind, Pivot};
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::{EntityId, hierarchy, objects};
use jamb_geometry::Aabb;

use crate::command::{Arguments, FeatureCommand};
use crate::core::Editor;
use crate::features::mover::route;
use crate::tool::selection::has_primitives;

/// Classes whose brushes are only a volume, by how they start.
const TRIGGER_CLASSES: [&str; 3] = ["trigger_", "sensor_", "env_afx_"];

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
        .help(
            "Turns the selected brushes into an entity, and selects it. A trigger gets the game's \
             trigger texture, a pad or teleporter its destination, and what turns a pivot.",
        )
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
                let bounds = objects::class_bounds(editor.game(), &class).translated(origin);
                create(editor, "Place entity", &class, bounds, |edit| {
                    edit::place_entity(edit, &class, origin)
                })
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
            Self::Make(class) => {
                let bounds = editor.selection_bounds().ok_or("select a brush first")?;
                create(editor, &format!("Make {class}"), &class, bounds, |edit| {
                    let id = edit::make_entity(edit, &class)?;
                    paint_trigger(edit, id)?;
                    add_pivot(edit, id, bounds)?;
                    Ok(id)
                })
            }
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

/// Adds an entity that will fill `bounds`, with its destination if its class leads to one.
fn create(
    editor: &mut Editor,
    label: &str,
    class: &str,
    bounds: Aabb,
    add: impl FnOnce(&mut Edit<'_>) -> Outcome<EntityId>,
) -> Outcome {
    let leads_somewhere =
        ClassKeys::new(editor.game(), class).rule(|it| it.destination.as_ref()).is_some();
    let destination = leads_somewhere.then(|| route::usual_destination(editor, bounds));
    editor.edit(label, |edit| {
        let id = add(edit)?;
        if let Some(destination) = destination
            && route::add_destination(edit, id, destination)?
        {
            // They told of the target that it now has.
            edit.notes.clear();
        }
        Ok(())
    })
}

/// Brushes that have one of the game's trigger textures already keep it.
fn paint_trigger(edit: &mut Edit<'_>, id: EntityId) -> Outcome {
    let game = edit.game;
    let material = game.profile.tool_materials.trigger.as_str();
    let is_trigger =
        TRIGGER_CLASSES.iter().any(|start| edit.document[id].has_class_starting(start));
    let is_painted = || {
        let parts = objects::body(&edit.document, game, id).into_iter();
        let mut materials = parts.flat_map(|part| edit.document[part].shape().materials());
        materials.all(|name| game.materials.get(&name).is_trigger())
    };
    if !is_trigger || material.is_empty() || is_painted() {
        return Ok(());
    }
    edit::apply_material(edit, material.into())
}

/// Without one, a fan or a pendulum would orbit the map's origin.
fn add_pivot(edit: &mut Edit<'_>, id: EntityId, bounds: Aabb) -> Outcome {
    let profile = &edit.game.profile;
    let Some(class) = profile.mover(edit.document[id].class()) else { return Ok(()) };
    let pivot = match class.kind {
        MoverKind::Pendulum => bounds.center().with_z(bounds.max.z),
        MoverKind::Rotating => bounds.center(),
        MoverKind::Button | MoverKind::Plat if class.swing.is_some() => bounds.center(),
        _ => return Ok(()),
    };
    let has_own = match objects::drawn_pivot(&edit.document, edit.game, id) {
        // Every new entity has this key, at its centre.
        Some(origin) if profile.pivot == Pivot::OriginKey => origin != bounds.center().round(),
        drawn => drawn.is_some() || edit.document[id].get("origin").is_some(),
    };
    if has_own { Ok(()) } else { edit::place_hinge(edit, id, pivot.round()) }
}

//! A door's pivot, axis and direction, written in each game's own way.

use glam::{DMat3, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{Away, Effect, MoverClass, Pivot, Swing};
use jamb_geometry::{Aabb, Brush, TextureLock, Transform};

use super::slide::{set_slide_direction, slide_direction};
use super::{Edit, Outcome, assemblies, make_entity, new_surface, transform};
use crate::assembly::{self, Assembly};
use crate::objects::{is_hinged_door, origin_brushes, other_hinge, pivot_rule, swing};
use crate::{Document, EntityId, Selection, format_number, format_vector, links};

/// Small enough not to hide a thin leaf, and large enough to click.
const ORIGIN_BRUSH_HALF_SIZE: f64 = 4.0;

/// How far a new door opens.
pub const USUAL_DEGREES: f64 = 90.0;
/// For games whose doors would otherwise shut at once, or never.
pub const USUAL_WAIT_SECONDS: f64 = 3.0;

/// The selected entities that the game moves.
pub fn selected_movers(document: &Document, game: &Game, selection: &Selection) -> Vec<EntityId> {
    let mut owners = selection.owners(document);
    owners.retain(|&id| {
        game.profile.mover(document[id].class()).is_some()
            || assembly::controller(document, &game.profile, id).is_some()
    });
    owners
}

/// The selected hinged door, or else a new one made from the selected primitives.
pub fn make_hinged_door(edit: &mut Edit<'_>) -> Outcome<EntityId> {
    let is_door = |id: EntityId| is_hinged_door(&edit.document, edit.game, id);
    let owners = edit.selection.owners(&edit.document);
    match owners[..] {
        [id] if is_door(id)
            && edit.selection.primitives().all(|it| edit.document[it].owner() == id) =>
        {
            Ok(id)
        }
        _ if owners.iter().filter(|&&id| is_door(id)).count() > 1 => {
            Err("each leaf has its own hinge: select one door".into())
        }
        _ => {
            let game = edit.game;
            if let (None, Some(classes)) = (&game.profile.hinged_door, &game.profile.door_assembly)
            {
                return assemblies::make(edit, classes, USUAL_DEGREES);
            }
            let (name, class) = game.profile.hinged_class()?;
            let id = make_entity(edit, name)?;
            // Games complain of a door that leaves its angle to their default.
            if let Some(swing) = &class.swing
                && swing.written(&edit.document[id].keys()).is_none()
            {
                let degrees = format_number(USUAL_DEGREES);
                edit.document.update_entity(id, |entity| entity.set(&swing.key, &degrees))?;
            }
            // Without one, a Half-Life door would never close.
            if let Some(wait) = &class.wait
                && class.rules.fires_when_closed
                && wait.read(&edit.document[id].keys()) == 0.0
            {
                let seconds = format_number(USUAL_WAIT_SECONDS);
                edit.document.update_entity(id, |entity| entity.set(&wait.key, &seconds))?;
            }
            Ok(id)
        }
    }
}

/// Puts an entity's pivot at `point`. Its brushes and textures stay where they are drawn.
pub fn place_hinge(edit: &mut Edit<'_>, id: EntityId, point: DVec3) -> Outcome {
    let profile = &edit.game.profile;
    if let Some(door) = Assembly::of(&edit.document, profile, id) {
        assemblies::place_hinge(edit, &door, point)?;
        if origin_brushes(&edit.document, edit.game, id).is_empty() {
            return Ok(());
        }
    }
    let rule = pivot_rule(&edit.document, edit.game, id);
    if edit.document.is_point_entity(id) && is_hinged_door(&edit.document, edit.game, id) {
        return place_model(edit, id, point);
    } else if edit.document.is_world_or_group(id) || edit.document.is_point_entity(id) {
        return Err("only a brush entity can have a hinge".into());
    } else if rule.follows_shape() {
        let (class, place) = (edit.document[id].class(), rule.describe());
        return Err(
            format!("{class} is imported to turn about {place}, so it takes no hinge").into()
        );
    } else if matches!(rule, Pivot::OriginKey | Pivot::KeyOrCentre | Pivot::KeyFromCentre) {
        let bounds = edit.document.primitive_bounds(id);
        let key = match bounds {
            Some(bounds) if rule == Pivot::KeyFromCentre => point - bounds.center(),
            _ => point,
        };
        return Ok(edit.document.update_entity(id, |entity| entity.set_vector("origin", key))?);
    }
    // The compiler adds this key to the brush's centre, which would displace the door.
    edit.document.update_entity(id, |entity| -> Outcome {
        entity.remove("origin");
        Ok(())
    })?;
    let mut existing = origin_brushes(&edit.document, edit.game, id);
    match existing.pop().and_then(|last| Some((last, edit.document[last].brush()?))) {
        Some((last, brush)) => {
            let moved = brush.transformed(
                &Transform::translation(point - brush.bounds().center()),
                TextureLock::Off,
            )?;
            edit.document.set_shape(last, moved);
        }
        None => {
            let (bounds, material) = (
                Aabb::around(point, DVec3::splat(ORIGIN_BRUSH_HALF_SIZE)),
                profile.tool_materials.origin.as_str().into(),
            );
            let brush = Brush::cuboid(bounds, |normal| new_surface(edit, material, normal))?;
            let added = edit.document.add_primitive(id, brush);
            edit.selection.extend([added.into()]);
        }
    }
    existing.into_iter().for_each(|extra| edit.document.remove_primitive(extra));
    if profile.pivot == Pivot::WholeOriginBrush && point != point.trunc() {
        edit.note(format!(
            "this game's compiler drops fractions, so the hinge will be at {}",
            format_vector(point.trunc())
        ));
    }
    Ok(())
}

/// A model turns about its own origin. So at its other edge it is hung the other way round, and
/// anywhere else it is moved whole. What is bound to it goes along.
fn place_model(edit: &mut Edit<'_>, id: EntityId, point: DVec3) -> Outcome {
    let pivot = edit.document[id].origin();
    let other =
        other_hinge(&edit.document, edit.game, id).filter(|other| other.distance(point) < 1.0);
    let rehung = swing(&edit.document, edit.game, id).zip(other);
    let by = match rehung {
        Some((Swing { axis, .. }, other)) => {
            let half_turn = DMat3::from_cols_array_2d(
                &DVec3::AXES.map(|it| (2.0 * axis * axis.dot(it) - it).into()),
            );
            Transform::linear(half_turn, pivot.midpoint(other))
        }
        None => Transform::translation(point - pivot),
    };
    let name = links::name(edit.game, &edit.document[id]);
    let handle = edit.document[id].get("door_handle");
    let mut parts = Selection::of([id]);
    for (other, entity) in edit.document.entities() {
        let is_bound = name.is_some() && entity.get("bind") == name;
        if is_bound || handle.is_some() && links::name(edit.game, entity) == handle {
            parts.extend(Selection::of_entity(&edit.document, other).objects().iter().copied());
        }
    }
    let selection = std::mem::replace(&mut edit.selection, parts);
    transform(edit, &by)?;
    edit.selection = selection;
    match rehung {
        // It still opens to the same side.
        Some((before, _)) => set_swing(edit, id, Swing { degrees: -before.degrees, ..before }),
        None => Ok(()),
    }
}

/// Changes as few keys as will do.
pub fn set_swing(edit: &mut Edit<'_>, id: EntityId, wanted: Swing) -> Outcome {
    let id = assembly::key_holder(&edit.document, &edit.game.profile, id);
    let class = edit.game.profile.door_class(edit.document[id].class());
    let class = class.ok_or("this entity does not turn")?;
    // These games' rules for opening away from the player suit only upright doors.
    if wanted.axis.z == 0.0 && matches!(class.rules.away, Away::FirstLeaf | Away::WholeTeam) {
        make_one_way(edit, id, class)?;
    }
    let changes = class.keys_for_swing(&edit.document[id].keys(), wanted)?;
    Ok(edit.document.update_entity(id, |entity| entity.apply(&changes))?)
}

pub(super) fn make_one_way(edit: &mut Edit<'_>, id: EntityId, class: &MoverClass) -> Outcome {
    edit.document.update_entity(id, |entity| {
        entity.set_spawnflags(entity.spawnflags() | class.mask(Effect::OneWay));
        Ok(())
    })
}

/// Makes each selected door open the other way.
pub fn reverse_swing(edit: &mut Edit<'_>) -> Outcome {
    let owners = edit.selection.owners(&edit.document);
    let mut swings = Vec::new();
    let mut slides = Vec::new();
    for id in owners {
        let turn = swing(&edit.document, edit.game, id);
        match slide_direction(&edit.document, edit.game, id) {
            Some(direction) if turn.is_none_or(|it| it.degrees == 0.0) => {
                slides.push((id, direction));
            }
            _ => swings.extend(turn.map(|turn| (id, turn))),
        }
    }
    if swings.is_empty() && slides.is_empty() {
        return Err("select a door first".into());
    }
    for (id, direction) in slides {
        set_slide_direction(edit, id, -direction)?;
    }
    for (id, before) in swings {
        let entity = &edit.document[id];
        if let Some(class) = edit.game.profile.mover(entity.class())
            && (class.rules.away == Away::FirstLeaf
                || class.rules.away == Away::Facing && before.axis.z != 0.0)
            && class.rules.opens_away
            && !class.has(Effect::OneWay, &entity.keys())
        {
            make_one_way(edit, id, class)?;
            edit.note("it opened away from the player, so it is now one-way");
        }
        set_swing(edit, id, Swing { degrees: -before.degrees, ..before })?;
    }
    Ok(())
}

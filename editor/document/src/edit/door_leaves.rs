//! A whole door in one edit: the opening, the leaves, how they move, a team and an area portal.

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{AreaPortal, Away, Effect, MoverClass, Swing, WhenOpen};
use jamb_geometry::tolerance::{FLUSH, SAME_DIRECTION};
use jamb_geometry::{Aabb, Brush, Face, MaterialName, Plane, UvMap, csg};

use super::carve::subtract_from;
use super::doorway::ROOM_WALL;
use super::hinge::make_one_way;
use super::{
    DoorKind, DoorStyle, Doorway, Edit, LeafMotion, LeafPlan, Outcome, Stay, TRIM_DEPTH,
    USUAL_WAIT_SECONDS, join_team, link, make_entity, make_hinged_door, new_surface, place_hinge,
    set_slide_direction, set_stay, set_swing, set_swing_seconds,
};
use crate::links::FreshNames;
use crate::objects::texture_size;
use crate::{EntityId, Selection};

const DRAWBRIDGE_SECONDS: f64 = 3.0;
const DRAWBRIDGE_WAIT_SECONDS: f64 = 10.0;
/// How far before and behind a pair of doors its trigger reaches.
const TRIGGER_REACH: f64 = 64.0;

/// Cuts the doorway, hangs a door in it, and selects that. `material` is the one in use.
pub fn fit_door(
    edit: &mut Edit<'_>,
    doorway: &Doorway,
    style: DoorStyle,
    material: MaterialName,
) -> Outcome<Vec<EntityId>> {
    let plans = doorway.leaves(edit.game, style)?;
    if doorway.opens_onto_void && style.has_room_behind {
        add_room(edit, doorway, material)?;
    } else if doorway.opens_onto_void && edit.game.profile.has_compiler {
        edit.note(
            "nothing is behind this door, so the map leaks: build there, or tick \"Room behind\"",
        );
    }
    cut_opening(edit, doorway)?;
    let (class_name, class) = style.class(edit.game)?;
    let is_pair = plans.len() > 1;
    let is_paired_by_portal = is_pair && class.rules.pairs_by_portal;
    let mut doors = Vec::new();
    for plan in &plans {
        let leaf = leaf_brush(edit, doorway, plan, style.kind, material)?;
        edit.selection = Selection::of([edit.document.add_primitive(edit.container, leaf)]);
        let door = match plan.motion {
            LeafMotion::Swing(swing) => hang(edit, plan.edge, swing, style, is_pair)?,
            LeafMotion::Slide(slide) => {
                let door = make_entity(edit, class_name)?;
                set_slide_direction(edit, door, slide)?;
                door
            }
        };
        set_timing(edit, door, class, style.kind)?;
        doors.push(door);
    }
    if is_pair && !is_paired_by_portal {
        pair(edit, doorway, &doors, class, plans[0].motion)?;
    }
    if style.has_area_portal || is_paired_by_portal {
        add_area_portal(edit, doorway, plans[0].bounds, doors[0])?;
    }
    let brushes = doors.iter().flat_map(|&door| edit.document.primitives_of(door));
    edit.selection = Selection::of(brushes.map(|(id, _)| id));
    Ok(doors)
}

/// Makes the selected leaf a hinged door.
fn hang(
    edit: &mut Edit<'_>,
    [from, to]: [DVec3; 2],
    swing: Swing,
    style: DoorStyle,
    is_pair: bool,
) -> Outcome<EntityId> {
    let class = style.class(edit.game)?.1;
    let door = make_hinged_door(edit)?;
    place_hinge(edit, door, from + (to - from).normalize() * (from.distance(to) / 2.0).round())?;
    if class.rules.away == Away::FirstLeaf && is_pair
        || style.opens_towards && class.rules.away == Away::Facing && swing.axis.z != 0.0
    {
        make_one_way(edit, door, class)?;
    }
    set_swing(edit, door, swing)?;
    Ok(door)
}

/// Has two leaves open together, in the game's own way.
fn pair(
    edit: &mut Edit<'_>,
    doorway: &Doorway,
    doors: &[EntityId],
    class: &MoverClass,
    motion: LeafMotion,
) -> Outcome {
    let has_teams = !edit.game.profile.links.team_keys.is_empty();
    match motion {
        _ if !has_teams && edit.game.profile.body.is_some() => {
            edit.note("each leaf opens by itself, unless the game's own code joins them");
        }
        LeafMotion::Swing(swing) if class.rules.away == Away::FirstLeaf && swing.axis.z == 0.0 => {
            edit.note(
                "each leaf opens by itself, since this game turns a team's other leaves only about Z",
            );
        }
        LeafMotion::Slide(_) if class.rules.links_by_touch => return Ok(()),
        LeafMotion::Slide(_) if !has_teams => add_shared_trigger(edit, doorway, doors)?,
        _ => {
            if let Err(refusal) = join_team(edit, doors) {
                edit.note(format!("each leaf opens by itself, since {refusal}"));
            }
        }
    }
    Ok(())
}

/// Gives the doors one name, and a trigger through the doorway that fires it.
fn add_shared_trigger(edit: &mut Edit<'_>, doorway: &Doorway, doors: &[EntityId]) -> Outcome {
    let Aabb { min, max } = doorway.own_bounds();
    let bounds = Aabb::new(min - DVec3::Z * TRIGGER_REACH, max + DVec3::Z * TRIGGER_REACH);
    let material = edit.game.profile.tool_materials.trigger.as_str().into();
    let brush = doorway.brush(bounds, |normal| new_surface(edit, material, normal))?;
    edit.selection = Selection::of([edit.document.add_primitive(edit.container, brush)]);
    let trigger = make_entity(edit, "trigger_multiple")?;
    doors.iter().try_for_each(|&door| link(edit, trigger, door, None))
}

/// Its near side is the doorway's own wall, made up where that is too small.
fn add_room(edit: &mut Edit<'_>, doorway: &Doorway, in_use: MaterialName) -> Outcome {
    let near = doorway.wall.iter().filter_map(|&id| edit.document.primitive(id)?.brush().cloned());
    // What stands clear of the wall may be detail, which would not seal a hole left for it.
    let (wall, strays): (Vec<_>, Vec<_>) =
        near.partition(|brush| brush.reach(doorway.front).1 > FLUSH - doorway.depth);
    let room = doorway.room_behind().grown(-FLUSH);
    if strays.iter().any(|brush| brush.bounds().intersects(room)) {
        edit.note("the room behind this door is built around brushes that were in its place");
    }
    let middle = doorway.axes() * doorway.own_bounds().center();
    let holed = wall.iter().find(|brush| brush.contains_point(middle));
    let material = holed.map_or(in_use, |brush| lining(edit.game, brush, doorway));
    let (inside, mut outside) = (doorway.room(), doorway.room().grown(ROOM_WALL));
    outside.max.z = inside.max.z + doorway.depth.min(ROOM_WALL);
    let shell = doorway.brush(outside, |normal| new_surface(edit, material, normal))?;
    let hollow = |bounds| doorway.brush(bounds, |normal| new_surface(edit, material, -normal));
    let hollows = [hollow(inside)?, hollow(doorway.own_bounds())?];
    for piece in csg::subtract_all(&shell, hollows.iter().chain(&wall))?.into_iter().flatten() {
        edit.document.add_primitive(edit.container, piece);
    }
    Ok(())
}

/// What shows of a wall's brush, whose hidden faces may be caulk.
fn lining(game: &Game, brush: &Brush, doorway: &Doorway) -> MaterialName {
    let shown =
        brush.faces().iter().filter(|face| !game.materials.get(&face.surface.material).is_tool());
    let facing = |face: &Face| face.plane().normal.dot(doorway.front.normal);
    shown
        .max_by(|a, b| facing(a).total_cmp(&facing(b)))
        .unwrap_or(&brush.faces()[0])
        .surface
        .material
}

fn cut_opening(edit: &mut Edit<'_>, doorway: &Doorway) -> Outcome {
    for &id in &doorway.wall {
        let Some(brush) = edit.document.primitive(id).and_then(|it| it.brush()) else { continue };
        let can_cut = edit.can_pick(id);
        let (least, most) = brush.reach(doorway.front);
        let is_trim = least >= -doorway.depth - TRIM_DEPTH && most <= TRIM_DEPTH;
        let material = lining(edit.game, brush, doorway);
        let bounds = if is_trim { doorway.with_trim() } else { doorway.own_bounds() };
        let cutter = doorway.brush(bounds, |normal| new_surface(edit, material, -normal))?;
        if subtract_from(edit, id, &[cutter])?.is_some() && !can_cut {
            return Err("a locked brush is in the way of this doorway".into());
        }
    }
    Ok(())
}

fn leaf_brush(
    edit: &Edit<'_>,
    doorway: &Doorway,
    plan: &LeafPlan,
    kind: DoorKind,
    in_use: MaterialName,
) -> Outcome<Brush> {
    let own = &edit.game.profile.door_materials;
    let is_heavy = doorway.is_level() || kind == DoorKind::Drawbridge;
    let or_in_use = |name: &Option<String>| name.as_deref().map_or(in_use, MaterialName::from);
    let is_chosen = in_use.to_ascii_lowercase().contains("door");
    let panel =
        if is_chosen { in_use } else { or_in_use(if is_heavy { &own.hatch } else { &own.leaf }) };
    let edge = |normal| new_surface(edit, or_in_use(&own.edge), normal);

    // One whole picture on each side, starting at the hinge, so a pair of leaves mirror each other.
    let (axes, size) = (doorway.axes(), plan.bounds.size());
    let is_mirrored = plan.reach.dot(axes.x_axis) < -SAME_DIRECTION;
    let (start, run) =
        if is_mirrored { (plan.bounds.max.x, -size.x) } else { (plan.bounds.min.x, size.x) };
    let picture = UvMap {
        gradients: [axes.x_axis / run, -axes.y_axis / size.y],
        offset: DVec2::new(-start / run, plan.bounds.max.y / size.y).map(|it| it.rem_euclid(1.0)),
    };
    let mut leaf = doorway.brush(plan.bounds, |normal| {
        if normal.dot(doorway.front.normal).abs() < 0.5 {
            return edge(normal);
        }
        let mut surface = new_surface(edit, panel, normal);
        let center = axes * plan.bounds.center() + normal * size.z / 2.0;
        let (plane, texels) = (Plane::through(center, normal), texture_size(edit.game, panel));
        surface.projection = surface.projection.showing(&picture, plane, center, texels);
        surface
    })?;
    for &shoulder in &doorway.shoulders {
        let cut = Face::from_plane(shoulder, edge(shoulder.normal));
        leaf = csg::clip(&leaf, &cut)?.ok_or("the opening is too odd a shape for a leaf")?;
    }
    Ok(leaf)
}

fn set_timing(edit: &mut Edit<'_>, door: EntityId, class: &MoverClass, kind: DoorKind) -> Outcome {
    let shuts_at_once = class.wait.as_ref().is_some_and(|wait| wait.default == 0.0);
    let never_shuts = class.rules.when_open == WhenOpen::Stays && class.offers(Effect::Return);
    let is_drawbridge = kind == DoorKind::Drawbridge;
    if is_drawbridge {
        set_swing_seconds(edit, door, DRAWBRIDGE_SECONDS)?;
    }
    if shuts_at_once || never_shuts || (is_drawbridge && class.rules.when_open == WhenOpen::Returns)
    {
        let seconds = if is_drawbridge { DRAWBRIDGE_WAIT_SECONDS } else { USUAL_WAIT_SECONDS };
        set_stay(edit, door, Stay::Seconds(seconds))?;
    }
    Ok(())
}

/// Across the whole opening, and thinner than the leaf, so that the shut door hides it.
fn add_area_portal(edit: &mut Edit<'_>, doorway: &Doorway, leaf: Aabb, door: EntityId) -> Outcome {
    let (profile, opening, inset) = (&edit.game.profile, doorway.own_bounds(), leaf.size().z / 4.0);
    if profile.area_portal == AreaPortal::None {
        edit.note(format!("{} has no area portals, so none was added", profile.title));
        return Ok(());
    }
    let bounds =
        Aabb::new(opening.min.with_z(leaf.min.z + inset), opening.max.with_z(leaf.max.z - inset));
    let brush = doorway.brush(bounds, |normal| {
        let is_front = normal.dot(doorway.front.normal) > 0.5;
        let sides = profile.door_materials.portal_sides.as_ref().filter(|_| !is_front);
        new_surface(
            edit,
            sides.unwrap_or(&profile.tool_materials.area_portal).as_str().into(),
            normal,
        )
    })?;
    edit.selection = Selection::of([edit.document.add_primitive(edit.container, brush)]);
    if profile.area_portal == AreaPortal::TargetedEntity {
        let (portal, links) = (make_entity(edit, AreaPortal::CLASS)?, &profile.links);
        let name = FreshNames::new(&edit.document).like("portal");
        edit.document.update_entity(door, |entity| entity.set(&links.target_key, &name))?;
        edit.document.update_entity(portal, |entity| entity.set(&links.name_key, &name))?;
    }
    Ok(())
}

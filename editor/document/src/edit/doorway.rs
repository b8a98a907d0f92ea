//! A whole door in one edit: the opening, the leaves, their hinges, a team and an area portal.

use glam::{DMat3, DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{AreaPortal, Away, Effect, Swing, WhenOpen};
use jamb_geometry::tolerance::{SAME_DIRECTION, tidy_point};
use jamb_geometry::{
    Aabb, Brush, Face, MaterialName, Plane, Surface, TextureLock, Transform, UvMap, csg,
};

use super::carve::subtract_from;
use super::hinge::make_one_way;
use super::{
    Edit, Outcome, Stay, USUAL_DEGREES, USUAL_WAIT_SECONDS, join_team, make_entity,
    make_hinged_door, new_surface, place_hinge, set_stay, set_swing, set_swing_seconds,
};
use crate::links::FreshNames;
use crate::objects::texture_size;
use crate::{EntityId, PrimitiveId, Selection};

const LEAF_THICKNESS: f64 = 8.0;
const SMALLEST_OPENING: f64 = 16.0;
/// From this width on, a doorway gets two leaves unless told otherwise.
const DOUBLE_DOOR_WIDTH: f64 = 96.0;
/// Skirting and panelling that stand no farther out than this are cut with their wall.
pub const TRIM_DEPTH: f64 = 8.0;
/// Of a room behind a door: its least width and depth, its least height, and its walls.
const ROOM_SIDE: f64 = 384.0;
const ROOM_HEIGHT: f64 = 192.0;
const ROOM_WALL: f64 = 16.0;
const DRAWBRIDGE_SECONDS: f64 = 3.0;
const DRAWBRIDGE_WAIT_SECONDS: f64 = 10.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DoorKind {
    /// A trapdoor in a floor; in a wall, one leaf or two, by the width.
    #[default]
    Auto,
    Single,
    Double,
    Trapdoor,
    Drawbridge,
}

impl DoorKind {
    pub const ALL: [Self; 5] =
        [Self::Auto, Self::Single, Self::Double, Self::Trapdoor, Self::Drawbridge];

    /// As commands take it.
    pub fn name(self) -> &'static str {
        ["auto", "single", "double", "trapdoor", "drawbridge"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoorStyle {
    pub kind: DoorKind,
    /// Towards the side that the doorway was drawn from. Otherwise it opens away.
    pub opens_towards: bool,
    pub has_area_portal: bool,
    /// Whether a door that would open onto the void gets a room to open into.
    pub has_room_behind: bool,
}

/// A rectangle through an upright wall, a floor or a ceiling.
#[derive(Clone, Debug, PartialEq)]
pub struct Doorway {
    /// The surface that it is drawn on.
    pub front: Plane,
    /// Opposite corners along the front's tangents. A single leaf hangs on the first one's side.
    pub corners: [DVec2; 2],
    pub depth: f64,
    /// Slanted sides of an arch, facing away from the opening. Leaves are cut to fit them.
    pub shoulders: Vec<Plane>,
    /// The brushes to cut it through, if they are in its way.
    pub wall: Vec<PrimitiveId>,
    /// Whether nothing is built behind it, so that cutting it would make the map leak.
    pub opens_onto_void: bool,
}

/// Where one leaf will go.
#[derive(Clone, Copy, Debug)]
pub struct LeafPlan {
    /// In the doorway's own axes.
    bounds: Aabb,
    /// The ends of its hinged edge.
    pub hinge: [DVec3; 2],
    /// From the hinge to the far edge.
    pub reach: DVec3,
    pub swing: Swing,
}

impl Doorway {
    /// With no arch, and nothing to cut yet.
    pub fn new(front: Plane, corners: [DVec2; 2], depth: f64) -> Self {
        Self {
            front,
            corners,
            depth,
            shoulders: Vec::new(),
            wall: Vec::new(),
            opens_onto_void: false,
        }
    }

    /// Right, up, and out of the front.
    fn axes(&self) -> DMat3 {
        let [right, up] = self.front.tangents();
        DMat3::from_cols(right, up, self.front.normal)
    }

    /// In its own axes.
    fn own_bounds(&self) -> Aabb {
        let [first, second] = self.corners;
        Aabb::new(
            first.extend(self.front.distance - self.depth),
            second.extend(self.front.distance),
        )
    }

    pub fn size(&self) -> DVec2 {
        (self.corners[1] - self.corners[0]).abs()
    }

    /// On the front.
    pub fn outline(&self) -> [DVec3; 4] {
        let corners = self.own_bounds().corners();
        [4, 5, 7, 6].map(|index| self.axes() * corners[index])
    }

    /// The box around all that it may cut.
    pub fn reach(&self) -> Aabb {
        self.in_world(self.with_trim())
    }

    /// The box around the room that it would get, from the back of its wall on.
    pub fn room_behind(&self) -> Aabb {
        let outside = self.room().grown(ROOM_WALL);
        self.in_world(Aabb { max: outside.max.with_z(self.room().max.z), ..outside })
    }

    fn in_world(&self, bounds: Aabb) -> Aabb {
        Aabb::from_points(bounds.corners().map(|corner| self.axes() * corner))
    }

    /// The inside of that room, which leaves the open door room to spare.
    fn room(&self) -> Aabb {
        let (opening, size) = (self.own_bounds(), self.size());
        let margin =
            ((ROOM_SIDE - size) / 2.0 / ROOM_WALL).ceil().max(DVec2::splat(4.0)) * ROOM_WALL;
        let (mut low, mut high) =
            (opening.min - margin.extend(0.0), opening.max + margin.extend(0.0));
        if !self.is_level() {
            (low.y, high.y) =
                (opening.min.y, opening.min.y + ROOM_HEIGHT.max(size.y + 2.0 * ROOM_WALL));
        }
        let length = (if self.is_level() { ROOM_HEIGHT } else { ROOM_SIDE })
            .max(size.max_element() + 4.0 * ROOM_WALL);
        Aabb::new(low.with_z(opening.min.z - length), high.with_z(opening.min.z))
    }

    fn with_trim(&self) -> Aabb {
        let bounds = self.own_bounds();
        Aabb { min: bounds.min - DVec3::Z * TRIM_DEPTH, max: bounds.max + DVec3::Z * TRIM_DEPTH }
    }

    pub fn is_level(&self) -> bool {
        self.front.normal.z.abs() > 1.0 - SAME_DIRECTION
    }

    /// What a door of this kind is called here, or why it cannot be made.
    pub fn title(&self, kind: DoorKind) -> Outcome<&'static str> {
        if !self.is_level() && self.front.normal.z.abs() > SAME_DIRECTION {
            return Err("a door needs an upright wall or a level floor, and this slopes".into());
        } else if self.size().min_element() < SMALLEST_OPENING {
            return Err(format!("a doorway is at least {SMALLEST_OPENING} units each way").into());
        }
        match (kind, self.is_level()) {
            (DoorKind::Trapdoor, false) => Err("a trapdoor goes in a floor or a ceiling".into()),
            (DoorKind::Drawbridge, true) => Err("a drawbridge goes in a wall".into()),
            (DoorKind::Drawbridge, false) => Ok("Drawbridge"),
            (DoorKind::Double, true) => Ok("Double trapdoor"),
            (_, true) => Ok("Trapdoor"),
            _ if self.is_double(kind) => Ok("Double door"),
            _ => Ok("Door"),
        }
    }

    fn is_double(&self, kind: DoorKind) -> bool {
        let is_wide = !self.is_level() && self.size().x >= DOUBLE_DOOR_WIDTH;
        kind == DoorKind::Double || (kind == DoorKind::Auto && is_wide)
    }

    pub fn leaves(&self, game: &Game, style: DoorStyle) -> Outcome<Vec<LeafPlan>> {
        let class = game.profile.hinged_class()?.1;
        self.title(style.kind)?;
        let is_drawbridge = style.kind == DoorKind::Drawbridge;
        let (opening, axes) = (self.own_bounds(), self.axes());
        let side = if style.opens_towards { 1.0 } else { -1.0 };
        let thickness = self.depth.min(LEAF_THICKNESS);
        let spare = self.depth - thickness;
        let from_back = match self.is_level() {
            true if self.front.normal.z > 0.0 => spare,
            true => 0.0,
            // Set back in its reveal, such a leaf would strike the arch or lie on the sill.
            false if is_drawbridge || !self.shoulders.is_empty() => spare * f64::max(side, 0.0),
            false => (spare / 2.0).floor(),
        };
        let back = opening.min.z + from_back;
        let is_one_way = self.is_level()
            || is_drawbridge
            || style.opens_towards && class.rules.away == Away::Facing
            || self.is_double(style.kind) && class.rules.away == Away::FirstLeaf;
        // On the face that it opens to, as butt hinges are, unless it swings both ways.
        let hinge_side = if class.rules.opens_away && !is_one_way { 0.0 } else { side };
        let hinge_depth = back + thickness * (1.0 + hinge_side) / 2.0;

        let lies_lengthwise = self.is_level() && self.size().x > self.size().y;
        let across = usize::from(is_drawbridge || lies_lengthwise);
        let [first, second] = self.corners.map(|corner| corner[across]);
        let spans = match self.is_double(style.kind) {
            true => vec![[first, first.midpoint(second)], [second, first.midpoint(second)]],
            false if is_drawbridge => vec![[first.min(second), first.max(second)]],
            false => vec![[first, second]],
        };
        let plan = |[hinged, free]: [f64; 2]| {
            let (mut low, mut high) =
                (opening.min.with_z(back), opening.max.with_z(back + thickness));
            (low[across], high[across]) = (hinged, free);
            let hinge = [low, high].map(|mut end| {
                end[across] = hinged;
                tidy_point(axes * end.with_z(hinge_depth))
            });
            let reach = axes.col(across) * (free - hinged);
            let axis = reach.cross(self.front.normal * side).normalize();
            LeafPlan {
                bounds: Aabb::new(low, high),
                hinge,
                reach,
                swing: Swing { axis, degrees: USUAL_DEGREES },
            }
        };
        Ok(spans.into_iter().map(plan).collect())
    }

    /// A box given in its own axes. `surface` is asked for each side by its normal in the world.
    fn brush(&self, bounds: Aabb, surface: impl Fn(DVec3) -> Surface) -> Outcome<Brush> {
        let upright = Brush::cuboid(bounds, |normal| surface(self.axes() * normal))?;
        Ok(upright.transformed(&Transform::linear(self.axes(), DVec3::ZERO), TextureLock::Off)?)
    }
}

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
    } else if doorway.opens_onto_void {
        edit.note(
            "nothing is behind this door, so the map leaks: build there, or tick \"Room behind\"",
        );
    }
    cut_opening(edit, doorway)?;
    let class = edit.game.profile.hinged_class()?.1;
    let only_leader_chooses = class.rules.away == Away::FirstLeaf;
    let is_paired_by_portal = plans.len() > 1 && class.rules.pairs_by_portal;
    let mut doors = Vec::new();
    for plan in &plans {
        let leaf = leaf_brush(edit, doorway, plan, style.kind, material)?;
        edit.selection = Selection::of([edit.document.add_primitive(edit.container, leaf)]);
        let door = make_hinged_door(edit)?;
        let [from, to] = plan.hinge;
        place_hinge(
            edit,
            door,
            from + (to - from).normalize() * (from.distance(to) / 2.0).round(),
        )?;
        if only_leader_chooses && plans.len() > 1
            || style.opens_towards && class.rules.away == Away::Facing && plan.swing.axis.z != 0.0
        {
            make_one_way(edit, door, class)?;
        }
        set_swing(edit, door, plan.swing)?;
        set_timing(edit, door, style.kind)?;
        doors.push(door);
    }
    if doors.len() > 1 && only_leader_chooses && plans[0].swing.axis.z == 0.0 {
        edit.note(
            "each leaf opens by itself, since this game turns a team's other leaves only about Z",
        );
    } else if doors.len() > 1
        && !is_paired_by_portal
        && let Err(refusal) = join_team(edit, &doors)
    {
        edit.note(format!("each leaf opens by itself, since {refusal}"));
    }
    if style.has_area_portal || is_paired_by_portal {
        add_area_portal(edit, doorway, plans[0].bounds, doors[0])?;
    }
    let brushes = doors.iter().flat_map(|&door| edit.document.primitives_of(door));
    edit.selection = Selection::of(brushes.map(|(id, _)| id));
    Ok(doors)
}

/// Its near side is the doorway's own wall, made up where that is too small.
fn add_room(edit: &mut Edit<'_>, doorway: &Doorway, in_use: MaterialName) -> Outcome {
    let wall: Vec<_> = doorway
        .wall
        .iter()
        .filter_map(|&id| edit.document.primitive(id)?.brush().cloned())
        .collect();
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

fn set_timing(edit: &mut Edit<'_>, door: EntityId, kind: DoorKind) -> Outcome {
    let class = edit.game.profile.hinged_class()?.1;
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

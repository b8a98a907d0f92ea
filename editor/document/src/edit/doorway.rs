//! A rectangle through a wall, and the leaves that will fill it.

use glam::{DMat3, DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::{Away, MoverClass, Swing};
use jamb_geometry::tolerance::{SAME_DIRECTION, tidy_point};
use jamb_geometry::{Aabb, Brush, Plane, Surface, TextureLock, Transform};

use super::{Outcome, USUAL_DEGREES, USUAL_LIP};
use crate::PrimitiveId;

const LEAF_THICKNESS: f64 = 8.0;
const SMALLEST_OPENING: f64 = 16.0;
/// From this width on, a doorway gets two leaves unless told otherwise.
const DOUBLE_DOOR_WIDTH: f64 = 96.0;
/// Skirting and panelling that stand no farther out than this are cut with their wall.
pub const TRIM_DEPTH: f64 = 8.0;
/// Of a room behind a door: its least width and depth, its least height, and its walls.
const ROOM_SIDE: f64 = 384.0;
const ROOM_HEIGHT: f64 = 192.0;
pub(super) const ROOM_WALL: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DoorKind {
    /// A trapdoor in a floor; in a wall, one leaf or two, by the width.
    #[default]
    Auto,
    Single,
    Double,
    Trapdoor,
    Drawbridge,
    /// One leaf that slides up.
    Up,
}

impl DoorKind {
    pub const ALL: [Self; 6] =
        [Self::Auto, Self::Single, Self::Double, Self::Trapdoor, Self::Drawbridge, Self::Up];

    /// As commands take it.
    pub fn name(self) -> &'static str {
        ["auto", "single", "double", "trapdoor", "drawbridge", "up"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DoorStyle {
    pub kind: DoorKind,
    /// Whether a door of a kind that can do either slides. See [`Self::slides_in`].
    pub slides: bool,
    /// Towards the side that the doorway was drawn from. Otherwise it opens away. One leaf that
    /// slides goes the other way.
    pub opens_towards: bool,
    pub has_area_portal: bool,
    /// Whether a door that would open onto the void gets a room to open into.
    pub has_room_behind: bool,
}

impl DoorStyle {
    /// In a game with no hinged door, every door that can slide does.
    pub fn slides_in(self, game: &Game) -> bool {
        match self.kind {
            DoorKind::Up => true,
            DoorKind::Drawbridge => false,
            _ => self.slides || game.profile.hinged_class().is_err(),
        }
    }

    /// The name and rules of the class that holds such a door's keys.
    pub(super) fn class(self, game: &Game) -> Outcome<(&str, &MoverClass)> {
        if !self.slides_in(game) {
            return Ok(game.profile.hinged_class()?);
        }
        let class = game.profile.sliding_class();
        if class.is_none() && game.profile.body.is_some() {
            let kind = if game.profile.hinged_door.is_some() { "sliding door" } else { "door" };
            let advice = "choose one with Door > This class is a door";
            return Err(format!("no class of this game is a {kind} yet: {advice}").into());
        }
        class.ok_or_else(|| format!("{} has no sliding door", game.profile.title).into())
    }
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
    pub(super) bounds: Aabb,
    /// The ends of the edge that it hangs on, or that leads as it slides open.
    pub edge: [DVec3; 2],
    /// From that edge to the opposite one.
    pub reach: DVec3,
    pub motion: LeafMotion,
}

#[derive(Clone, Copy, Debug)]
pub enum LeafMotion {
    Swing(Swing),
    /// From shut to open.
    Slide(DVec3),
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
    pub(super) fn axes(&self) -> DMat3 {
        let [right, up] = self.front.tangents();
        DMat3::from_cols(right, up, self.front.normal)
    }

    /// In its own axes.
    pub(super) fn own_bounds(&self) -> Aabb {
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
    pub(super) fn room(&self) -> Aabb {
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

    pub(super) fn with_trim(&self) -> Aabb {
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
            (DoorKind::Up, true) => Err("a door that slides up goes in a wall".into()),
            (DoorKind::Up, false) => Ok("Rising door"),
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
        let class = style.class(game)?.1;
        self.title(style.kind)?;
        Ok(if style.slides_in(game) { self.sliding(style) } else { self.hinged(class, style) })
    }

    /// Which of its own axes the leaves part along, and each leaf's two edges on that axis.
    fn spans(&self, kind: DoorKind) -> (usize, Vec<[f64; 2]>) {
        let lies_lengthwise = self.is_level() && self.size().x > self.size().y;
        let is_upward = matches!(kind, DoorKind::Drawbridge | DoorKind::Up);
        let across = usize::from(is_upward || lies_lengthwise);
        let [first, second] = self.corners.map(|corner| corner[across]);
        let middle = first.midpoint(second);
        let spans = match kind {
            _ if self.is_double(kind) => vec![[first, middle], [second, middle]],
            DoorKind::Drawbridge => vec![[first.min(second), first.max(second)]],
            DoorKind::Up => vec![[first.max(second), first.min(second)]],
            _ => vec![[first, second]],
        };
        (across, spans)
    }

    /// The box of a leaf that lies between these depths, and the ends of its first edge at the
    /// third.
    fn leaf(
        &self,
        across: usize,
        span: [f64; 2],
        [back, front, depth]: [f64; 3],
    ) -> (Aabb, [DVec3; 2]) {
        let opening = self.own_bounds();
        let mut low = opening.min.with_z(back);
        let mut high = opening.max.with_z(front);
        [low[across], high[across]] = span;
        let edge = [low, high].map(|mut end| {
            end[across] = span[0];
            tidy_point(self.axes() * end.with_z(depth))
        });
        (Aabb::new(low, high), edge)
    }

    fn sliding(&self, style: DoorStyle) -> Vec<LeafPlan> {
        // As thick as its wall, an open leaf would flicker in both faces of it.
        let thickness = (self.depth / 2.0).min(LEAF_THICKNESS);
        let spare = (self.depth - thickness) / 2.0;
        let back = self.own_bounds().min.z + if spare >= 1.0 { spare.floor() } else { spare };
        let (across, mut spans) = self.spans(style.kind);
        if style.opens_towards
            && let [only] = &mut spans[..]
        {
            only.reverse();
        }
        let plan = |[leading, trailing]: [f64; 2]| {
            let (bounds, edge) =
                self.leaf(across, [leading, trailing], [back, back + thickness, back]);
            let reach = self.axes().col(across) * (trailing - leading);
            let lip = USUAL_LIP.min(reach.length() / 4.0);
            LeafPlan {
                bounds,
                edge,
                reach,
                motion: LeafMotion::Slide(reach.normalize() * lip - reach),
            }
        };
        spans.into_iter().map(plan).collect()
    }

    fn hinged(&self, class: &MoverClass, style: DoorStyle) -> Vec<LeafPlan> {
        let is_drawbridge = style.kind == DoorKind::Drawbridge;
        let opening = self.own_bounds();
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

        let (across, spans) = self.spans(style.kind);
        let plan = |[hinged, free]: [f64; 2]| {
            let (bounds, edge) =
                self.leaf(across, [hinged, free], [back, back + thickness, hinge_depth]);
            let reach = self.axes().col(across) * (free - hinged);
            let axis = reach.cross(self.front.normal * side).normalize();
            let motion = LeafMotion::Swing(Swing { axis, degrees: USUAL_DEGREES });
            LeafPlan { bounds, edge, reach, motion }
        };
        spans.into_iter().map(plan).collect()
    }

    /// A box given in its own axes. `surface` is asked for each side by its normal in the world.
    pub(super) fn brush(&self, bounds: Aabb, surface: impl Fn(DVec3) -> Surface) -> Outcome<Brush> {
        let upright = Brush::cuboid(bounds, |normal| surface(self.axes() * normal))?;
        Ok(upright.transformed(&Transform::linear(self.axes(), DVec3::ZERO), TextureLock::Off)?)
    }
}

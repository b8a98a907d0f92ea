//! A door's leaf in axes of its own: X from the hinge along its width, Y through its thickness,
//! and Z along the hinge, so that a swing is a turn about Z.

use glam::{DAffine3, DMat3, DVec3};
use jamb_assets::Game;
use jamb_document::{Document, EntityId, PrimitiveId, Shape, objects};
use jamb_geometry::polygon::clipped;
use jamb_geometry::tolerance::{FLUSH, tidy_point};
use jamb_geometry::{Aabb, Brush, Plane, polygon};
use jamb_sim::HingedDoor;

/// Convex.
pub(super) type Polygon = Vec<DVec3>;

/// A patch has no inside, so this much behind it counts as leaf.
const PATCH_THICKNESS: f64 = 1.0;
/// The gap that a large origin brush leaves when it is set against the leaf's edge.
const FARTHEST_HINGE: f64 = 16.0;

pub struct Leaf {
    pub world_from_own: DAffine3,
    /// In its own axes, shut.
    pub bounds: Aabb,
    /// The brushes and patches that make it.
    parts: Vec<PrimitiveId>,
    /// In their place, for a door that is a model.
    model: Option<Shape>,
    own_from_drawn: DAffine3,
}

impl Leaf {
    pub fn new(document: &Document, game: &Game, door: &HingedDoor) -> Option<Self> {
        let parts = seen_parts(document, game, door.id);
        let model = objects::model_hull(document, game, door.id).map(Shape::from);
        let shapes = || parts.iter().map(|&id| document[id].shape()).chain(&model);
        let corners: Vec<DVec3> = shapes()
            .flat_map(Shape::corners)
            .map(|corner| door.closed_from_drawn.transform_point3(corner) - door.hinge)
            .collect();
        let span = |direction: DVec3| {
            let along = corners.iter().map(|corner| corner.dot(direction));
            along.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| {
                (low.min(it), high.max(it))
            })
        };
        let thickness = |direction: &DVec3| span(*direction).1 - span(*direction).0;
        let normals = shapes().filter_map(brush_of).flat_map(|it| it.faces());
        let normals =
            normals.map(|face| door.closed_from_drawn.transform_vector3(face.plane().normal));
        // A leaf of patches has no planes, but lies along the line to one of its corners.
        let square_to_corners = corners.iter().map(|corner| corner.cross(door.axis));
        let candidates =
            DVec3::AXES.into_iter().chain(normals.take(64)).chain(square_to_corners.take(64));
        let through = candidates
            .filter_map(|direction| direction.reject_from_normalized(door.axis).try_normalize())
            .min_by(|a, b| thickness(a).total_cmp(&thickness(b)))?;
        let across = through.cross(door.axis);
        let across = if -span(across).0 > span(across).1 { -across } else { across };
        let axes = DMat3::from_cols(across, door.axis.cross(across), door.axis);
        let bounds = Aabb::from_points(corners.iter().map(|&corner| axes.transpose() * corner));
        let world_from_own = DAffine3::from_mat3_translation(axes, door.hinge);
        let own_from_drawn = world_from_own.inverse() * door.closed_from_drawn;
        (!bounds.is_empty()).then_some(Self {
            world_from_own,
            bounds,
            parts,
            model,
            own_from_drawn,
        })
    }

    fn shapes<'a>(&'a self, document: &'a Document) -> impl Iterator<Item = &'a Shape> {
        self.parts.iter().map(|&id| document[id].shape()).chain(&self.model)
    }

    pub fn thickness(&self) -> f64 {
        self.bounds.size().y
    }

    /// From the hinge to its farthest corner, square to the axis.
    pub fn radius(&self) -> f64 {
        self.bounds.min.abs().max(self.bounds.max.abs()).truncate().length()
    }

    /// How far the hinge's line passes from it.
    pub fn gap_to_hinge(&self) -> f64 {
        DVec3::ZERO.clamp(self.bounds.min, self.bounds.max).truncate().length()
    }

    /// Whether the hinge is near enough for it to swing like a door, rather than orbit.
    pub fn is_hung(&self) -> bool {
        self.gap_to_hinge() <= (2.0 * self.thickness()).max(FARTHEST_HINGE)
    }

    /// The middles of its nearer and farther edge, in the world.
    pub fn ends(&self) -> [DVec3; 2] {
        let end = |x| self.world_from_own.transform_point3(self.bounds.center().with_x(x));
        [end(self.bounds.min.x), end(self.bounds.max.x)]
    }

    /// Where butt hinges would go at each of its [`Self::ends`], for a swing this way round.
    pub fn hinge_places(&self, degrees: f64) -> [DVec3; 2] {
        let Aabb { min, max } = self.bounds;
        let (leading, trailing) = if degrees > 0.0 { (max.y, min.y) } else { (min.y, max.y) };
        [(min.x, leading), (max.x, trailing)].map(|(x, y)| {
            let place =
                self.world_from_own.transform_point3(DVec3::new(x, y, self.bounds.center().z));
            let along = place.dot(self.world_from_own.z_axis);
            tidy_point(place + self.world_from_own.z_axis * (along.round() - along))
        })
    }

    /// Whether the two lie in line and meet at their free edges, as a double door's leaves do.
    pub fn meets(&self, other: &Self) -> bool {
        let (own, others) = (self.world_from_own, other.world_from_own);
        own.x_axis.dot(others.x_axis) < -0.99
            && own.z_axis.dot(others.z_axis).abs() > 0.99
            && self.ends()[1].distance(other.ends()[1]) <= self.thickness().max(other.thickness())
    }

    /// Its middle plane, this far into a swing, in the world.
    pub fn outline(&self, degrees: f64) -> [DVec3; 4] {
        let pose = self.world_from_own * DAffine3::from_rotation_z(degrees.to_radians());
        let corners = self.bounds.corners();
        [0, 1, 5, 4]
            .map(|index| pose.transform_point3(corners[index].with_y(self.bounds.center().y)))
    }

    /// The box in the world that holds it at every angle.
    pub fn orbit(&self) -> Aabb {
        let corner = DVec3::splat(self.radius());
        Aabb::new((-corner).with_z(self.bounds.min.z), corner.with_z(self.bounds.max.z))
            .transformed(&self.world_from_own)
    }

    /// Its bounds, less what only lies flush, and less the bevel that a joiner would give the free
    /// edge: a square corner stands a hair farther from the hinge than the leaf is wide.
    pub(super) fn core(&self) -> Aabb {
        let (width, side) =
            (self.bounds.max.x, self.bounds.min.y.abs().max(self.bounds.max.y.abs()));
        let bevel = width - (width * width - side * side).max(0.0).sqrt();
        let mut core = self.bounds.grown(-FLUSH);
        core.max.x -= bevel.min(self.thickness());
        core.min.y = core.min.y.min(self.bounds.center().y - FLUSH);
        core.max.y = core.max.y.max(self.bounds.center().y + FLUSH);
        core
    }

    /// The two boxes where its hinge side may graze: in the jamb, no deeper than the leaf is
    /// thick, and round the hinge itself.
    pub(super) fn grazing_room(&self) -> [Aabb; 2] {
        let (Aabb { min, max }, thickness) = (self.bounds, self.thickness());
        let jamb_face = 0.0_f64.clamp(min.x, min.x + thickness);
        let half_width = (max.x / 2.0).max(thickness);
        let jamb = Aabb::new(
            DVec3::new(min.x - thickness, min.y - half_width, min.z),
            DVec3::new(jamb_face, max.y + half_width, max.z),
        );
        let corner = DVec3::splat(thickness);
        [jamb, Aabb::new((-corner).with_z(min.z), corner.with_z(max.z))]
            .map(|it| it.grown(FLUSH / 2.0))
    }

    /// Convex solids, each as its planes, pulled in so that lying flush is no contact.
    pub(super) fn solids(&self, document: &Document) -> Vec<Vec<Plane>> {
        self.shapes(document).flat_map(|shape| solids(shape, &self.own_from_drawn)).collect()
    }

    /// What another door can hit of it, in its own axes.
    pub(super) fn skin(&self, document: &Document) -> Vec<Polygon> {
        let bevel = Plane { normal: DVec3::X, distance: self.core().max.x };
        let faces = self.shapes(document).flat_map(|shape| polygons(shape, &self.own_from_drawn));
        faces.map(|face| clipped(face, &[bevel])).filter(|face| !face.is_empty()).collect()
    }
}

/// The brushes and patches of a mover that can be seen to pass through something.
pub(super) fn seen_parts(document: &Document, game: &Game, mover: EntityId) -> Vec<PrimitiveId> {
    let mut parts = objects::body(document, game, mover);
    // A clip brush round a handle may well pass through a wall: nobody sees it.
    let is_seen = |id: &PrimitiveId| {
        let shape = document[*id].shape();
        objects::is_solid(game, shape)
            || shape.materials().any(|it| !game.materials.get(&it).is_tool())
    };
    if parts.iter().any(is_seen) {
        parts.retain(is_seen);
    }
    parts
}

/// A brush, or each triangle of a patch, as planes that are pulled in by [`FLUSH`].
pub(super) fn solids(shape: &Shape, transform: &DAffine3) -> Vec<Vec<Plane>> {
    let faces = polygons(shape, transform);
    if brush_of(shape).is_some() {
        return vec![faces.iter().filter_map(|face| pulled_in(face)).collect()];
    }
    let prism = |triangle: &Polygon| {
        let front = pulled_in(triangle)?;
        let back = Plane { normal: -front.normal, distance: PATCH_THICKNESS - front.distance };
        let sides = (0..3).map(|index| {
            let from = triangle[index];
            let to = triangle[(index + 1) % 3];
            Plane::through(from, (to - from).cross(front.normal).normalize())
        });
        Some(sides.chain([front, back]).collect())
    };
    faces.iter().filter_map(prism).collect()
}

fn brush_of(shape: &Shape) -> Option<&Brush> {
    match shape {
        Shape::Brush(brush) => Some(brush),
        Shape::Patch(_) | Shape::Broken(_) => None,
    }
}

fn pulled_in(face: &[DVec3]) -> Option<Plane> {
    let normal = polygon::area_vector(face.iter().copied()).try_normalize()?;
    Some(Plane::through(face[0] - normal * FLUSH, normal))
}

/// A brush's faces or a patch's triangles, moved.
pub(super) fn polygons(shape: &Shape, transform: &DAffine3) -> Vec<Polygon> {
    let moved = |point| transform.transform_point3(point);
    match shape {
        Shape::Brush(brush) => brush
            .visible_faces()
            .map(|(face, _)| brush.corners(face).map(moved).collect())
            .collect(),
        Shape::Patch(patch) => {
            let mesh = patch.mesh();
            mesh.triangles()
                .map(|it| it.map(|at| moved(mesh.vertices[at].position)).into())
                .collect()
        }
        Shape::Broken(_) => Vec::new(),
    }
}

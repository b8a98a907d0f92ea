//! Draws where a mover goes, and where a pad or a teleporter sends the player.

use glam::{DAffine3, DQuat, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::Swing;
use jamb_document::{Document, EntityId, objects};
use jamb_geometry::Aabb;
use jamb_sim::{Level, Motion, MoverSummary, STEP_MS, Travel};
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use crate::tool::marks::draw_arrow;

/// A body with more edges than this is drawn as its bounds.
const MOST_EDGES: usize = 400;
const MOST_STOPS: usize = 32;
/// How far an axle is drawn past its body.
const AXLE_OVERHANG: f64 = 24.0;
const DEGREES_PER_SEGMENT: f64 = 5.0;
/// Of the arrow that shows which way a teleported player faces.
pub(super) const FACING_LENGTH: f64 = 64.0;

/// An entity's wire frame, as it is drawn.
pub(super) struct Outline {
    pub bounds: Aabb,
    edges: Vec<[DVec3; 2]>,
}

/// The circle that the farthest corner of a turning body runs on.
#[derive(Clone, Copy)]
pub(super) struct Wheel {
    pub axis: DVec3,
    pub hub: DVec3,
    /// From the hub to that corner.
    pub arm: DVec3,
    /// The ends of its axle.
    pub axle: [DVec3; 2],
}

impl Outline {
    pub fn of(document: &Document, game: &Game, id: EntityId) -> Self {
        let body = objects::body(document, game, id);
        let model = objects::model_hull(document, game, id);
        let parts = body.iter().filter_map(|&it| document[it].bounds());
        let bounds = Aabb::enclosing(parts.chain(model.as_ref().map(|hull| hull.bounds())))
            .unwrap_or(Aabb::around(document[id].origin(), DVec3::ZERO));
        let brushes = body.iter().filter_map(|&it| document[it].brush()).chain(&model);
        let mut edges: Vec<_> = brushes.flat_map(|it| it.edges()).take(MOST_EDGES + 1).collect();
        if !(1..=MOST_EDGES).contains(&edges.len()) {
            edges = bounds.edges().collect();
        }
        Self { bounds, edges }
    }

    /// Draws it at a pose, unless that is where it is drawn already. Returns its middle there.
    pub fn ghost(&self, overlay: &mut Overlay, pose: &DAffine3, ink: Ink) -> DVec3 {
        if !pose.abs_diff_eq(DAffine3::IDENTITY, 0.01) {
            for ends in &self.edges {
                overlay.line(ends.map(|end| pose.transform_point3(end)), ink, 1.5);
            }
        }
        pose.transform_point3(self.bounds.center())
    }

    /// `None` for a mover that does not turn.
    pub fn wheel(&self, mover: &MoverSummary) -> Option<Wheel> {
        let (Motion::Turn { pivot, swing }
        | Motion::Sway { pivot, swing }
        | Motion::Spin { pivot, swing }) = mover.motion
        else {
            return None;
        };
        let axis = swing.axis;
        let rest = mover.legs.first()?.world_from_drawn(0.0);
        let bounds = self.bounds.transformed(&rest);
        let hub = pivot + (bounds.center() - pivot).project_onto_normalized(axis);
        let corners = self.edges.iter().flatten().map(|&it| rest.transform_point3(it));
        let arms = corners.map(|corner| (corner - hub).reject_from_normalized(axis));
        let mut arm = arms.max_by(|a, b| a.length().total_cmp(&b.length()))?;
        // What hangs to one side is measured along its middle, and not by a corner.
        let middle = bounds.center() - hub;
        if middle.length() > arm.length() / 4.0 {
            arm = middle.normalize() * arm.length();
        }
        let half_length = axis * (bounds.size().dot(axis.abs()) / 2.0 + AXLE_OVERHANG);
        Some(Wheel { axis, hub, arm, axle: [hub - half_length, hub + half_length] })
    }
}

impl Wheel {
    pub fn rim_at(&self, degrees: f64) -> DVec3 {
        self.hub + DQuat::from_axis_angle(self.axis, degrees.to_radians()) * self.arm
    }

    fn arc(&self, from: f64, to: f64) -> Vec<DVec3> {
        let segments = ((to - from).abs() / DEGREES_PER_SEGMENT).ceil().max(1.0);
        let at = |index| self.rim_at(from + (to - from) * f64::from(index) / segments);
        (0..=segments as u32).map(at).collect()
    }

    /// From the body's rest through these degrees, or one whole turn at most.
    fn draw_arc(&self, overlay: &mut Overlay, degrees: f64) {
        let start = degrees - degrees.clamp(-360.0, 360.0);
        let arc = self.arc(start, degrees);
        overlay.path(&arc, Ink::Travel, 2.5);
        draw_arrow(
            overlay,
            self.rim_at(degrees - degrees.clamp(-10.0, 10.0)),
            self.rim_at(degrees),
        );
    }
}

pub(super) fn draw_mover(
    overlay: &mut Overlay,
    outline: &Outline,
    mover: &MoverSummary,
    travel: Option<&Travel>,
) {
    let seconds = rounded(mover.seconds);
    let wheel = outline.wheel(mover);
    match (travel, wheel) {
        (Some(Travel::Ends(ends)), None) => {
            let [from, to] = ends.map(|end| outline.ghost(overlay, &end, Ink::Travel));
            draw_arrow(overlay, from, to);
            let text = if let Motion::Bob { reach, .. } = mover.motion {
                draw_arrow(overlay, to, from);
                format!("±{} units in {seconds} s", rounded(reach))
            } else {
                format!("{} units in {seconds} s", rounded(from.distance(to)))
            };
            overlay.label(from.midpoint(to), text, Ink::Travel);
        }
        (Some(Travel::Ends(ends)), Some(_)) => {
            for end in ends {
                outline.ghost(overlay, end, Ink::Travel);
            }
        }
        (Some(Travel::Path { corners, stops, loops_to, fault }), _) => {
            let closing = loops_to.map(|index| &corners[index]);
            for (&from, &to) in corners.iter().zip(corners.iter().skip(1).chain(closing)) {
                draw_arrow(overlay, from, to);
            }
            for stop in stops.iter().take(MOST_STOPS) {
                outline.ghost(overlay, stop, Ink::Travel);
            }
            if let Some(fault) = *fault {
                let place = corners.last().copied().unwrap_or(outline.bounds.center());
                overlay.label(place, fault, Ink::Problem);
            }
        }
        _ => {}
    }
    let (Some(wheel), Some(degrees)) = (wheel, mover.motion.amount()) else { return };
    overlay.line(wheel.axle, Ink::Travel, 2.0);
    wheel.draw_arc(overlay, degrees);
    let text = match mover.motion {
        Motion::Spin { swing: Swing { degrees, .. }, .. } => {
            overlay.path(&wheel.arc(0.0, 360.0), Ink::Travel, 1.0);
            format!("{}° a second", rounded(degrees.abs()))
        }
        Motion::Sway { .. } => {
            wheel.draw_arc(overlay, -degrees);
            format!("±{}° in {seconds} s", rounded(degrees))
        }
        _ => format!("{}° in {seconds} s", rounded(degrees.abs())),
    };
    overlay.label(wheel.rim_at(degrees / 2.0), text, Ink::Travel);
}

/// Where a jump pad or a teleporter with these bounds sends the player.
pub(super) fn draw_passenger(overlay: &mut Overlay, level: &Level, bounds: Aabb, travel: &Travel) {
    match *travel {
        Travel::Flight { ref points, landing } => {
            let sparse = points.iter().step_by(4).chain(points.last());
            overlay.path(&sparse.copied().collect::<Vec<_>>(), Ink::Travel, 2.5);
            match (landing, points.last()) {
                (Some(feet), _) => {
                    let top = draw_player(overlay, level, feet, Ink::Travel);
                    let text = format!("lands after {} s", rounded(flight_seconds(points)));
                    overlay.label(top, text, Ink::Travel);
                }
                (None, Some(&last)) => overlay.label(last, "never lands", Ink::Problem),
                (None, None) => {}
            }
        }
        Travel::Teleport { destination, yaw } => {
            draw_player(overlay, level, feet_below(level, destination), Ink::Travel);
            overlay.line([bounds.center(), destination], Ink::Travel, 1.0);
            draw_arrow(overlay, destination, destination + facing(yaw) * FACING_LENGTH);
        }
        _ => {}
    }
}

pub fn flight_seconds(points: &[DVec3]) -> f64 {
    points.len() as f64 * f64::from(STEP_MS) / 1000.0
}

/// The highest point of a flight.
pub fn peak_of(points: &[DVec3]) -> Option<DVec3> {
    points.iter().copied().max_by(|a, b| a.z.total_cmp(&b.z))
}

pub(super) fn facing(yaw: f64) -> DVec3 {
    Camera::perspective(DVec3::ZERO, yaw, 0.0).forward()
}

/// Of a player whose origin is there.
pub(super) fn feet_below(level: &Level, origin: DVec3) -> DVec3 {
    origin + DVec3::Z * f64::from(level.hull().standing.min.z)
}

/// Returns the middle of the box's top.
pub(super) fn draw_player(overlay: &mut Overlay, level: &Level, feet: DVec3, ink: Ink) -> DVec3 {
    let extent = level.hull().standing;
    let bounds = Aabb::new(extent.min.as_dvec3(), extent.max.as_dvec3());
    let bounds = bounds.translated(feet - DVec3::Z * bounds.min.z);
    overlay.outline(bounds, ink, 2.0);
    feet.with_z(bounds.max.z)
}

fn rounded(number: f64) -> String {
    format_rounded(number, 2)
}

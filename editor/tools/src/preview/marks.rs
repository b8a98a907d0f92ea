//! What is drawn over a run: the player's box and trail, and links as they fire.

use glam::DVec3;
use jamb_geometry::Aabb;
use jamb_sim::{LogKind, Timeline};
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay};

const PULSE_MS: i32 = 900;
/// More at once would only be clutter.
const MOST_PULSES: usize = 64;
/// Points of the trail each side of the present: two minutes.
const TRAIL_REACH: usize = 2400;
/// A longer step between two points of the trail was a teleport or a respawn.
const LONGEST_STRIDE: f64 = 200.0;
const SIGHT_LINE_LENGTH: f64 = 48.0;

/// A run as it is seen from outside.
pub fn draw_run(timeline: &Timeline, overlay: &mut Overlay) {
    draw_trail(timeline, overlay);
    draw_player(timeline, overlay);
    draw_pulses(timeline, overlay);
}

fn draw_player(timeline: &Timeline, overlay: &mut Overlay) {
    let Some(eye) = timeline.eye() else { return };
    overlay.outline(Aabb::new(eye.body[0], eye.body[1]), Ink::Handle, 2.5);
    let ahead = Camera::perspective(eye.position, eye.yaw, eye.pitch).forward();
    overlay.line([eye.position, eye.position + ahead * SIGHT_LINE_LENGTH], Ink::Handle, 2.5);
    overlay.handle(eye.position, Ink::Handle);
}

/// At the feet: bold where the player has been, faint where the run goes on.
fn draw_trail(timeline: &Timeline, overlay: &mut Overlay) {
    let trail = timeline.trail();
    let drop = f64::from(-timeline.level().hull().standing.min.z - 1.0);
    let now = trail.partition_point(|(time_ms, _)| f64::from(*time_ms) <= timeline.time_ms());
    for index in now.saturating_sub(TRAIL_REACH).max(1)..(now + TRAIL_REACH).min(trail.len()) {
        let ends = [index - 1, index].map(|it| trail[it].1.as_dvec3() - DVec3::Z * drop);
        let (ink, width) = if index < now { (Ink::Handle, 2.0) } else { (Ink::Guide, 1.0) };
        if ends[0] != ends[1] && ends[0].distance(ends[1]) < LONGEST_STRIDE {
            overlay.line(ends, ink, width);
        }
    }
}

/// A line that thins out, with a spark running from the entity that fired to its target.
pub(crate) fn draw_pulses(timeline: &Timeline, overlay: &mut Overlay) {
    let world = timeline.simulation().world();
    let centre = |number: usize| {
        let entity = &world.level.entities[number];
        let body = world.bodies.iter().find(|body| body.entity == number);
        let pose = body.map_or(jamb_sim::Pose::at(entity.origin), |body| body.pose());
        pose.world_from_local().transform_point3(entity.local_bounds.centre().as_dvec3())
    };
    let firings = timeline.recent_log(PULSE_MS).iter().rev().filter_map(|it| match it.kind {
        LogKind::Fired { target } => Some((it.time_ms, [it.entity?, target])),
        _ => None,
    });
    for (time_ms, entities) in firings.take(MOST_PULSES) {
        let age = ((timeline.time_ms() - f64::from(time_ms)) / f64::from(PULSE_MS)).min(1.0);
        let ends = entities.map(centre);
        overlay.line(ends, Ink::Travel, (1.0 + 5.0 * (1.0 - age)) as f32);
        overlay.handle(ends[0].lerp(ends[1], (age * 2.0).min(1.0)), Ink::Travel);
    }
}

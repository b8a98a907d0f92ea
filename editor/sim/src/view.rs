//! What a client draws between the game's frames.

use glam::{DAffine3, DVec3};
use jamb_document::EntityId;

use crate::math::Pose;
use crate::mover_state::MoverState;
use crate::simulation::Simulation;
use crate::world::World;

/// A body that goes further than this in one frame has jumped, and is not blended.
const LONGEST_BLEND: f32 = 256.0;

/// A brush entity at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoverView {
    pub id: EntityId,
    /// Its number in the map.
    pub entity: usize,
    /// `None` for scenery.
    pub state: Option<MoverState>,
    pub is_visible: bool,
    pub pose: Pose,
    /// Takes its brushes from where they are drawn to where the game has them.
    pub world_from_drawn: DAffine3,
    /// How far it has turned from its closed pose, signed as its swing is.
    pub degrees: f64,
}

impl MoverView {
    pub(crate) fn new(world: &World, body: usize, pose: Pose) -> Self {
        let body = &world.bodies[body];
        let entity = &world.level.entities[body.entity];
        let closed =
            world.level.mover_of(body.entity).map(|it| it.ends[usize::from(it.starts_open)]);
        let turn = pose.angles - closed.unwrap_or_default().angles;
        Self {
            id: entity.id,
            entity: body.entity,
            state: body.state,
            is_visible: body.is_visible,
            pose,
            world_from_drawn: entity.world_from_drawn(pose),
            degrees: f64::from(turn[turn.abs().max_position()]),
        }
    }
}

/// The player at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub position: DVec3,
    /// Degrees: the latest input, as movers and teleporters have turned it.
    pub yaw: f64,
    /// Positive looks down.
    pub pitch: f64,
    /// The lowest and highest corner of the player's box.
    pub body: [DVec3; 2],
}

impl Eye {
    /// As a client predicts it: part of the way through the next step, and carried by the ground.
    pub(crate) fn at(simulation: &Simulation, time_ms: f64) -> Option<Self> {
        let world = simulation.world();
        let player = world.player.as_ref()?;
        let step_ms = simulation.engine().step_ms();
        let share = (time_ms % f64::from(step_ms)) as f32 / step_ms as f32;
        let mut next = player.clone();
        if share > 0.0 {
            simulation.engine().step_player(&mut next, world);
        }
        let origin = player.origin.lerp(next.origin, share).as_dvec3();
        let (mut carried, mut aim) = (DVec3::ZERO, player.aim());
        if let Some(body) = world.bodies.iter().position(|it| Some(it.entity) == player.ground) {
            let (from, to) =
                (world.bodies[body].pose(), Blend::new(simulation, time_ms).pose(body));
            let carry = to.world_from_local() * from.world_from_local().inverse();
            carried = carry.transform_point3(origin) - origin;
            aim.y += to.angles.y - from.angles.y;
        }
        let extent = player.extent();
        Some(Self {
            position: player.eye().lerp(next.eye(), share).as_dvec3() + carried,
            yaw: f64::from(aim.y),
            pitch: f64::from(aim.x),
            body: [extent.min, extent.max].map(|corner| origin + carried + corner.as_dvec3()),
        })
    }
}

pub(crate) fn views_at(simulation: &Simulation, time_ms: f64) -> Vec<MoverView> {
    let (world, mut blend) = (simulation.world(), Blend::new(simulation, time_ms));
    (0..world.bodies.len()).map(|body| MoverView::new(world, body, blend.pose(body))).collect()
}

/// Poses between two frames.
struct Blend<'a> {
    simulation: &'a Simulation,
    elapsed_ms: f64,
    /// Run only for an engine that cannot say where a body is heading.
    next_frame: Option<Simulation>,
}

impl<'a> Blend<'a> {
    fn new(simulation: &'a Simulation, time_ms: f64) -> Self {
        Self {
            simulation,
            elapsed_ms: time_ms % f64::from(simulation.frame_ms()),
            next_frame: None,
        }
    }

    fn pose(&mut self, body: usize) -> Pose {
        let (simulation, frame_ms) = (self.simulation, self.simulation.frame_ms());
        let from = simulation.world().bodies[body].pose();
        if self.elapsed_ms == 0.0 {
            return from;
        }
        if let Some(pose) =
            simulation.engine().pose_after(simulation.world(), body, self.elapsed_ms)
        {
            return pose;
        }
        let next_frame = self.next_frame.get_or_insert_with(|| {
            let mut next_frame = simulation.clone();
            next_frame.advance_to((simulation.time_ms() / frame_ms + 1) * frame_ms);
            next_frame
        });
        let mut to = next_frame.world().bodies.get(body).map_or(from, |body| body.pose());
        to.angles = from.angles
            + (to.angles - from.angles).map(|it| (it + 180.0).rem_euclid(360.0) - 180.0);
        // Angles read from a matrix flip by half a turn as the pitch passes straight up.
        let has_jumped = to.position.distance(from.position) > LONGEST_BLEND
            || (to.angles - from.angles).abs().max_element() > 90.0;
        if has_jumped { from } else { from.blend(to, self.elapsed_ms as f32 / frame_ms as f32) }
    }
}

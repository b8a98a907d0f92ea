//! Where a mover goes, or where it sends the player.

use std::sync::Arc;

use glam::{DAffine3, DVec3};
use jamb_assets::profile::{MoverKind, Profile};
use jamb_document::{Entity, EntityId};

use crate::events::Action;
use crate::level::{Behaviour, Launch, Level, Mover, TrainPath};
use crate::log::LogKind;
use crate::math::Pose;
use crate::player::{Input, STEP_MS};
use crate::simulation::Simulation;

const LONGEST_FLIGHT_MS: i32 = 15_000;

/// Classes that send the player or a train somewhere, or mark where to.
const ROUTE_CLASSES: [&str; 11] = [
    "env_afx_push",
    "env_afx_teleport",
    "trigger_push",
    "trigger_teleport",
    "target_teleporter",
    "target_position",
    "info_notnull",
    "info_teleport_destination",
    "misc_teleporter",
    "misc_teleporter_dest",
    "path_corner",
];

/// Transforms take the entity's drawn brushes to the game's world.
#[derive(Clone, Debug, PartialEq)]
pub enum Travel {
    /// Where it spawns and where it goes; the extremes of a bob or a pendulum's swing.
    Ends([DAffine3; 2]),
    Spin {
        pivot: DVec3,
        axis: DVec3,
        degrees_per_second: f64,
    },
    /// A train's corners, and the train at each. The last leads to the one of index `loops_to`.
    Path {
        corners: Vec<DVec3>,
        stops: Vec<DAffine3>,
        loops_to: Option<usize>,
        fault: Option<&'static str>,
    },
    /// The feet of a player who steps on a jump pad, jumps if the game needs that, and touches
    /// no other key.
    Flight {
        points: Vec<DVec3>,
        landing: Option<DVec3>,
    },
    Teleport {
        destination: DVec3,
        yaw: f64,
    },
}

impl Travel {
    /// False where [`Level::travellers`] would find nothing, so that no level need be compiled.
    pub fn may_concern(profile: &Profile, entity: &Entity) -> bool {
        profile.mover(entity.class()).is_some()
            || ROUTE_CLASSES.iter().any(|class| class.eq_ignore_ascii_case(entity.class()))
    }
}

impl Level {
    /// The entity itself, or for one that marks a place, the pads, teleporters and trains that go there.
    pub fn travellers(&self, id: EntityId) -> Vec<EntityId> {
        let Some(place) = self.number_of(id).filter(|&it| !self.entities[it].has_model) else {
            return vec![id];
        };
        let senders = self.sources_of(place).filter(|&it| self.mover_of(it).is_none());
        let trains =
            self.movers.iter().filter(|it| it.kind() == MoverKind::Train).map(|it| it.entity);
        let trains = trains.filter(|&train| self.train_path(train).corners.contains(&place));
        senders.chain(trains).chain([place]).map(|number| self.entities[number].id).collect()
    }

    /// `None` for an entity that goes nowhere and sends nobody anywhere.
    pub fn travel(self: &Arc<Self>, id: EntityId) -> Option<Travel> {
        let number = self.number_of(id)?;
        if let Some(mover) = self.mover_of(number) {
            return self.mover_travel(mover);
        }
        match self.behaviour(number)? {
            Behaviour::Push { .. } => self.flight(number),
            Behaviour::Teleport { destination, .. } => Some(Travel::Teleport {
                destination: destination.position.as_dvec3(),
                yaw: f64::from(destination.angles.y),
            }),
            _ => None,
        }
    }

    fn mover_travel(&self, mover: &Mover) -> Option<Travel> {
        let (entity, rest) = (&self.entities[mover.entity], mover.ends[0]);
        let sides = [-mover.rate, mover.rate];
        let ends = match mover.kind() {
            MoverKind::Scripted if !mover.stops.is_empty() => {
                let stop = |&position| entity.world_from_drawn(Pose { position, ..rest });
                let corners = mover.stops.iter().map(|stop| stop.as_dvec3()).collect();
                let stops = mover.stops.iter().map(stop).collect();
                return Some(Travel::Path { corners, stops, loops_to: None, fault: None });
            }
            MoverKind::Scripted if mover.ends[0] == mover.ends[1] => return None,
            MoverKind::Rotating if mover.swing.is_some() => {
                let swing = mover.swing?;
                let (pivot, axis) = (entity.spawn_point, swing.axis);
                return Some(Travel::Spin { pivot, axis, degrees_per_second: swing.degrees });
            }
            MoverKind::Train => {
                let TrainPath { corners, loops_to, fault } = self.train_path(mover.entity);
                let corners = corners.iter().map(|&corner| &self.entities[corner]);
                let first = corners.clone().next();
                return Some(Travel::Path {
                    corners: corners.clone().map(|corner| corner.origin.as_dvec3()).collect(),
                    stops: corners
                        .map(|it| {
                            entity.world_from_drawn(
                                self.rules.train_stop(mover, [entity, first.unwrap_or(it), it]),
                            )
                        })
                        .collect(),
                    loops_to,
                    fault,
                });
            }
            MoverKind::Bobbing => sides.map(|side| Pose { position: rest.position + side, ..rest }),
            MoverKind::Pendulum | MoverKind::Rotating if mover.ends[1] == rest => {
                sides.map(|side| Pose { angles: rest.angles + side, ..rest })
            }
            _ => mover.ends,
        };
        Some(Travel::Ends(ends.map(|end| entity.world_from_drawn(end))))
    }

    fn flight(self: &Arc<Self>, pad: usize) -> Option<Travel> {
        let bounds = self.entities[pad].local_bounds.moved(self.entities[pad].origin);
        let mut simulation = Simulation::new(Arc::clone(self));
        let legs = -self.hull().standing.min.z;
        let origin = bounds.centre().with_z(bounds.min.z + 1.0 + legs);
        simulation.apply(&Action::Spawn { origin, yaw: 0.0 });
        let must_jump =
            matches!(self.rules.launch(&self.entities[pad]), Some(Launch::Updraught { .. }));
        if must_jump {
            simulation.apply(&Action::Input(Input { up: i8::MAX, ..Input::default() }));
        }
        let (mut points, mut has_left_ground) = (Vec::new(), false);
        for time_ms in (STEP_MS..=LONGEST_FLIGHT_MS).step_by(STEP_MS as usize) {
            simulation.advance_to(time_ms);
            let mut is_launched = !points.is_empty();
            for entry in simulation.take_log() {
                match entry.kind {
                    LogKind::Launched => is_launched = true,
                    LogKind::Respawned { .. } | LogKind::Teleported => {
                        return is_launched.then_some(Travel::Flight { points, landing: None });
                    }
                    _ => {}
                }
            }
            let player = simulation.world().player.as_ref()?;
            let feet = player.origin.with_z(player.origin.z - legs).as_dvec3();
            if is_launched {
                points.push(feet);
                if has_left_ground && player.ground.is_some() {
                    return Some(Travel::Flight { points, landing: Some(feet) });
                }
                has_left_ground |= player.ground.is_none();
            }
        }
        (!points.is_empty()).then_some(Travel::Flight { points, landing: None })
    }
}

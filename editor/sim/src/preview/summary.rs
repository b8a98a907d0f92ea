//! A mover that is no hinged door, as its game will have it.

use glam::{DAffine3, DVec3, Vec3};
use jamb_assets::profile::{AngleKeys, MoverKind, Swing, euler_axes};
use jamb_document::EntityId;
use jamb_document::edit::Stay;
use jamb_geometry::{Aabb, Axis};

use super::hinged_door::{Opener, stay_of};
use crate::level::{Level, Mover, stated_direction};
use crate::math::Pose;

#[derive(Clone, Debug, PartialEq)]
pub struct MoverSummary {
    pub id: EntityId,
    pub kind: MoverKind,
    pub motion: Motion,
    /// All its moves. The first starts where it is drawn, or for a train at its first corner.
    pub legs: Vec<Leg>,
    /// From end to end; there and back if it bobs or sways; one turn if it spins.
    pub seconds: f64,
    /// Units or degrees a second.
    pub speed: f64,
    /// What it does at its far end, if it has two ends.
    pub stay: Option<Stay>,
    pub starts_open: bool,
    pub is_locked: bool,
    /// Those that move with it, itself included.
    pub team: Vec<EntityId>,
    pub openers: Vec<Opener>,
    /// Where a player sets it off by coming near.
    pub trigger_volume: Option<Aabb>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// The distance is negative where the lip is longer than the body.
    Slide { direction: DVec3, distance: f64 },
    /// Down from where it is drawn.
    Lift { height: f64 },
    /// To each side.
    Bob { axis: Axis, reach: f64 },
    /// To one side and back: a lever, or Half-Life's pendulum.
    Turn { pivot: DVec3, swing: Swing },
    /// To each side.
    Sway { pivot: DVec3, swing: Swing },
    /// The degrees are those of one second.
    Spin { pivot: DVec3, swing: Swing },
    Path {
        corners: Vec<EntityId>,
        /// The point of the drawn train that follows them.
        anchor: DVec3,
        /// Why the game would not run it.
        fault: Option<&'static str>,
    },
    /// No one number says how far: a secret door, an elevator, a scripted mover.
    Other,
}

impl Motion {
    /// How far it goes, in units or degrees.
    pub fn amount(&self) -> Option<f64> {
        match *self {
            Self::Slide { distance, .. } => Some(distance),
            Self::Lift { height } => Some(height),
            Self::Bob { reach, .. } => Some(reach),
            Self::Turn { swing, .. } | Self::Sway { swing, .. } | Self::Spin { swing, .. } => {
                Some(swing.degrees)
            }
            Self::Path { .. } | Self::Other => None,
        }
    }
}

/// One even move between two poses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    ends: [Pose; 2],
    local_from_drawn: DAffine3,
}

impl Leg {
    /// Takes the drawn brushes to this share of the way.
    pub fn world_from_drawn(&self, share: f64) -> DAffine3 {
        self.ends[0].blend(self.ends[1], share as f32).world_from_local() * self.local_from_drawn
    }

    pub fn offset(&self) -> DVec3 {
        (self.ends[1].position - self.ends[0].position).as_dvec3()
    }

    pub fn degrees(&self) -> f64 {
        f64::from((self.ends[1].angles - self.ends[0].angles).length())
    }
}

impl Level {
    /// `None` for a hinged door, and for what the game does not move.
    pub fn mover_summary(&self, id: EntityId) -> Option<MoverSummary> {
        let mover = self.mover_of(self.number_of(id)?)?;
        if mover.kind() == MoverKind::HingedDoor {
            return None;
        }
        let leader = &self.movers[mover.leader];
        let timer = if self.rules.leader_times_team() { leader } else { mover };
        let wait_seconds = (f64::from(timer.wait_seconds) * 1000.0).round() / 1000.0;
        let local_from_drawn = self.entities[mover.entity].world_from_drawn(Pose::default());
        let legs = self.legs_of(mover).into_iter().map(|ends| Leg { ends, local_from_drawn });
        let motion = self.motion_of(mover);
        let seconds = match motion {
            Motion::Spin { swing, .. } => 360.0 / swing.degrees.abs(),
            _ => f64::from(mover.duration_ms) / 1000.0,
        };
        Some(MoverSummary {
            id,
            kind: mover.kind(),
            motion,
            legs: legs.collect(),
            seconds,
            speed: f64::from(mover.speed),
            stay: mover.has_two_ends().then(|| stay_of(timer.when_open, wait_seconds)),
            starts_open: mover.starts_open,
            is_locked: leader.is_locked,
            team: self.team_of(mover).iter().map(|it| self.entities[it.entity].id).collect(),
            openers: self.openers_of(leader),
            trigger_volume: leader.field.map(|it| Aabb::new(it.min.as_dvec3(), it.max.as_dvec3())),
        })
    }

    pub(super) fn motion_of(&self, mover: &Mover) -> Motion {
        let entity = &self.entities[mover.entity];
        let class = &mover.class;
        let pivot = entity.spawn_point;
        let [drawn, far] = ends_from_drawn(mover);
        let offset = (far.position - drawn.position).as_dvec3();
        match (mover.kind(), mover.swing) {
            (MoverKind::Plat, _) => Motion::Lift { height: -offset.z },
            (MoverKind::Bobbing, _) => {
                let axis = Axis::ALL[class.axis_index(&entity.values())];
                Motion::Bob { axis, reach: f64::from(mover.rate.length()) }
            }
            (MoverKind::Rotating, Some(swing)) => Motion::Spin { pivot, swing },
            (MoverKind::Pendulum, None) => {
                let [roll, pitch, yaw] = euler_axes(drawn.angles.as_dvec3());
                let rate = mover.rate.as_dvec3();
                let axis = (pitch * rate.x + yaw * rate.y + roll * rate.z).normalize_or(roll);
                Motion::Sway { pivot, swing: Swing { axis, degrees: rate.length() } }
            }
            (MoverKind::Train, _) => {
                let path = self.train_path(mover.entity);
                Motion::Path {
                    corners: path.corners.iter().map(|&it| self.entities[it].id).collect(),
                    anchor: entity.pivot + mover.anchor.as_dvec3(),
                    fault: path.fault,
                }
            }
            (MoverKind::Rotating | MoverKind::Scripted, _) => Motion::Other,
            (_, Some(swing)) if swing.degrees != 0.0 || class.slide_key.is_none() => {
                Motion::Turn { pivot, swing }
            }
            _ if class.angle_keys == AngleKeys::Direction => {
                let direction = stated_direction(entity, class).as_dvec3();
                let direction = direction.map(|part| (part * 1e6).round() / 1e6).normalize();
                Motion::Slide { direction, distance: offset.dot(direction) }
            }
            _ if class.slide_key.is_some() => Motion::Slide {
                direction: offset.normalize_or(DVec3::X),
                distance: offset.length(),
            },
            _ => Motion::Other,
        }
    }

    fn legs_of(&self, mover: &Mover) -> Vec<[Pose; 2]> {
        let [rest, far] = ends_from_drawn(mover);
        let moved = |by: Vec3| [rest, Pose { position: rest.position + by, ..rest }];
        let turned = |by: Vec3| [rest, Pose { angles: rest.angles + by, ..rest }];
        match mover.kind() {
            MoverKind::Bobbing => vec![moved(mover.rate), moved(-mover.rate)],
            MoverKind::Rotating if mover.swing.is_some() => {
                vec![turned(mover.rate.normalize_or_zero() * 360.0)]
            }
            MoverKind::Rotating | MoverKind::Pendulum if far == rest => {
                vec![turned(mover.rate), turned(-mover.rate)]
            }
            MoverKind::Train => self.train_legs(mover),
            MoverKind::Scripted if !mover.stops.is_empty() => {
                let at = |position| Pose { position, ..rest };
                mover.stops.array_windows().map(|&stops| stops.map(at)).collect()
            }
            _ => vec![[rest, far]],
        }
    }

    fn train_legs(&self, train: &Mover) -> Vec<[Pose; 2]> {
        let path = self.train_path(train.entity);
        let closing = path.loops_to.map(|index| path.corners[index]);
        let corners = path.corners.iter().copied().chain(closing);
        let corners: Vec<_> = corners.map(|corner| &self.entities[corner]).collect();
        let stop = |corner| {
            self.rules.train_stop(train, [&self.entities[train.entity], corners[0], corner])
        };
        let travelled = corners.array_windows().filter(|[_, to]| !self.rules.jumps_to(to));
        travelled.map(|&ends| ends.map(stop)).collect()
    }
}

/// Its pose as it is drawn, and its other end.
fn ends_from_drawn(mover: &Mover) -> [Pose; 2] {
    let [first, second] = mover.ends;
    if mover.starts_open || mover.kind() == MoverKind::Plat { [second, first] } else { mover.ends }
}

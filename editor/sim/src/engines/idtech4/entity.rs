//! The state of one entity of a running id Tech 4 level.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Vec3};

use super::class::Class;
use super::components::{Appearance, Door, Elevator, HingedDoor, Mover, Trigger};
use super::keys::Keys;
use super::motion::{Motion, Timing, angles_of, within_full_turn};
use super::spline::Spline;
use crate::math::{Pose, axes};

/// A position and an orientation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub origin: Vec3,
    pub axes: Mat3,
}

impl Frame {
    pub const WORLD: Self = Self { origin: Vec3::ZERO, axes: Mat3::IDENTITY };

    pub fn pose(self) -> Pose {
        Pose { position: self.origin, angles: angles_of(self.axes) }
    }

    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.origin + self.axes * local
    }

    pub fn to_local(self, world: Vec3) -> Vec3 {
        self.axes.transpose() * (world - self.origin)
    }

    pub fn is_finite(self) -> bool {
        Affine3A::from_mat3_translation(self.axes, self.origin).is_finite()
    }
}

/// A trip along a curve. It holds the entity's position until it is stopped, even after its end.
#[derive(Clone, Debug)]
pub struct Ride {
    pub spline: Arc<Spline>,
    pub start_ms: i32,
    pub timing: Timing,
    pub faces_along: bool,
}

/// Where an entity is and how it is moving. All but `world` is in its master's frame.
#[derive(Clone, Debug)]
pub struct Placement {
    pub world: Frame,
    pub local: Pose,
    pub travel: Motion,
    pub turn: Motion,
    pub ride: Option<Ride>,
    /// The local pose that the last frame worked `world` out from, unless it has been moved since.
    pub composed_from: Option<Pose>,
}

impl Placement {
    pub fn new(world: Frame) -> Self {
        let local = world.pose();
        Self {
            world,
            local,
            travel: Motion::still(local.position),
            turn: Motion::still(local.angles),
            ride: None,
            composed_from: None,
        }
    }

    pub fn local_at(&self, time_ms: i32) -> Pose {
        let (mut position, mut angles) = (self.travel.at(time_ms).as_vec3(), self.turn.at(time_ms));
        if let Some(ride) = &self.ride {
            let (point, facing) = ride.spline.at(ride.timing.fraction(time_ms - ride.start_ms));
            position = point;
            if ride.faces_along {
                angles += facing.as_dvec3();
            }
        }
        Pose { position, angles: within_full_turn(angles) }
    }

    /// Whether an unbound entity's frame would change nothing.
    pub fn is_settled_at(&self, local: Pose) -> bool {
        self.composed_from == Some(local) && self.local == local
    }

    pub fn is_still(&self) -> bool {
        self.travel.is_still() && self.turn.is_still() && self.ride.is_none()
    }

    /// Starts a new motion of the position, from the present one.
    pub fn set_travel(&mut self, motion: Motion) {
        (self.travel, self.local.position) = (motion, motion.from);
    }

    pub fn set_turn(&mut self, motion: Motion) {
        (self.turn, self.local.angles) = (motion, motion.from);
    }

    /// Holds everything back, as being blocked does.
    pub fn delay(&mut self, delay_ms: i32) {
        self.travel.start_ms += delay_ms;
        self.turn.start_ms += delay_ms;
        self.ride.iter_mut().for_each(|ride| ride.start_ms += delay_ms);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Binding {
    pub master: usize,
    pub turns_too: bool,
}

/// The world frame of a local pose.
pub fn compose(master: Frame, turns_too: bool, local: Pose) -> Frame {
    let own = axes(local.angles);
    Frame {
        origin: master.to_world(local.position),
        axes: if turns_too { master.axes * own } else { own },
    }
}

#[derive(Clone, Debug)]
pub struct Entity {
    pub name: Arc<str>,
    pub class: Class,
    pub keys: Keys,
    pub is_removed: bool,
    pub is_hidden: bool,
    /// Where the map puts it.
    pub spawn_frame: Frame,
    pub placement: Placement,
    pub binding: Option<Binding>,
    /// Those bound to this one.
    pub followers: Vec<usize>,
    /// A removed target leaves a gap, so that `getTarget` finds the others where they were.
    pub targets: Vec<Option<usize>>,
    /// An index into the world's bodies.
    pub body: Option<usize>,
    /// Its body's pose when the last frame ended.
    pub last_pose: Pose,
    pub appearance: Appearance,
    /// The text that `waitAction` waits for, and the thread that waits.
    pub awaited_action: Option<(Arc<str>, jamb_script::ThreadNumber)>,
    pub mover: Option<Box<Mover>>,
    pub hinge: Option<Box<HingedDoor>>,
    pub door: Option<Box<Door>>,
    pub elevator: Option<Box<Elevator>>,
    pub trigger: Option<Box<Trigger>>,
}

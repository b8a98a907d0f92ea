//! The player's state. An engine moves it.

use glam::Vec3;
use jamb_assets::profile::BodyInUnits;

use crate::collision::{Contents, Sweep};
use crate::math::{Bounds, angle_units, degrees_of_units};

pub const STEP_MS: i32 = 10;
pub const FULL_HEALTH: i32 = 100;
/// Above the origin of a player who stands.
pub const EYE_HEIGHT: f32 = 26.0;
/// From the origin down to the feet.
pub const LEG_LENGTH: f32 = 24.0;
const STEEPEST_PITCH_UNITS: i16 = 16000;

/// A player's size, about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull {
    pub standing: Bounds,
    pub crouched: Bounds,
    pub eye_height: f32,
    pub crouched_eye_height: f32,
}

impl Hull {
    pub(crate) fn of_body(body: BodyInUnits) -> Self {
        let half_width = body.half_width as f32;
        let [standing, crouched] = body.top.map(|top| Bounds {
            min: Vec3::new(-half_width, -half_width, -body.legs as f32),
            max: Vec3::new(half_width, half_width, top as f32),
        });
        let [eye_height, crouched_eye_height] = body.eye.map(|height| height as f32);
        Self { standing, crouched, eye_height, crouched_eye_height }
    }
}

/// Quake III's.
impl Default for Hull {
    fn default() -> Self {
        let min = Vec3::new(-15.0, -15.0, -LEG_LENGTH);
        Self {
            standing: Bounds { min, max: Vec3::new(15.0, 15.0, 32.0) },
            crouched: Bounds { min, max: Vec3::new(15.0, 15.0, 16.0) },
            eye_height: EYE_HEIGHT,
            crouched_eye_height: 12.0,
        }
    }
}

/// What the keys and the mouse say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// Each from -127 to 127.
    pub forward: i8,
    pub right: i8,
    /// Jumps from 10 up, crouches below 0.
    pub up: i8,
    /// Both keys are held, which leaves `up` at 0. Half-Life then does both.
    pub jumps_crouched: bool,
    /// The walk key is held. Enemy Territory's doors then open quietly.
    pub is_walking: bool,
    /// Degrees, before any turn that movers and teleporters have added.
    pub yaw: f32,
    /// Positive looks down.
    pub pitch: f32,
}

/// A player's side, in a game that has doors for one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    Axis,
    #[default]
    Allies,
}

impl Side {
    /// As events and keys spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Axis => "axis",
            Self::Allies => "allies",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub origin: Vec3,
    pub hull: Hull,
    pub velocity: Vec3,
    /// Pitch, yaw and roll as of the last step.
    pub view: Vec3,
    pub input: Input,
    /// The entity stood on; 0 is the world.
    pub ground: Option<usize>,
    pub is_crouched: bool,
    /// Flies through everything and touches nothing.
    pub is_spectator: bool,
    /// Whether running out of health respawns. The players of recordings cannot die.
    pub is_mortal: bool,
    pub health: i32,
    pub side: Side,
    /// The liquid at the feet.
    pub liquid: Option<Contents>,
    pub(crate) yaw_offset: i16,
    pitch_offset: i16,
    pub(crate) is_jump_held: bool,
    pub(crate) timer_ms: i32,
    pub(crate) has_knockback: bool,
    /// How far the eye trails below its place, so that stairs and crouching do not jolt it.
    pub(crate) eye_lag: f32,
    pub(crate) gait: Gait,
}

/// What Quake, Half-Life and Quake II keep from one step to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gait {
    /// In liquid to the feet (1), the waist (2) or the eyes (3).
    pub depth: u8,
    /// The level velocity of a leap out of water, while that lasts.
    pub leap: Option<Vec3>,
    /// For how long the player has been bending down.
    pub crouch_ms: i32,
    /// What pushers and conveyors added to the velocity in the last step, and will in the next.
    pub drift: Vec3,
    pub next_drift: Option<Vec3>,
}

/// What a step ran into.
#[derive(Debug, Default)]
pub struct Contacts {
    /// Entities stood on or walked into, each once, without the world.
    pub touched: Vec<usize>,
    /// The downward speed, if the step ended a fall.
    pub landing_speed: Option<f32>,
}

impl Player {
    /// Standing at rest, with no ground yet.
    pub fn new(origin: Vec3, yaw: f32) -> Self {
        let input = Input { yaw, ..Input::default() };
        Self {
            origin,
            view: Vec3::new(0.0, yaw, 0.0),
            input,
            health: FULL_HEALTH,
            ..Self::default()
        }
    }

    /// The box about the origin.
    pub fn extent(&self) -> Bounds {
        if self.is_crouched { self.hull.crouched } else { self.hull.standing }
    }

    pub fn world_box(&self) -> Bounds {
        self.extent().moved(self.origin)
    }

    pub fn eye(&self) -> Vec3 {
        self.origin + Vec3::Z * (self.eye_height() - self.eye_lag)
    }

    /// The pitch, yaw and roll that the next step will have: the input, as the game has turned it.
    pub fn aim(&self) -> Vec3 {
        let pitch = angle_units(self.input.pitch).wrapping_add(self.pitch_offset);
        let pitch = pitch.clamp(-STEEPEST_PITCH_UNITS, STEEPEST_PITCH_UNITS);
        let yaw = angle_units(self.input.yaw).wrapping_add(self.yaw_offset);
        Vec3::new(degrees_of_units(pitch), degrees_of_units(yaw), 0.0)
    }

    /// The input with its view turned by these degrees, stopping short of straight up and down.
    /// Angles are kept to hundredths, so that an events file stays readable.
    pub fn turned_input(&self, yaw_change: f32, pitch_change: f32) -> Input {
        let (pitch, steepest) = (self.aim().x, degrees_of_units(STEEPEST_PITCH_UNITS));
        let pitch_change = (pitch + pitch_change).clamp(-steepest, steepest) - pitch;
        let rounded = |degrees: f32| (degrees * 100.0).round() / 100.0 + 0.0;
        Input {
            yaw: rounded((self.input.yaw + yaw_change).rem_euclid(360.0)),
            pitch: rounded(self.input.pitch + pitch_change),
            ..self.input
        }
    }

    /// Holds `input` with its angles taken as absolute.
    pub fn set_absolute_input(&mut self, input: Input) {
        (self.input, self.yaw_offset, self.pitch_offset) = (input, 0, 0);
    }

    /// Turns the view to `angles`, whatever the input says.
    pub fn face(&mut self, angles: Vec3) {
        self.view = angles;
        self.pitch_offset = angle_units(angles.x).wrapping_sub(angle_units(self.input.pitch));
        self.yaw_offset = angle_units(angles.y).wrapping_sub(angle_units(self.input.yaw));
    }

    /// Throws the player, who has no grip for `duration_ms`.
    pub fn knock(&mut self, velocity: Vec3, duration_ms: i32) {
        (self.velocity, self.timer_ms, self.has_knockback) = (velocity, duration_ms, true);
    }

    /// The player's box going from one origin to another.
    pub fn sweep(&self, start: Vec3, end: Vec3) -> Sweep {
        Sweep { start, end, extent: self.extent(), stopped_by: Contents::stops_player }
    }

    pub(crate) fn eye_height(&self) -> f32 {
        if self.is_crouched { self.hull.crouched_eye_height } else { self.hull.eye_height }
    }
}

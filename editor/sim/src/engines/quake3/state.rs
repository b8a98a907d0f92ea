//! What changes while the game runs, and the handle through which its rules change it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::trajectory::{Curve, Trajectory};
use crate::level::{Behaviour, Level, Mover, TrainPath};
use crate::log::{LogKind, Refusal, Sound};
use crate::math::{Pose, axes};
use crate::mover_state::MoverState;
use crate::world::World;

/// The level time of trace time 0.
pub const WARM_UP_MS: i32 = 1000;
/// From a use to the start of the move.
pub const START_DELAY_MS: i32 = 50;

#[derive(Clone)]
pub(crate) struct Quake3 {
    pub(super) spawned: Arc<Spawned>,
    /// Level time of the last frame.
    pub(super) now_ms: i32,
    /// By mover. A mover's index is also its body's.
    pub(super) motions: Vec<Motion>,
    pub(super) entities: Vec<EntityState>,
    /// The volumes that the player was in after the last step.
    pub(super) touching: Vec<usize>,
    /// The movers that the player stood on or walked into in the last step.
    pub(super) pressing: Vec<usize>,
    /// By entity, the level time at which it carries out an `:act` that its `delay` put off.
    pub(super) delayed_acts: BTreeMap<usize, i32>,
}

/// What is settled when the level starts.
pub struct Spawned {
    pub frame_ms: i32,
    pub behaviours: Vec<Option<Behaviour>>,
    /// The entities that move or have timers, in map order.
    pub actors: Vec<usize>,
    /// The entities that a player can touch by standing in them.
    pub volumes: Vec<usize>,
    /// By body, the body that it rides on.
    pub parents: Vec<Option<usize>>,
    /// The bodies that are posed in every frame, whether or not their teams move.
    pub always_posed: Vec<usize>,
}

/// Who began a chain of uses: the player, or else the mover that fired first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum User {
    #[default]
    Nobody,
    Player,
    Entity(usize),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct EntityState {
    /// Its one timer, in level time. 0 or less is none.
    pub due_ms: i32,
    pub user: User,
    pub is_disabled: bool,
    /// A trigger that has fired for the last time, or an entity that has been removed.
    pub is_spent: bool,
    /// Whether a train may leave this corner, which would otherwise halt it.
    pub is_released: bool,
    /// Until when a door's field rests.
    pub field_rests_until_ms: i32,
    pub has_reported_loop: bool,
    /// What shots have taken from its `health` since that was last used up.
    pub damage_taken: i32,
    /// Whether it takes no more damage.
    pub is_immune: bool,
}

/// What a mover does when its timer runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Think {
    Nothing,
    MatchTeam,
    Return,
    SetUpTrain,
    BeginLeg,
}

#[derive(Clone)]
pub struct Motion {
    /// A train has these too, though a trace shows it as moving.
    pub state: MoverState,
    pub ends: [Pose; 2],
    /// Out, and back.
    pub durations_ms: [i32; 2],
    pub position: Trajectory,
    pub angles: Trajectory,
    pub think: Think,
    /// Whether it now turns the other way than its keys say.
    pub is_flipped: bool,
    /// Whether a try has opened it, and it has not closed since.
    pub is_busy: bool,
    /// Whether it swings at half speed, for a player who crouches or walks.
    pub is_quiet: bool,
    pub is_blocked: bool,
    /// Whether a plat or a train stands until it is used.
    pub is_held: bool,
    pub route: Option<Route>,
}

/// How far along its path a train is.
#[derive(Clone)]
pub struct Route {
    pub path: Arc<TrainPath>,
    /// The index of the corner that it heads for.
    pub next: usize,
    /// Of the present leg.
    pub speed: f32,
}

impl Motion {
    pub fn is_still(&self) -> bool {
        self.position.curve == Curve::Still && self.angles.curve == Curve::Still
    }

    pub fn pose_at(&self, time_ms: f64) -> Pose {
        Pose { position: self.position.at(time_ms), angles: self.angles.at(time_ms) }
    }
}

impl Quake3 {
    /// Where a body's own motion and those of the bodies that it rides on put it.
    pub(super) fn pose_at(&self, world: &World, body: usize, time_ms: f64) -> Pose {
        let origin = |body: usize| world.level.entities[world.bodies[body].entity].origin;
        let own = |body: usize| match self.motions.get(body) {
            Some(motion) => motion.pose_at(time_ms),
            None => Pose::at(origin(body)),
        };
        let mut pose = own(body);
        let mut rider = body;
        while let Some(parent) = self.spawned.parents[rider] {
            let carrier = own(parent);
            let arm = axes(carrier.angles) * (pose.position - origin(parent));
            pose = Pose { position: carrier.position + arm, angles: pose.angles + carrier.angles };
            rider = parent;
        }
        pose
    }
}

/// The engine and its world, for one frame or one action.
pub struct Game<'a> {
    pub engine: &'a mut Quake3,
    pub world: &'a mut World,
    pub level: &'a Level,
    /// The entities that are in the middle of firing, outermost first.
    pub chain: Vec<usize>,
    pub uses_in_chain: usize,
}

impl<'a> Game<'a> {
    pub fn run(engine: &mut Quake3, world: &mut World, action: impl FnOnce(&mut Game<'_>)) {
        let level = Arc::clone(&world.level);
        action(&mut Game { engine, world, level: &level, chain: Vec::new(), uses_in_chain: 0 });
    }

    pub fn now_ms(&self) -> i32 {
        self.engine.now_ms
    }

    pub fn mover(&self, index: usize) -> &'a Mover {
        &self.level.movers[index]
    }

    pub fn motion(&mut self, index: usize) -> &mut Motion {
        &mut self.engine.motions[index]
    }

    pub fn state(&self, index: usize) -> MoverState {
        self.engine.motions[index].state
    }

    pub fn entity(&mut self, entity: usize) -> &mut EntityState {
        &mut self.engine.entities[entity]
    }

    pub fn behaviour(&self, entity: usize) -> Option<Behaviour> {
        self.engine.spawned.behaviours[entity]
    }

    /// The user of what an events file or the timeline does.
    pub fn event_user(&self) -> User {
        if self.world.player.is_some() { User::Player } else { User::Nobody }
    }

    pub fn time_in(&self, seconds: f32) -> i32 {
        (f64::from(self.now_ms()) + f64::from(seconds * 1000.0)) as i32
    }

    /// Replaces the entity's timer.
    pub fn set_timer(&mut self, entity: usize, seconds: f32) {
        self.entity(entity).due_ms = self.time_in(seconds);
    }

    /// Whether the entity's timer runs out now, which clears it.
    pub fn take_timer(&mut self, entity: usize) -> bool {
        let is_due = (1..=self.now_ms()).contains(&self.entity(entity).due_ms);
        if is_due {
            self.entity(entity).due_ms = 0;
        }
        is_due
    }

    /// Where a body belongs now.
    pub fn goal(&self, body: usize) -> Pose {
        self.engine.pose_at(self.world, body, f64::from(self.now_ms()))
    }

    /// Puts a body there at once, whatever is in the way.
    pub fn place(&mut self, body: usize) {
        let pose = self.goal(body);
        self.world.bodies[body].set_pose(pose);
    }

    /// Whether an entity's `allowteams` keeps this user from working it. Logs it if so.
    pub fn refuses_side(&mut self, entity: usize, user: User) -> bool {
        let allowed = self.level.entities[entity]
            .keys
            .get("allowteams")
            .unwrap_or_default()
            .to_ascii_lowercase();
        // Covert ops pass only in disguise, which the player never is.
        let is_restricted = ["axis", "allies", "cvops"].iter().any(|word| allowed.contains(word));
        let refuses = self.level.profile.server.axis_start.is_some()
            && user == User::Player
            && is_restricted
            && self.world.player.as_ref().is_some_and(|it| !allowed.contains(it.side.name()));
        if refuses {
            self.refuse(entity, Refusal::WrongSide);
        }
        refuses
    }

    pub fn play(&mut self, mover: &Mover, sound: Sound) {
        if !mover.is_silent {
            self.world.log(mover.entity, LogKind::Sound(sound));
        }
    }

    pub fn refuse(&mut self, entity: usize, refusal: Refusal) {
        self.world.log(entity, LogKind::Refused(refusal));
    }

    pub fn warn(&mut self, entity: usize, text: &str) {
        self.world.log(entity, LogKind::Warning(text.to_owned()));
    }
}

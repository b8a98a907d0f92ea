//! Trains: movers whose two ends are the corners of their present leg.

use std::sync::Arc;

use glam::Vec3;
use jamb_assets::profile::{CornerHalt, Effect, TrainTurn, WhenUsed};

use super::rules::shifted;
use super::state::{Game, Route, Think, User};
use super::trajectory::{Curve, Trajectory, angles_along, short_way};
use crate::level::{LevelEntity, TrainPath, duration_ms};
use crate::log::{Cause, LogKind};
use crate::math::Pose;
use crate::mover_state::MoverState::{Pos1, ToPos2};

/// Bits of a corner, with [`TrainTurn::CornerRotate`].
const TURNS_BY_KEY: u32 = 1;
const TURNS_BY_BEND: u32 = 2;
/// With [`CornerHalt::Flag`].
const HALTS: u32 = 1;
/// Bits of a train or of the corner that it leaves, with [`TrainTurn::CornerAngles`].
const HURRIES_MOVE: u32 = 8;
const SLOWS_MOVE: u32 = 16;
const HURRIES_TURN: u32 = 32;
const SLOWS_TURN: u32 = 64;

/// The index of the corner that this one leads to.
fn after(path: &TrainPath, index: usize) -> Option<usize> {
    if index + 1 < path.corners.len() { Some(index + 1) } else { path.loops_to }
}

impl<'a> Game<'a> {
    pub(super) fn set_up_train(&mut self, index: usize) {
        let train = self.mover(index);
        let path = self.level.train_path(train.entity);
        if let Some(fault) = path.fault {
            return self.warn(train.entity, fault);
        }
        let first = self.corner(&path, 0);
        self.motion(index).route =
            Some(Route { path: Arc::new(path), next: 0, speed: train.speed });
        let starts_off = train.has(Effect::StartOff, &self.level.entities[train.entity]);
        if starts_off && train.class.rules.when_used != WhenUsed::Switches {
            self.motion(index).position.base = train.pose_at_corner(first).position;
            return self.place(index);
        }
        self.motion(index).is_held |= starts_off;
        self.leave_corner(index);
    }

    fn corner(&self, path: &TrainPath, index: usize) -> &'a LevelEntity {
        &self.level.entities[path.corners[index]]
    }

    /// The corner at which the train would stand until a use.
    fn halting_corner(&mut self, index: usize) -> Option<usize> {
        if self.mover(index).class.rules.corner_halt != CornerHalt::MinusOneWait {
            return None;
        }
        let route = self.motion(index).route.as_ref()?;
        let corner = route.path.corners[route.next];
        let halts = self.level.entities[corner].number("wait") == Some(-1.0);
        (halts && !self.entity(corner).is_released).then_some(corner)
    }

    /// The train has reached the corner that it was heading for.
    pub(super) fn leave_corner(&mut self, index: usize) {
        let Some(Route { path, next: here, .. }) = self.motion(index).route.clone() else { return };
        let Some(next) = after(&path, here) else { return };
        if self.halting_corner(index).is_some() {
            return;
        }
        let train = self.mover(index);
        let rules = &train.class.rules;
        self.entity(path.corners[here]).is_released = false;
        self.fire(path.corners[here], User::Nobody);
        let from = self.corner(&path, here);
        let to = self.corner(&path, next);
        let speed = from.nonzero("speed").unwrap_or(train.speed).max(1.0);
        self.motion(index).route = Some(Route { path: Arc::clone(&path), next, speed });
        let angles = self.engine.motions[index].angles.at(f64::from(self.now_ms()));
        let ends = [from, to].map(|corner| train.pose_at_corner(corner).position);
        if rules.train_turn == TrainTurn::CornerAngles {
            self.start_turning_leg(index, [from, to], ends, self.corner(&path, 0), speed);
        } else {
            self.start_leg(index, ends, duration_ms(ends[0].distance(ends[1]), speed));
        }
        if rules.train_turn == TrainTurn::CornerRotate {
            self.turn_over_leg(index, &path, here, angles);
        } else if train.has(Effect::FacesPath, &self.level.entities[train.entity]) {
            self.motion(index).angles.base.y = angles_along(ends[1] - ends[0]).y;
        }
        if rules.corner_halt == CornerHalt::Flag && from.keys.spawnflags() & HALTS != 0 {
            self.motion(index).is_held = true;
        }
        let wait_seconds = from.nonzero("wait");
        let is_negative = wait_seconds.is_some_and(|seconds| seconds < 0.0);
        self.motion(index).is_held |= is_negative && rules.negative_wait_stays_open;
        if self.motion(index).is_held
            || is_negative && rules.corner_halt == CornerHalt::NegativeWait
        {
            self.stand(index);
        } else if let Some(seconds) = wait_seconds {
            self.stand_for(index, seconds);
        }
    }

    fn start_leg(&mut self, index: usize, ends: [Vec3; 2], duration_ms: i32) {
        let motion = self.motion(index);
        motion.ends = ends.map(Pose::at);
        motion.durations_ms = [duration_ms; 2];
        self.enter(index, ToPos2, self.now_ms());
    }

    fn stand(&mut self, index: usize) {
        let stops_turning = self.mover(index).class.rules.train_turn == TrainTurn::CornerAngles;
        let motion = self.motion(index);
        motion.position.curve = Curve::Still;
        if stops_turning {
            motion.angles.curve = Curve::Still;
        }
    }

    fn stand_for(&mut self, index: usize, seconds: f32) {
        self.stand(index);
        self.motion(index).think = Think::BeginLeg;
        self.set_timer(self.mover(index).entity, seconds);
    }

    /// The wait at a corner is over.
    pub(super) fn begin_leg(&mut self, index: usize) {
        let turns = self.mover(index).class.rules.train_turn == TrainTurn::CornerAngles;
        let start_ms = self.now_ms();
        let motion = self.motion(index);
        motion.position = Trajectory { curve: Curve::Line, start_ms, ..motion.position };
        if turns {
            motion.angles = Trajectory { curve: Curve::Line, start_ms, ..motion.angles };
        }
    }

    fn turn_over_leg(&mut self, index: usize, path: &TrainPath, here: usize, angles: Vec3) {
        let corner = self.corner(path, here);
        let flags = corner.keys.spawnflags();
        let turn = if flags & TURNS_BY_BEND != 0 {
            // The bend from the leg that led here to the leg after this one.
            let count = path.corners.len();
            let origin = |steps: usize| self.corner(path, (here + steps) % count).origin;
            let arriving = angles_along(origin(0) - origin(count - 1));
            Some(short_way(angles_along(origin(2) - origin(1)) - arriving))
        } else if flags & TURNS_BY_KEY != 0 {
            Some(corner.keys.vector("rotate").map_or(Vec3::Y * 90.0, |turn| turn.as_vec3()))
        } else {
            None
        };
        let now_ms = self.now_ms();
        let motion = self.motion(index);
        motion.angles = match turn {
            Some(turn) => Trajectory::line(angles, turn, now_ms, motion.durations_ms[0]),
            None => Trajectory::still(angles),
        };
        self.place(index);
    }

    fn start_turning_leg(
        &mut self,
        index: usize,
        [from, to]: [&LevelEntity; 2],
        ends: [Vec3; 2],
        first: &LevelEntity,
        speed: f32,
    ) {
        let train = &self.level.entities[self.mover(index).entity];
        let flags = train.keys.spawnflags() | from.keys.spawnflags();
        let ends = ends.map(|end| shifted(end, flags, train, first));
        let turn = short_way(to.angles() - from.angles());
        let turn_speed = from.nonzero("aspeed").or(train.number("aspeed")).unwrap_or(90.0);
        let mut turn_ms = duration_ms(turn.length(), turn_speed.max(1.0));
        let mut move_ms = duration_ms(ends[0].distance(ends[1]), speed);
        let [turn_yields, move_yields] =
            if turn_ms > move_ms { [HURRIES_TURN, SLOWS_MOVE] } else { [SLOWS_TURN, HURRIES_MOVE] };
        match (flags & turn_yields != 0, flags & move_yields != 0) {
            (true, true) => {
                move_ms = move_ms.midpoint(turn_ms);
                turn_ms = move_ms;
            }
            (true, false) => turn_ms = move_ms,
            (false, true) => move_ms = turn_ms,
            (false, false) => {}
        }
        self.motion(index).angles = Trajectory::line(from.angles(), turn, self.now_ms(), turn_ms);
        self.start_leg(index, ends, move_ms);
    }

    pub(super) fn use_train(&mut self, index: usize, cause: Cause, user: User) {
        let train = self.mover(index);
        if let Some(corner) = self.halting_corner(index) {
            self.world.log(train.entity, LogKind::Used(cause));
            self.entity(corner).is_released = true;
            return;
        }
        match train.class.rules.when_used {
            _ if self.motion(index).is_held => {
                self.world.log(train.entity, LogKind::Used(cause));
                let motion = self.motion(index);
                motion.is_held = false;
                let speed = motion.route.as_ref().map_or(train.speed, |route| route.speed);
                let ends = motion.ends.map(|end| end.position);
                self.start_leg(index, ends, duration_ms(ends[0].distance(ends[1]), speed));
            }
            WhenUsed::Switches => {
                self.world.log(train.entity, LogKind::Used(cause));
                self.stop_train(index);
            }
            WhenUsed::GoesToCorner => self.send_to_corner(index, cause),
            WhenUsed::Usual | WhenUsed::Starts => self.use_binary(index, cause, user),
        }
    }

    /// Stops it where it is, until it is used.
    pub(super) fn stop_train(&mut self, index: usize) {
        let now_ms = self.now_ms();
        let motion = self.motion(index);
        motion.ends[0].position = motion.position.at(f64::from(now_ms));
        motion.is_held = true;
        self.enter(index, Pos1, now_ms);
    }

    fn send_to_corner(&mut self, index: usize, cause: Cause) {
        let train = self.mover(index);
        let level = self.level;
        let name = match cause {
            Cause::FiredBy(source) => level.entities[source].keys.get("pathtarget"),
            _ => None,
        };
        let named = name.map_or(&[][..], |name| level.named(name));
        let now_ms = self.now_ms();
        let motion = self.motion(index);
        let Some(route) = &mut motion.route else { return };
        let Some(next) = route.path.corners.iter().position(|corner| named.contains(corner)) else {
            let text = "a use does nothing unless what fires it names a corner in pathtarget";
            return self.world.log(train.entity, LogKind::Note(text.to_owned()));
        };
        route.next = next;
        let corner = &level.entities[route.path.corners[next]];
        let ends = [motion.position.at(f64::from(now_ms)), train.pose_at_corner(corner).position];
        self.world.log(train.entity, LogKind::Used(cause));
        if ends[0] == ends[1] {
            return self.leave_corner(index);
        }
        self.start_leg(index, ends, duration_ms(ends[0].distance(ends[1]), train.speed));
        if let Some(seconds) = corner.nonzero("wait") {
            self.stand_for(index, seconds);
        }
    }
}

//! `func_mover` and `func_rotating`.

use std::f32::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glam::Vec3;
use jamb_script::{EventCall, Reply, Run};

use super::components::Channel;
use super::context::{Context, MAX_JOBS, number};
use super::entity::Ride;
use super::motion::{Motion, Path, Timing, angles_of, duration_ms, limited, within_full_turn};
use super::spline::Spline;
use crate::math::{Pose, axes};

impl Context<'_> {
    /// `goal` is in the master's frame.
    pub fn begin_move(&mut self, entity: usize, goal: Vec3) {
        let (start_ms, from) = (self.engine.now_ms, self[entity].placement.local.position);
        let Some(mover) = &mut self[entity].mover else { return };
        mover.command(Channel::Travel);
        mover.goal.position = goal;
        if goal == from {
            return self.finish_move(entity);
        }
        let path = Path::Travel { by: goal - from, timing: mover.plan(Some(goal.distance(from))) };
        self[entity].placement.set_travel(Motion { from, start_ms, path });
        if self[entity].placement.ride.is_some() {
            self.note(entity, "stays on its curve; stopSpline() must come before another move");
        }
    }

    pub fn begin_turn(&mut self, entity: usize, goal: Vec3, stops: bool) {
        let (start_ms, from) = (self.engine.now_ms, self[entity].placement.local.angles);
        let Some(mover) = &mut self[entity].mover else { return };
        mover.command(Channel::Turn);
        mover.goal.angles = goal;
        let by = goal - from;
        let path = match (by != Vec3::ZERO).then(|| mover.plan(None)) {
            None => Path::Still,
            Some(timing) if stops || timing.decel_ms > 0 => Path::Travel { by, timing },
            Some(timing) => Path::RunUp { by, timing },
        };
        self[entity].placement.set_turn(Motion { from, start_ms, path });
        if path == Path::Still {
            self.finish_turn(entity);
        }
    }

    pub fn finish_move(&mut self, entity: usize) {
        let state = &mut self[entity];
        let Some(mover) = &state.mover else { return };
        match state.placement.ride {
            Some(_) => state.placement.travel = Motion::still(mover.goal.position),
            None => state.placement.set_travel(Motion::still(mover.goal.position)),
        }
        self.release_waiter(entity, Channel::Travel);
        self.elevator_arrived(entity);
    }

    pub fn finish_turn(&mut self, entity: usize) {
        let state = &mut self[entity];
        let Some(mover) = &mut state.mover else { return };
        if !matches!(state.placement.turn.path, Path::RunUp { .. }) {
            mover.goal.angles = within_full_turn(mover.goal.angles.as_dvec3());
            state.placement.set_turn(Motion::still(mover.goal.angles));
        }
        self.release_waiter(entity, Channel::Turn);
    }

    fn release_waiter(&mut self, entity: usize, channel: Channel) {
        let Some(mover) = &mut self[entity].mover else { return };
        mover.last_command = None;
        if let Some(thread) = mover.waiters[channel as usize].take() {
            self.release(thread, number(entity));
        }
    }

    pub fn stop_moving(&mut self, entity: usize) {
        self.release_waiter(entity, Channel::Travel);
        self.begin_move(entity, self[entity].placement.local.position);
    }

    pub fn stop_turning(&mut self, entity: usize) {
        self.release_waiter(entity, Channel::Turn);
        self.begin_turn(entity, self[entity].placement.local.angles, true);
    }

    pub fn start_spline(&mut self, entity: usize, curve: usize) {
        let start_ms = self.engine.now_ms;
        let Some(spline) = Spline::from_keys(&self[curve].keys) else { return };
        // Measuring a curve is slow, so a loop of these must be stopped sooner than its instructions would.
        self.measured_segments += spline.segment_count();
        if self.measured_segments > MAX_JOBS {
            return self.fail("runaway loop error");
        }
        let state = &mut self[entity];
        let Some(mover) = &mut state.mover else { return };
        mover.command(Channel::Travel);
        let times = &mut mover.times;
        if times.accel_ms + times.decel_ms > times.total_ms {
            (times.accel_ms, times.decel_ms) =
                (times.total_ms / 2, times.total_ms - times.total_ms / 2);
        }
        let (timing, faces_along) =
            (Timing { total_ms: times.total_ms.max(1), ..*times }, mover.faces_along_splines);
        state.placement.ride =
            Some(Ride { spline: Arc::new(spline), start_ms, timing, faces_along });
        state.placement.travel = Motion::still(mover.goal.position);
    }

    /// The direction that `move` takes for one of the direction macros, or for a yaw.
    fn direction(&self, entity: usize, code: f32) -> Vec3 {
        let angles = self[entity].placement.local.angles;
        let level = |yaw: f32| axes(Vec3::new(0.0, yaw, 0.0)).x_axis;
        match code as i32 {
            -1 | -7 => Vec3::Z,
            -2 | -8 => Vec3::NEG_Z,
            -3 => level(angles.y + 90.0),
            -4 => level(angles.y - 90.0),
            -5 => level(angles.y),
            -6 => level(angles.y + 180.0),
            -9 => axes(angles).y_axis,
            -10 => -axes(angles).y_axis,
            -11 => axes(angles).x_axis,
            -12 => -axes(angles).x_axis,
            _ => self.master_frame(entity).axes * level(code),
        }
    }

    pub fn mover_event(&mut self, entity: usize, call: &EventCall<'_>) -> Option<Reply> {
        let (amount, vector, other) =
            (call.float(0), call.vector(0), self.entity_argument(call, 0));
        let state = &mut self[entity];
        let (mover, placement) = (state.mover.as_mut()?, &mut state.placement);
        let Pose { position, angles } = placement.local;
        match call.event.name.as_str() {
            "isMoving" => return Some((!placement.travel.is_still()).into()),
            "isRotating" => return Some((!placement.turn.is_still()).into()),
            "time" if amount <= 0.0 => self.fail("Cannot set time less than or equal to 0."),
            "speed" if amount <= 0.0 => self.fail("Cannot set speed less than or equal to 0."),
            "accelTime" if amount < 0.0 => self.fail("Cannot set acceleration time less than 0."),
            "decelTime" if amount < 0.0 => self.fail("Cannot set deceleration time less than 0."),
            "time" => (mover.times.total_ms, mover.speed) = (duration_ms(amount), 0.0),
            "speed" => (mover.times.total_ms, mover.speed) = (0, amount),
            "accelTime" => mover.times.accel_ms = duration_ms(amount),
            "decelTime" => mover.times.decel_ms = duration_ms(amount),
            "move" => {
                self.begin_move(entity, position + self.direction(entity, amount) * call.float(1))
            }
            "moveTo" => self.begin_move(
                entity,
                self.master_frame(entity).to_local(self[other?].placement.world.origin),
            ),
            "moveToPos" => self.begin_move(entity, self.master_frame(entity).to_local(vector)),
            "rotateTo" => self.begin_turn(entity, vector, true),
            name @ ("rotate" | "rotateOnce") => {
                let Timing { total_ms, accel_ms, decel_ms } = mover.times;
                let stops = name == "rotateOnce";
                let by = if stops {
                    vector
                } else {
                    vector * (total_ms - (accel_ms + decel_ms) / 2) as f32 * 0.001
                };
                self.release_waiter(entity, Channel::Turn);
                self.begin_turn(entity, angles + by, stops);
            }
            "rotateUpTo" | "rotateDownTo" if !(0..3).contains(&(amount as i32)) => {
                self.fail("Invalid axis")
            }
            name @ ("rotateUpTo" | "rotateDownTo") => {
                let (axis, wanted, mut goal) = (amount as usize, call.float(1), mover.goal.angles);
                let sign = if name == "rotateUpTo" { 1.0 } else { -1.0 };
                goal[axis] = if sign * (wanted - angles[axis]) < 0.0 {
                    wanted + sign * 360.0
                } else {
                    wanted
                };
                self.begin_turn(entity, goal, true);
            }
            "stopMoving" => self.stop_moving(entity),
            "stopRotating" => self.stop_turning(entity),
            "bob" => {
                let quarter_period_ms = limited((amount * 500.0) as i32);
                let amplitude = call.vector(2) * (quarter_period_ms as f32 * 0.002 * FRAC_1_SQRT_2);
                let start_ms = limited((amount * 1000.0 * call.float(1)) as i32);
                placement.set_travel(Motion {
                    from: position,
                    start_ms,
                    path: Path::Sine { amplitude, quarter_period_ms },
                });
            }
            "sway" => {
                let quarter_ms = call.vector(2).length() / amount * 1000.0;
                let quarter_period_ms = limited(quarter_ms as i32);
                let amplitude =
                    call.vector(2) * (quarter_period_ms as f32 / quarter_ms.max(f32::MIN_POSITIVE));
                let start_ms = limited((quarter_ms * call.float(1)) as i32);
                placement.set_turn(Motion {
                    from: angles,
                    start_ms,
                    path: Path::Sine { amplitude, quarter_period_ms },
                });
            }
            "startSpline" => self.start_spline(entity, other?),
            "stopSpline" => placement.ride = None,
            "enableSplineAngles" => mover.faces_along_splines = true,
            "disableSplineAngles" => mover.faces_along_splines = false,
            "removeInitialSplineAngles" => {
                if let Some(ride) = &placement.ride {
                    placement.set_turn(Motion::still(-ride.spline.at(0.0).1));
                }
            }
            _ => return None,
        }
        Some(Reply::NOTHING)
    }

    /// Starts or stops a `func_rotating`, which reads its keys anew each time.
    pub fn toggle_rotation(&mut self, entity: usize) {
        let (keys, placement) = (&self[entity].keys, &self[entity].placement);
        let class = self.mover_class(entity);
        let speed = keys.profile_number(class.and_then(|class| class.speed.as_ref()));
        let axis = match (keys.flag("x_axis"), keys.flag("y_axis")) {
            (true, _) => Vec3::Z,
            (_, true) => Vec3::X,
            _ => Vec3::Y,
        };
        let path = if placement.turn.is_still() {
            Path::Spin { each_second: axis * speed }
        } else {
            Path::Still
        };
        let motion = Motion {
            from: angles_of(axes(placement.local.angles)),
            start_ms: self.engine.now_ms,
            path,
        };
        self[entity].placement.set_turn(motion);
    }
}

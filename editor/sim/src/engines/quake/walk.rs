//! Quake's player, with Always Run on.

use glam::Vec3;

use crate::collision::Contents;
use crate::engines::edicts::{JUMP_INPUT, STEP_HEIGHT, STEP_SECONDS, Sliding, WALKABLE, Walker};
use crate::math::{Bounds, axes};
use crate::player::{Contacts, Hull, Player, STEP_MS};
use crate::world::World;

const BODY: Bounds =
    Bounds { min: Vec3::new(-16.0, -16.0, -24.0), max: Vec3::new(16.0, 16.0, 32.0) };
/// There is no crouching.
pub const HULL: Hull =
    Hull { standing: BODY, crouched: BODY, eye_height: 22.0, crouched_eye_height: 22.0 };

/// Forward, sideways and up.
const KEY_SPEEDS: Vec3 = Vec3::new(400.0, 350.0, 200.0);
const RUN_SPEED: f32 = 320.0;
const SWIM_SHARE: f32 = 0.7;
const ACCELERATION: f32 = 10.0;
const FRICTION: f32 = 4.0;
const JUMP_SPEED: f32 = 270.0;
/// The game takes a whole frame's gravity before it moves, so a jump is lower in longer frames.
/// Its own last this long at the least.
const GAME_FRAME_SECONDS: f32 = 1.0 / 72.0;
const FASTEST: f32 = 2000.0;
const SLIDING: Sliding = Sliding { overbounce: 1.0, is_cumulative: false, may_turn_back: false };

pub fn step(player: &mut Player, world: &World) -> Contacts {
    Walker::step(player, world, |walker| {
        walker.player.timer_ms = (walker.player.timer_ms - STEP_MS).max(0);
        steer(walker);
        if walker.player.gait.leap.is_none() {
            let wading = 0.8 * f32::from(walker.player.gait.depth) * STEP_SECONDS;
            walker.player.velocity *= 1.0 - wading;
        }
        if walker.player.gait.depth == 2 {
            walker.leap_at_bank();
        }
        jump(walker);
        walker.player.velocity = walker.player.velocity.map(|it| it.clamp(-FASTEST, FASTEST));
        walker.measure_depth(BODY.centre().z, |point| world.liquid_at(point));
        if walker.player.gait.depth < 2 && walker.player.gait.leap.is_none() {
            walker.player.velocity.z -= world.level.gravity * STEP_SECONDS;
        }
        walker.get_unstuck();
        walk(walker);
    })
}

pub fn environment_damage(player: &Player, contacts: &Contacts, time_ms: i32) -> i32 {
    let depth = i32::from(player.gait.depth);
    let burn = match player.liquid {
        Some(Contents::Lava) if time_ms % 200 == 0 => 10 * depth,
        Some(Contents::Slime) if time_ms % 1000 == 0 => 4 * depth,
        _ => 0,
    };
    let lands_hard = contacts.landing_speed.is_some_and(|speed| speed > 650.0);
    if lands_hard && player.liquid != Some(Contents::Water) { burn + 5 } else { burn }
}

fn steer(walker: &mut Walker) {
    let mut moves = walker.moves(KEY_SPEEDS);
    // Jumping is a button of its own.
    moves.z = moves.z.min(0.0);
    if let Some(course) = walker.player.gait.leap {
        return walker.go_on_leaping(course);
    } else if walker.player.gait.depth >= 2 {
        let wish = walker.swimming_wish(moves).clamp_length_max(RUN_SPEED);
        return walker.swim(wish * SWIM_SHARE, FRICTION, ACCELERATION);
    }
    if walker.player.timer_ms > 0 {
        moves.x = moves.x.max(0.0);
    }
    let wish = walker.wish(moves, walker.player.view.x / 3.0).with_z(0.0);
    let wish = wish.clamp_length_max(RUN_SPEED);
    if walker.player.ground.is_some() {
        apply_friction(walker);
        walker.accelerate(wish, ACCELERATION);
    } else {
        walker.accelerate_in_air(wish, ACCELERATION);
    }
}

/// It doubles where the floor ends just ahead.
fn apply_friction(walker: &mut Walker) {
    let level = walker.player.velocity.with_z(0.0);
    let speed = level.length();
    if speed > 0.0 {
        let ahead = walker.player.origin + level / speed * 16.0 + Vec3::Z * BODY.min.z;
        let is_at_edge = walker.trace_line(ahead, ahead - Vec3::Z * 34.0).is_free();
        let friction = if is_at_edge { 2.0 * FRICTION } else { FRICTION };
        walker.slow(speed, Walker::ground_loss(speed, friction));
    }
}

fn jump(walker: &mut Walker) {
    if walker.player.input.up < JUMP_INPUT && !walker.player.input.jumps_crouched {
        walker.player.is_jump_held = false;
        return;
    }
    if walker.player.gait.leap.is_some() {
        return;
    }
    if walker.player.gait.depth >= 2 {
        walker.kick_upwards();
    } else if walker.player.ground.is_some() && !walker.player.is_jump_held {
        // This gives the very arc that the game has at 72 frames a second.
        let loss = walker.world.level.gravity * (GAME_FRAME_SECONDS - STEP_SECONDS) / 2.0;
        walker.player.velocity.z += JUMP_SPEED - loss;
        walker.player.is_jump_held = true;
        walker.player.ground = None;
    }
}

/// Slides, and if a wall is in the way of a player who is not in the air, tries a step higher.
fn walk(walker: &mut Walker) {
    let start = walker.player.origin;
    let start_velocity = walker.player.velocity;
    let may_step = walker.player.ground.is_some() || walker.player.gait.depth > 0;
    let obstacles = walker.slide(SLIDING);
    walker.player.ground = obstacles.floor;
    if obstacles.wall.is_none() || !may_step || walker.player.gait.leap.is_some() {
        return;
    }
    let low = walker.player.origin;
    let low_velocity = walker.player.velocity;
    walker.player.origin = start;
    walker.shift(Vec3::Z * STEP_HEIGHT);
    walker.player.velocity = start_velocity.with_z(0.0);
    if let Some(normal) = walker.slide(SLIDING).wall {
        rub_wall(walker.player, normal);
    }
    let landing = walker.shift(Vec3::Z * (start_velocity.z * STEP_SECONDS - STEP_HEIGHT));
    if landing.normal.z > WALKABLE {
        walker.player.ground = Some(landing.entity);
        walker.smooth_stair(low.z);
    } else {
        walker.player.origin = low;
        walker.player.velocity = low_velocity;
    }
}

/// The more squarely the player faces a wall, the more it slows them.
fn rub_wall(player: &mut Player, normal: Vec3) {
    let kept = 1.5 + normal.dot(axes(player.view).x_axis);
    if kept < 1.0 {
        let along = player.velocity.reject_from_normalized(normal) * kept;
        player.velocity = along.with_z(player.velocity.z);
    }
}

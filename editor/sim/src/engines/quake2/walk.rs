//! Quake II's player, running.

use glam::Vec3;

use crate::collision::{Contents, Hit, Sweep};
use crate::engines::edicts::{JUMP_INPUT, STEP_HEIGHT, STEP_SECONDS, Sliding, WALKABLE, Walker};
use crate::math::Bounds;
use crate::player::{Contacts, Hull, Player, STEP_MS};
use crate::world::World;

pub const HULL: Hull = Hull {
    standing: Bounds { min: Vec3::new(-16.0, -16.0, -24.0), max: Vec3::new(16.0, 16.0, 32.0) },
    crouched: Bounds { min: Vec3::new(-16.0, -16.0, -24.0), max: Vec3::new(16.0, 16.0, 4.0) },
    eye_height: 22.0,
    crouched_eye_height: -2.0,
};

const KEY_SPEED: f32 = 400.0;
const RUN_SPEED: f32 = 300.0;
const CROUCHED_SPEED: f32 = 100.0;
const ACCELERATION: f32 = 10.0;
const AIR_ACCELERATION: f32 = 1.0;
const FRICTION: f32 = 6.0;
const JUMP_SPEED: f32 = 270.0;
const CLIMB_SPEED: f32 = 200.0;
/// On a ladder, along each level axis.
const LADDER_DRIFT: f32 = 25.0;
/// Looking up or down by this many degrees turns running forward into climbing.
const CLIMB_PITCH: f32 = 15.0;
/// Ground this close below is stood on, unless the player rises faster than that.
const GROUND_PROBE: f32 = 0.25;
const TAKE_OFF_SPEED: f32 = 180.0;
/// The network carries a velocity as 16 bits of eighths.
const FASTEST: f32 = 4095.0;
const SLIDING: Sliding = Sliding { overbounce: 1.01, is_cumulative: true, may_turn_back: false };

pub fn step(player: &mut Player, world: &World) -> Contacts {
    Walker::step(player, world, |walker| {
        walker.player.velocity = in_eighths(walker.player.velocity);
        let start = walker.player.origin;
        crouch(walker);
        let floor = find_footing(walker);
        let is_on_ladder = walker.player.timer_ms == 0 && faces_ladder(walker);
        if walker.player.timer_ms == 0 && walker.player.gait.depth == 2 {
            leap_at_bank(walker);
        }
        let player = &mut *walker.player;
        player.timer_ms = (player.timer_ms - STEP_MS).max(0);
        if player.timer_ms == 0 {
            player.has_knockback = false;
            player.gait.leap = None;
        }
        if player.gait.leap.is_some() {
            player.velocity.z -= world.level.gravity * STEP_SECONDS;
            if player.velocity.z < 0.0 {
                player.gait.leap = None;
                player.timer_ms = 0;
            }
            slide(walker);
        } else if !player.has_knockback {
            jump(walker);
            apply_friction(walker, floor, is_on_ladder);
            steer(walker, is_on_ladder);
        }
        find_footing(walker);
        snap(walker, start);
    })
}

/// `is_frame` says that the game runs a frame now, in which liquids hurt.
pub fn environment_damage(player: &Player, contacts: &Contacts, is_frame: bool) -> i32 {
    let depth = player.gait.depth;
    let burn = match player.liquid {
        Some(Contents::Lava) if is_frame => 3 * i32::from(depth),
        Some(Contents::Slime) if is_frame => i32::from(depth),
        _ => 0,
    };
    let cushion = [1.0, 0.5, 0.25, 0.0][usize::from(depth)];
    let impact = contacts.landing_speed.map_or(0.0, |speed| speed * speed * 0.0001 * cushion);
    if impact > 30.0 { burn + ((impact - 30.0) / 2.0).clamp(1.0, 1000.0) as i32 } else { burn }
}

fn in_eighths(vector: Vec3) -> Vec3 {
    (vector * 8.0).trunc() * 0.125
}

/// Rounds towards the origin, or away from it along as few axes as give room.
fn snap(walker: &mut Walker, start: Vec3) {
    let exact = walker.player.origin;
    let base = in_eighths(exact);
    let outwards = Vec3::select(base.cmpeq(exact), Vec3::ZERO, exact.signum() * 0.125);
    let mut places = [0, 4, 1, 2, 3, 5, 6, 7].into_iter().map(|axes: u8| {
        base + outwards * Vec3::from_array([1, 2, 4].map(|bit| f32::from(axes & bit != 0)))
    });
    walker.player.origin = places.find(|&place| walker.fits_at(place)).unwrap_or(start);
    let velocity = walker.player.velocity.map(|it| it.clamp(-FASTEST, FASTEST));
    walker.player.velocity = in_eighths(velocity);
}

/// Only on the ground: in the air a player stands up.
fn crouch(walker: &mut Walker) {
    let player = &*walker.player;
    let standing = Sweep { extent: HULL.standing, ..player.sweep(player.origin, player.origin) };
    let is_crouched = player.input.up < 0 && player.ground.is_some()
        || player.is_crouched && walker.world.sweep(&standing).all_solid;
    walker.smoothly(|player| player.is_crouched = is_crouched);
}

fn find_footing(walker: &mut Walker) -> Hit {
    let origin = walker.player.origin;
    let had_ground = walker.player.ground.take().is_some();
    let mut floor = Hit::NONE;
    if walker.player.velocity.z <= TAKE_OFF_SPEED {
        floor = walker.sweep(origin, origin - Vec3::Z * GROUND_PROBE).0;
        walker.touch(floor.entity);
    }
    let player = &mut *walker.player;
    if floor.normal.z >= WALKABLE || floor.all_solid {
        player.ground = Some(floor.entity);
        if player.gait.leap.take().is_some() {
            player.timer_ms = 0;
        }
        // After a hard landing the player cannot jump for a moment.
        if !had_ground && player.velocity.z < -200.0 {
            player.timer_ms = if player.velocity.z < -400.0 { 250 } else { 180 };
        }
    }
    let feet = player.extent().min.z;
    let waist = feet + ((player.eye_height() - feet) / 2.0).floor();
    let world = walker.world;
    walker.measure_depth(waist, |point| world.liquid_at(point));
    floor
}

fn faces_ladder(walker: &Walker) -> bool {
    let origin = walker.player.origin;
    walker.sweep(origin, origin + walker.ahead()).0.contents.is_ladder()
}

fn leap_at_bank(walker: &mut Walker) {
    let bank = walker.player.origin + walker.ahead() * 30.0 + Vec3::Z * 4.0;
    let above = bank + Vec3::Z * 16.0;
    let is_clear =
        walker.trace_line(above, above).is_free() && walker.world.liquid_at(above).is_none();
    if walker.trace_line(bank, bank).all_solid && is_clear {
        let course = walker.ahead() * 50.0;
        walker.player.velocity = course.with_z(350.0);
        walker.player.gait.leap = Some(course);
        walker.player.timer_ms = 2550;
    }
}

fn jump(walker: &mut Walker) {
    let player = &mut *walker.player;
    if player.timer_ms > 0 {
        return;
    }
    player.is_jump_held &= player.input.up >= JUMP_INPUT;
    if player.input.up < JUMP_INPUT || player.is_jump_held {
        return;
    }
    if player.gait.depth >= 2 {
        player.ground = None;
        if player.velocity.z > -300.0 {
            walker.kick_upwards();
        }
    } else if player.ground.take().is_some() {
        player.is_jump_held = true;
        // What is left of an earlier jump counts, so a second one off a ledge goes higher.
        player.velocity.z = player.velocity.z.max(0.0) + JUMP_SPEED;
    }
}

fn apply_friction(walker: &mut Walker, floor: Hit, is_on_ladder: bool) {
    let speed = walker.player.velocity.length();
    if speed < 1.0 {
        walker.player.velocity *= Vec3::Z;
        return;
    }
    let mut loss = 0.0;
    if is_on_ladder || walker.player.ground.is_some() && floor.contents != Contents::Slick {
        loss += Walker::ground_loss(speed, FRICTION);
    }
    if !is_on_ladder {
        loss += speed * f32::from(walker.player.gait.depth) * STEP_SECONDS;
    }
    walker.slow(speed, loss);
}

fn steer(walker: &mut Walker, is_on_ladder: bool) {
    let moves = walker.moves(Vec3::splat(KEY_SPEED));
    let is_swimming = walker.player.gait.depth >= 2;
    let mut wish = match is_swimming {
        true => walker.swimming_wish(moves),
        false => walker.wish(moves, walker.player.view.x / 3.0).with_z(0.0),
    };
    if is_on_ladder && walker.player.velocity.z.abs() <= CLIMB_SPEED {
        wish = climbing_wish(walker.player, wish);
    }
    let gravity = walker.world.level.gravity * STEP_SECONDS;
    let fastest = if walker.player.is_crouched { CROUCHED_SPEED } else { RUN_SPEED };
    if is_swimming {
        walker.accelerate(wish.clamp_length_max(RUN_SPEED) * 0.5, ACCELERATION);
    } else if is_on_ladder {
        walker.accelerate(wish.clamp_length_max(fastest), ACCELERATION);
        if wish.z == 0.0 {
            let rise = walker.player.velocity.z;
            walker.player.velocity.z = (rise.abs() - gravity).max(0.0).copysign(rise);
        }
    } else if walker.player.ground.is_some() {
        walker.player.velocity.z = 0.0;
        walker.accelerate(wish.clamp_length_max(fastest), ACCELERATION);
    } else {
        walker.accelerate(wish.clamp_length_max(fastest), AIR_ACCELERATION);
        walker.player.velocity.z -= gravity;
    }
    if walker.player.velocity != Vec3::ZERO {
        slide(walker);
    }
}

fn climbing_wish(player: &Player, wish: Vec3) -> Vec3 {
    let pitch = player.view.x;
    let direction = if player.input.forward > 0 && pitch.abs() >= CLIMB_PITCH {
        -pitch.signum()
    } else {
        f32::from(player.input.up.signum())
    };
    wish.map(|it| it.clamp(-LADDER_DRIFT, LADDER_DRIFT)).with_z(direction * CLIMB_SPEED)
}

/// A step is climbed in the air too, so a jump reaches a ledge that is a step above its top.
fn slide(walker: &mut Walker) {
    let velocity = walker.player.velocity;
    walker.slide_or_step(SLIDING, |walker| {
        walker.player.origin.z += STEP_HEIGHT;
        walker.fits_at(walker.player.origin)
    });
    if walker.player.timer_ms > 0 {
        walker.player.velocity = velocity;
    }
}

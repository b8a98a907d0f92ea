//! Half-Life's player.

use glam::Vec3;

use super::state::{Class, HalfLife};
use crate::collision::{Contents, Hit, Shape, Sweep};
use crate::engines::edicts::{
    Edicts, JUMP_INPUT, STEP_HEIGHT, STEP_SECONDS, Sliding, WALKABLE, Walker,
};
use crate::level::LevelEntity;
use crate::math::{Bounds, Pose, unit};
use crate::player::{Contacts, Hull, Player, STEP_MS};
use crate::world::World;

/// The origin is at the centre of either box.
pub const HULL: Hull = Hull {
    standing: Bounds { min: Vec3::new(-16.0, -16.0, -36.0), max: Vec3::new(16.0, 16.0, 36.0) },
    crouched: Bounds { min: Vec3::new(-16.0, -16.0, -18.0), max: Vec3::new(16.0, 16.0, 18.0) },
    eye_height: 28.0,
    crouched_eye_height: 12.0,
};

const KEY_SPEED: f32 = 400.0;
const RUN_SPEED: f32 = 320.0;
const CROUCHED_SHARE: f32 = 0.333;
const SWIM_SHARE: f32 = 0.8;
const ACCELERATION: f32 = 10.0;
const FRICTION: f32 = 4.0;
/// It gives a jump of 45 units.
pub const JUMP_SPEED: f32 = 268.328_16;
/// A jump from above this speed is slowed to that share of it.
const FASTEST_HOP: (f32, f32) = (1.7 * RUN_SPEED, 0.65);
const CROUCH_MS: i32 = 400;
/// How far the origin sinks when a player on the ground crouches.
const CROUCH_DROP: f32 = 18.0;
const CLIMB_SPEED: f32 = 200.0;
const LADDER_JUMP_SPEED: f32 = 270.0;
/// Ground this close below is stood on, unless the player rises faster than that.
const GROUND_PROBE: f32 = 2.0;
const TAKE_OFF_SPEED: f32 = 180.0;
const FASTEST: f32 = 2000.0;
/// Landing speeds at which damage begins, and at which it is 100.
const FALL_SPEEDS: (f32, f32) = (580.0, 1024.0);
const SLIDING: Sliding = Sliding { overbounce: 1.0, is_cumulative: false, may_turn_back: false };

/// The brush entities about the player that are not solid, but change how they move.
pub struct Volumes<'a> {
    ladders: Vec<&'a LevelEntity>,
    pools: Vec<(&'a Shape, Pose, Contents)>,
}

impl<'a> Volumes<'a> {
    pub fn near(player: &Player, world: &'a World, edicts: &Edicts<HalfLife>) -> Self {
        let reach = player.world_box().grown(Vec3::splat(2.0 * STEP_HEIGHT));
        let mut volumes = Self { ladders: Vec::new(), pools: Vec::new() };
        for &number in edicts.members.iter().filter(|&&number| !edicts.is_removed[number]) {
            let entity = &world.level.entities[number];
            let body = edicts[number].body.map(|body| &world.bodies[body]);
            let pose = body.map_or(Pose::at(entity.origin), |body| body.pose());
            let is_near = || entity.local_bounds.moved(pose.position).touches(&reach);
            match edicts.class(number) {
                Some(Class::Ladder) if is_near() => volumes.ladders.push(entity),
                Some(Class::Door) if is_near() => {
                    volumes.pools.extend(liquid_of(entity).map(|it| (&entity.shape, pose, it)));
                }
                _ => {}
            }
        }
        volumes
    }

    fn liquid_at(&self, world: &World, point: Vec3) -> Option<Contents> {
        let mut pools = self.pools.iter();
        let pool = pools.find(|(shape, pose, _)| {
            sweep_any(shape, *pose, point, point, Bounds::default()).all_solid
        });
        pool.map(|(_, _, liquid)| *liquid).or_else(|| world.liquid_at(point))
    }

    fn ladder_at(&self, player: &Player) -> Option<&'a LevelEntity> {
        let origin = player.origin;
        self.ladders.iter().copied().find(|ladder| {
            sweep_any(&ladder.shape, Pose::at(ladder.origin), origin, origin, player.extent())
                .all_solid
        })
    }
}

fn liquid_of(entity: &LevelEntity) -> Option<Contents> {
    match entity.number("skin")? as i32 {
        -3 => Some(Contents::Water),
        -4 => Some(Contents::Slime),
        -5 => Some(Contents::Lava),
        _ => None,
    }
}

fn sweep_any(shape: &Shape, pose: Pose, start: Vec3, end: Vec3, extent: Bounds) -> Hit {
    shape.sweep(pose, &Sweep { start, end, extent, stopped_by: |_| true })
}

pub fn step(player: &mut Player, world: &World, volumes: &Volumes) -> Contacts {
    Walker::step(player, world, |walker| {
        walker.player.timer_ms = (walker.player.timer_ms - STEP_MS).max(0);
        take_up_drift(walker.player);
        walker.get_unstuck();
        find_footing(walker, volumes);
        let ladder = volumes.ladder_at(walker.player);
        let mut moves =
            walker.moves(Vec3::new(KEY_SPEED, KEY_SPEED, 0.0)).clamp_length_max(RUN_SPEED);
        if walker.player.is_crouched {
            moves *= CROUCHED_SHARE;
        }
        crouch(walker, volumes);
        if !wants_to_jump(walker.player) {
            walker.player.is_jump_held = false;
        }
        if let Some(ladder) = ladder
            && climb(walker, ladder)
        {
            return with_drift(walker, |walker| {
                walker.slide(SLIDING);
            });
        }
        if walker.player.gait.depth < 2 {
            add_half_gravity(walker);
            let gait = &mut walker.player.gait;
            walker.player.velocity.z += std::mem::take(&mut gait.drift.z) * STEP_SECONDS;
        }
        if let Some(course) = walker.player.gait.leap {
            walker.go_on_leaping(course);
            walker.slide(SLIDING);
        } else if walker.player.gait.depth >= 2 {
            swim(walker, moves);
            find_footing(walker, volumes);
        } else {
            run(walker, volumes, moves);
        }
    })
}

/// Lava and slime hurt in every frame.
pub fn environment_damage(player: &Player, contacts: &Contacts) -> i32 {
    let depth = i32::from(player.gait.depth);
    let (safe, fatal) = FALL_SPEEDS;
    let excess = (contacts.landing_speed.unwrap_or(0.0) - safe).max(0.0);
    let fall = (excess * 100.0 / (fatal - safe)).min(1000.0) as i32;
    match player.liquid {
        Some(Contents::Lava) => fall + 10 * depth,
        Some(Contents::Slime) => fall + 4 * depth,
        Some(_) => 0,
        None => fall,
    }
}

fn wants_to_jump(player: &Player) -> bool {
    player.input.up >= JUMP_INPUT || player.input.jumps_crouched
}

/// A player who leaves a pusher or a conveyor keeps its drift as their own velocity.
fn take_up_drift(player: &mut Player) {
    let last = std::mem::take(&mut player.gait.drift);
    match player.gait.next_drift.take() {
        Some(drift) => player.gait.drift = drift,
        None => player.velocity += last * (1.0 + STEP_SECONDS / 2.0),
    }
}

fn with_drift(walker: &mut Walker, go: impl FnOnce(&mut Walker)) {
    let drift = walker.player.gait.drift;
    walker.player.velocity += drift;
    go(walker);
    walker.player.velocity -= drift;
}

/// Half before the move and half after, so that a jump's arc does not depend on the frame rate.
fn add_half_gravity(walker: &mut Walker) {
    if walker.player.gait.leap.is_none() {
        walker.player.velocity.z -= walker.world.level.gravity * STEP_SECONDS / 2.0;
    }
    walker.player.velocity = walker.player.velocity.map(|it| it.clamp(-FASTEST, FASTEST));
}

fn find_footing(walker: &mut Walker, volumes: &Volumes) {
    let world = walker.world;
    walker.measure_depth(0.0, |point| volumes.liquid_at(world, point));
    walker.player.ground = None;
    if walker.player.velocity.z > TAKE_OFF_SPEED {
        return;
    }
    let origin = walker.player.origin;
    let (hit, end) = walker.sweep(origin, origin - Vec3::Z * GROUND_PROBE);
    walker.touch(hit.entity);
    if hit.normal.z >= WALKABLE {
        walker.player.ground = Some(hit.entity);
        walker.player.gait.leap = None;
        if walker.player.gait.depth < 2 {
            walker.player.origin = end;
        }
    }
}

/// On the ground the head comes down, slowly. In the air the feet come up, at once.
fn crouch(walker: &mut Walker, volumes: &Volumes) {
    let player = &mut *walker.player;
    let drop = if player.ground.is_some() { CROUCH_DROP } else { 0.0 };
    let is_held = player.input.up < 0 || player.input.jumps_crouched;
    if is_held && !player.is_crouched {
        player.gait.crouch_ms += STEP_MS;
        if player.ground.is_some() && player.gait.crouch_ms <= CROUCH_MS {
            let share = player.gait.crouch_ms as f32 / CROUCH_MS as f32;
            let whole = HULL.eye_height - HULL.crouched_eye_height + CROUCH_DROP;
            player.eye_lag = whole * share * share * (3.0 - 2.0 * share);
            return;
        }
        walker.smoothly(|player| {
            player.is_crouched = true;
            player.origin.z -= drop;
        });
        find_footing(walker, volumes);
    } else if !is_held && (player.is_crouched || player.gait.crouch_ms > 0) {
        // Letting go before the crouch is done also lifts the player, who so hops a step high.
        let raised = player.origin + Vec3::Z * drop;
        let standing = Sweep { extent: HULL.standing, ..player.sweep(raised, raised) };
        if !walker.world.sweep(&standing).all_solid {
            walker.smoothly(|player| {
                player.is_crouched = false;
                player.origin = raised;
            });
            find_footing(walker, volumes);
        }
        walker.player.gait.crouch_ms = 0;
    }
}

/// Sets the velocity of a player on a ladder. Returns false if they jump off.
fn climb(walker: &mut Walker, ladder: &LevelEntity) -> bool {
    let origin = walker.player.origin;
    let centre = ladder.origin + ladder.local_bounds.centre();
    let face = sweep_any(&ladder.shape, Pose::at(ladder.origin), origin, centre, Bounds::default());
    let normal = face.normal;
    if face.is_free() {
        return true;
    } else if wants_to_jump(walker.player) {
        walker.player.velocity = normal * LADDER_JUMP_SPEED;
        walker.player.is_jump_held = true;
        return false;
    }
    let speed = if walker.player.is_crouched { CLIMB_SPEED * CROUCHED_SHARE } else { CLIMB_SPEED };
    let input = walker.player.input;
    let keys = Vec3::new(input.forward.signum().into(), input.right.signum().into(), 0.0);
    let wish = walker.wish(keys * speed, walker.player.view.x);
    let outwards = wish.dot(normal);
    let up_the_ladder = normal.cross(unit(Vec3::Z.cross(normal)));
    let mut velocity = wish - (normal + up_the_ladder) * outwards;
    let under_feet = origin + Vec3::Z * (walker.player.extent().min.z - 1.0);
    if outwards > 0.0 && walker.trace_line(under_feet, under_feet).all_solid {
        velocity += normal * CLIMB_SPEED;
    }
    walker.player.velocity = velocity;
    true
}

fn swim(walker: &mut Walker, moves: Vec3) {
    let velocity = walker.player.velocity;
    if walker.player.gait.depth == 2
        && velocity.z >= -TAKE_OFF_SPEED
        && velocity.dot(walker.ahead()) >= 0.0
    {
        walker.leap_at_bank();
    }
    if wants_to_jump(walker.player) && walker.player.gait.leap.is_none() {
        walker.kick_upwards();
    }
    let wish = walker.swimming_wish(moves) * SWIM_SHARE;
    with_drift(walker, |walker| {
        walker.swim(wish, FRICTION, ACCELERATION);
        // Coming down on the goal from a step above it climbs whatever lies there.
        let goal = walker.player.origin + walker.player.velocity * STEP_SECONDS;
        let above = goal + Vec3::Z * (STEP_HEIGHT + 1.0);
        if walker.fits_at(above) {
            walker.player.origin = walker.sweep(above, goal).1;
        } else {
            walker.slide(SLIDING);
        }
    });
}

fn run(walker: &mut Walker, volumes: &Volumes, moves: Vec3) {
    if wants_to_jump(walker.player) {
        jump(walker);
    }
    let wish = walker.wish(moves, 0.0);
    if walker.player.ground.is_some() {
        walker.player.velocity.z = 0.0;
        apply_friction(walker);
        walker.accelerate(wish, ACCELERATION);
        with_drift(walker, walk);
    } else {
        walker.accelerate_in_air(wish, ACCELERATION);
        with_drift(walker, |walker| {
            walker.slide(Sliding { may_turn_back: true, ..SLIDING });
        });
    }
    find_footing(walker, volumes);
    if walker.player.gait.depth < 2 {
        add_half_gravity(walker);
    }
    if walker.player.ground.is_some() {
        walker.player.velocity.z = 0.0;
    }
}

fn jump(walker: &mut Walker) {
    let was_held = std::mem::replace(&mut walker.player.is_jump_held, true);
    if was_held || walker.player.ground.is_none() {
        return;
    }
    walker.player.ground = None;
    let (fastest, share) = FASTEST_HOP;
    let speed = walker.player.velocity.length();
    if speed > fastest {
        walker.player.velocity *= fastest / speed * share;
    }
    walker.player.velocity.z = JUMP_SPEED;
    add_half_gravity(walker);
}

/// It doubles where the whole body would find no floor just ahead.
fn apply_friction(walker: &mut Walker) {
    let speed = walker.player.velocity.length();
    if speed >= 0.1 {
        let feet = walker.player.origin + Vec3::Z * walker.player.extent().min.z;
        let ahead = feet + walker.player.velocity / speed * 16.0;
        let is_at_edge = walker.sweep(ahead, ahead - Vec3::Z * 34.0).0.is_free();
        let friction = if is_at_edge { 2.0 * FRICTION } else { FRICTION };
        walker.slow(speed, Walker::ground_loss(speed, friction));
    }
}

fn walk(walker: &mut Walker) {
    if walker.player.velocity.length() < 1.0 {
        walker.player.velocity = Vec3::ZERO;
        return;
    }
    let origin = walker.player.origin;
    let (hit, end) =
        walker.sweep(origin, origin + walker.player.velocity.with_z(0.0) * STEP_SECONDS);
    if hit.is_free() {
        walker.player.origin = end;
    } else {
        walker.slide_or_step(SLIDING, |walker| {
            walker.shift(Vec3::Z * STEP_HEIGHT);
            true
        });
    }
}

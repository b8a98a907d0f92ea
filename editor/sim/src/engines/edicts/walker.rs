//! The parts of a player's step that the three games share.

use glam::Vec3;

use crate::collision::{Contents, Hit, Sweep};
use crate::math::{Bounds, axes, unit};
use crate::player::{Contacts, Player};
use crate::walking;
use crate::world::World;

pub const STEP_SECONDS: f32 = 0.01;
pub const STEP_HEIGHT: f32 = 18.0;
/// The least Z of a normal that can be stood on.
pub const WALKABLE: f32 = 0.7;
pub const JUMP_INPUT: i8 = 10;
/// Below this speed friction no longer weakens.
const STOP_SPEED: f32 = 100.0;
const SINK_SPEED: f32 = 60.0;
/// In the air, Quake and Half-Life accelerate only up to this speed along the wish.
const AIR_WISH_SPEED: f32 = 30.0;
const MOST_BUMPS: usize = 4;
/// Less of a velocity than this, along an axis, is dropped when it is turned along a plane.
const LEAST_SPEED: f32 = 0.1;

/// How a game turns a velocity along what it hits.
#[derive(Clone, Copy)]
pub struct Sliding {
    pub overbounce: f32,
    /// Whether each plane is tried on the velocity that the last one left.
    pub is_cumulative: bool,
    /// Whether one plane alone may turn the player back, as a steep slope does a jump.
    pub may_turn_back: bool,
}

/// What a slide ran into.
#[derive(Default)]
pub struct Obstacles {
    pub floor: Option<usize>,
    /// The normal of an upright wall.
    pub wall: Option<Vec3>,
}

/// One step in progress.
pub struct Walker<'a> {
    pub player: &'a mut Player,
    pub world: &'a World,
    contacts: Contacts,
}

impl<'a> Walker<'a> {
    /// Runs `walk` for one step, unless the player is a spectator.
    pub fn step(
        player: &'a mut Player,
        world: &'a World,
        walk: impl FnOnce(&mut Self),
    ) -> Contacts {
        if player.is_spectator {
            return walking::step(player, world);
        }
        player.view = player.aim();
        player.eye_lag *= walking::EYE_LAG_DECAY;
        let fall_speed = player.ground.is_none().then_some(-player.velocity.z);
        let mut walker = Self { player, world, contacts: Contacts::default() };
        walk(&mut walker);
        if walker.player.ground.is_some() {
            walker.contacts.landing_speed = fall_speed;
        }
        walker.contacts
    }

    /// What the player's box hits, and where it stops.
    pub fn sweep(&self, start: Vec3, end: Vec3) -> (Hit, Vec3) {
        let sweep = self.player.sweep(start, end);
        let hit = self.world.sweep(&sweep);
        (hit, sweep.end_of(&hit))
    }

    /// A line passes through clip brushes.
    pub fn trace_line(&self, start: Vec3, end: Vec3) -> Hit {
        let extent = Bounds::default();
        self.world.sweep(&Sweep { start, end, extent, stopped_by: Contents::stops_shots })
    }

    pub fn fits_at(&self, origin: Vec3) -> bool {
        !self.sweep(origin, origin).0.all_solid
    }

    pub fn touch(&mut self, entity: usize) {
        if entity != 0 && !self.contacts.touched.contains(&entity) {
            self.contacts.touched.push(entity);
        }
    }

    /// Moves straight until something is in the way.
    pub fn shift(&mut self, by: Vec3) -> Hit {
        let (hit, end) = self.sweep(self.player.origin, self.player.origin + by);
        self.player.origin = end;
        hit
    }

    /// Finds room up to a step higher and a unit to any side, if there is none here.
    pub fn get_unstuck(&mut self) {
        let start = self.player.origin;
        if self.fits_at(start) {
            return;
        }
        let offset = |index: i32| {
            let side = |digit: i32| [0.0, -1.0, 1.0][(digit % 3) as usize];
            Vec3::new(side(index / 3), side(index), (index / 9) as f32)
        };
        let mut places = (1..9 * STEP_HEIGHT as i32).map(|index| start + offset(index));
        self.player.origin = places.find(|&place| self.fits_at(place)).unwrap_or(start);
    }

    /// Samples just above the feet, at `waist` above the origin, and at the eyes.
    pub fn measure_depth(&mut self, waist: f32, liquid_at: impl Fn(Vec3) -> Option<Contents>) {
        let heights = [self.player.extent().min.z + 1.0, waist, self.player.eye_height()];
        let origin = self.player.origin;
        let mut wet = heights.into_iter().map_while(|height| liquid_at(origin + Vec3::Z * height));
        self.player.liquid = wet.next();
        self.player.gait.depth = self.player.liquid.map_or(0, |_| 1 + wet.count() as u8);
    }

    /// The level direction in which the player looks.
    pub fn ahead(&self) -> Vec3 {
        axes(Vec3::Y * self.player.view.y).x_axis
    }

    /// `moves` are the wished speeds forward, right and up. The wish follows a view of this pitch.
    pub fn wish(&self, moves: Vec3, pitch: f32) -> Vec3 {
        let view = axes(self.player.view.with_x(pitch));
        view.x_axis * moves.x - view.y_axis * moves.y
    }

    pub fn swimming_wish(&self, moves: Vec3) -> Vec3 {
        let rise = if moves == Vec3::ZERO { -SINK_SPEED } else { moves.z };
        self.wish(moves, self.player.view.x) + Vec3::Z * rise
    }

    /// What the keys ask for, where full input gives these speeds forward, right and up.
    pub fn moves(&self, full: Vec3) -> Vec3 {
        let input = self.player.input;
        Vec3::from_array([input.forward, input.right, input.up].map(f32::from)) / 127.0 * full
    }

    /// What ground of this friction takes from `speed` in a step.
    pub fn ground_loss(speed: f32, friction: f32) -> f32 {
        speed.max(STOP_SPEED) * friction * STEP_SECONDS
    }

    /// Scales the velocity as if it were `speed` and lost `loss`.
    pub fn slow(&mut self, speed: f32, loss: f32) {
        if speed > 0.0 {
            self.player.velocity *= (speed - loss).max(0.0) / speed;
        }
    }

    pub fn accelerate(&mut self, wish: Vec3, rate: f32) {
        self.accelerate_up_to(wish, wish.length(), rate);
    }

    pub fn accelerate_in_air(&mut self, wish: Vec3, rate: f32) {
        self.accelerate_up_to(wish, wish.length().min(AIR_WISH_SPEED), rate);
    }

    fn accelerate_up_to(&mut self, wish: Vec3, limit: f32, rate: f32) {
        let direction = unit(wish);
        let room = limit - self.player.velocity.dot(direction);
        if room > 0.0 {
            self.player.velocity += direction * room.min(rate * STEP_SECONDS * wish.length());
        }
    }

    /// Quake's and Half-Life's: the wish limits the whole speed, not the speed along it.
    pub fn swim(&mut self, wish: Vec3, friction: f32, rate: f32) {
        let speed = self.player.velocity.length();
        self.slow(speed, speed * friction * STEP_SECONDS);
        let room = wish.length() - self.player.velocity.length();
        if room > 0.0 {
            self.player.velocity += unit(wish) * room.min(rate * STEP_SECONDS * wish.length());
        }
    }

    /// What the jump key does to a swimmer.
    pub fn kick_upwards(&mut self) {
        self.player.velocity.z = match self.player.liquid {
            Some(Contents::Water) => 100.0,
            Some(Contents::Slime) => 80.0,
            _ => 50.0,
        };
    }

    /// Quake's and Half-Life's: a swimmer who faces a wall no higher than their head leaps out.
    pub fn leap_at_bank(&mut self) {
        let probe = |height: f32| {
            let start = self.player.origin + Vec3::Z * height;
            self.trace_line(start, start + self.ahead() * 24.0)
        };
        let wall = probe(8.0);
        if !wall.is_free() && probe(self.player.extent().max.z).is_free() {
            self.player.gait.leap = Some(wall.normal * -50.0);
            self.player.velocity.z = 225.0;
            self.player.timer_ms = 2000;
            self.player.is_jump_held = true;
        }
    }

    /// Holds the course of that leap, until the player is out or its time is up.
    pub fn go_on_leaping(&mut self, course: Vec3) {
        if self.player.timer_ms == 0 || self.player.gait.depth == 0 {
            self.player.gait.leap = None;
            self.player.timer_ms = 0;
        }
        self.player.velocity = course.with_z(self.player.velocity.z);
    }

    /// Makes a change to the player's height that the eye follows smoothly.
    pub fn smoothly(&mut self, change: impl FnOnce(&mut Player)) {
        let eye = self.player.eye().z;
        change(self.player);
        self.player.eye_lag += self.player.eye().z - eye;
    }

    /// Lets the eye trail after a stair has been climbed from the height `start`.
    pub fn smooth_stair(&mut self, start: f32) {
        let climbed = self.player.origin.z - start;
        if climbed > 2.0 {
            self.player.eye_lag = (self.player.eye_lag + climbed).min(2.0 * STEP_HEIGHT);
        }
    }

    /// Spends the step's velocity, sliding along whatever is in the way.
    pub fn slide(&mut self, sliding: Sliding) -> Obstacles {
        let first_velocity = self.player.velocity;
        let mut entering = first_velocity;
        let mut obstacles = Obstacles::default();
        let mut planes = Vec::new();
        let mut seconds_left = STEP_SECONDS;
        for _ in 0..MOST_BUMPS {
            if self.player.velocity == Vec3::ZERO {
                break;
            }
            let hit = self.shift(self.player.velocity * seconds_left);
            if hit.all_solid {
                self.player.velocity = Vec3::ZERO;
            }
            if hit.all_solid || hit.is_free() {
                break;
            }
            if hit.fraction > 0.0 {
                entering = self.player.velocity;
                planes.clear();
            }
            if hit.normal.z > WALKABLE {
                obstacles.floor = Some(hit.entity);
            } else if hit.normal.z == 0.0 {
                obstacles.wall = Some(hit.normal);
            }
            self.touch(hit.entity);
            seconds_left -= seconds_left * hit.fraction;
            planes.push(hit.normal);
            let turned = deflect(entering, self.player.velocity, &planes, sliding);
            let is_turned_back = turned.dot(first_velocity) <= 0.0;
            let stops = is_turned_back && !(sliding.may_turn_back && planes.len() == 1);
            self.player.velocity = if stops { Vec3::ZERO } else { turned };
        }
        obstacles
    }

    /// Half-Life's and Quake II's: slides as things are, and again from a step higher, and keeps
    /// whichever goes further. `raise` lifts the player, or returns false if there is no room.
    pub fn slide_or_step(&mut self, sliding: Sliding, raise: impl FnOnce(&mut Self) -> bool) {
        let start = self.player.origin;
        let start_velocity = self.player.velocity;
        self.slide(sliding);
        let low = self.player.origin;
        let low_velocity = self.player.velocity;
        self.player.origin = start;
        self.player.velocity = start_velocity;
        if raise(self) {
            self.slide(sliding);
            let landing = self.shift(Vec3::NEG_Z * STEP_HEIGHT);
            let progress = |end: Vec3| (end - start).truncate().length_squared();
            if landing.normal.z >= WALKABLE && progress(self.player.origin) >= progress(low) {
                self.player.velocity.z = low_velocity.z;
                return self.smooth_stair(low.z);
            }
        }
        self.player.origin = low;
        self.player.velocity = low_velocity;
    }
}

/// Along one plane without entering another, or else along the crease of two, or else not at all.
fn deflect(entering: Vec3, present: Vec3, planes: &[Vec3], sliding: Sliding) -> Vec3 {
    let mut turned = present;
    for (index, &plane) in planes.iter().enumerate() {
        let velocity = if sliding.is_cumulative { turned } else { entering };
        turned = velocity - plane * (velocity.dot(plane) * sliding.overbounce);
        turned = turned.map(|speed| if speed.abs() < LEAST_SPEED { 0.0 } else { speed });
        let mut others = planes.iter().enumerate().filter(|(other, _)| *other != index);
        if others.all(|(_, other)| turned.dot(*other) >= 0.0) {
            return turned;
        }
    }
    let [first, second] = planes else { return Vec3::ZERO };
    let crease = first.cross(*second);
    crease * crease.dot(if sliding.is_cumulative { turned } else { present })
}

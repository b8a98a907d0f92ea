//! One mover's keys, read by its class's rules into plain numbers.

use std::sync::Arc;

use glam::{DVec3, Vec3};
use jamb_assets::profile::{
    AngleKeys, Effect, MoverClass, MoverKind, NegativeSpeed, NumberKey, OpenedBy, Profile,
    Reversal, Shots, SpeedUnit, StartOpen, Swing, TrainAnchor, WhenOpen, read_number, read_vector,
};

use super::entity::LevelEntity;
use crate::math::{Bounds, Pose, axes};

/// What Quake III makes of a speed of 0.
const FALLBACK_SPEED: f32 = 100.0;
/// In games whose plats have no key for it.
const FIXED_PLAT_LIP: f32 = 8.0;
const PLAT_WAIT_SECONDS: f32 = 3.0;
/// Keeps sums of times from overflowing. It is about eleven days.
const LONGEST_MOVE_MS: i32 = 1_000_000_000;

#[derive(Clone, Debug)]
pub struct Mover {
    pub entity: usize,
    pub class: Arc<MoverClass>,
    /// Where it spawns, and where a use takes it. A mover without two ends has its rest in both.
    pub ends: [Pose; 2],
    /// Whether the ends are swapped, so that it spawns away from where it is drawn.
    pub starts_open: bool,
    /// Degrees or units from end to end.
    pub travel: f32,
    /// Degrees or units a second.
    pub speed: f32,
    /// From end to end; the period of a bobbing mover or a pendulum.
    pub duration_ms: i32,
    /// Degrees a second for a rotating mover; the reach of a bobbing one or a pendulum.
    pub rate: Vec3,
    /// Whether a rotating mover turns from the start.
    pub is_on: bool,
    /// Whether a plat stays up, or a train at its first corner, until it is used.
    pub waits_for_use: bool,
    /// The point of a train, about its pivot, that follows the path.
    pub(crate) anchor: Vec3,
    /// The floors of an elevator, in order.
    pub stops: Vec<Vec3>,
    pub wait_seconds: f32,
    pub when_open: WhenOpen,
    pub reversal: Reversal,
    pub damage: i32,
    pub is_crusher: bool,
    /// Whether meeting a player blocks it, even one who has room to be pushed.
    pub(crate) never_pushes: bool,
    pub is_solid: bool,
    pub is_silent: bool,
    pub opens_away: bool,
    pub has_health: bool,
    pub is_shootable: bool,
    /// The turn of a hinged door or a rotating mover.
    pub swing: Option<Swing>,
    /// The angles of its ends as it spawns, in a game that changes a leader's at each use.
    pub(crate) spawn_angles: [Vec3; 2],
    /// Whether the map gives it a name.
    pub has_own_name: bool,
    /// Whether it has a name, which for a leader may come from a member.
    pub is_named: bool,
    /// Whether the use key, and a firing that has a user, fail on its team.
    pub is_locked: bool,
    /// What a player can do to work it. Only a team's leader has one.
    pub opened_by: Option<OpenedBy>,
    /// The automatic trigger, if it opens on approach.
    pub field: Option<Bounds>,
    /// An index into the level's movers; its own when it has no team.
    pub leader: usize,
    /// For a leader, itself and then the others in the order that they move. Else empty.
    pub team: Vec<usize>,
    /// In Quake, a door that its chain touches though it is in another, which stops the game.
    pub crosses: Option<usize>,
}

impl Mover {
    pub(crate) fn new(
        index: usize,
        number: usize,
        entity: &LevelEntity,
        class: &Arc<MoverClass>,
        profile: &Profile,
        gravity: f32,
    ) -> Self {
        let keys = entity.values();
        let has = |effect| class.has(effect, &keys);
        let read = |key: &Option<NumberKey>| key.as_ref().map_or(0.0, |key| key.read(&keys) as f32);
        let rest = Pose { position: entity.origin, angles: class.rest_angles(&keys).as_vec3() };
        let turn = class.turn_angles(&keys).unwrap_or_default().as_vec3();
        let has_health = entity.number("health").is_some_and(|health| health.trunc() != 0.0)
            && (class.is_door() || class.kind == MoverKind::Button);
        let mut mover = Self {
            entity: number,
            class: Arc::clone(class),
            ends: [rest; 2],
            starts_open: false,
            travel: 0.0,
            speed: read(&class.speed),
            duration_ms: 1,
            rate: Vec3::ZERO,
            is_on: has(Effect::StartOn) || !class.offers(Effect::StartOn),
            waits_for_use: class.rules.named_waits_for_use
                && entity.keys.get(&profile.links.name_key).is_some()
                && !has(Effect::StartOn),
            anchor: match class.rules.train_anchor {
                TrainAnchor::Origin => Vec3::ZERO,
                TrainAnchor::LowestCorner => entity.local_bounds.min,
                TrainAnchor::Centre => entity.local_bounds.centre(),
            },
            stops: Vec::new(),
            wait_seconds: read(&class.wait),
            when_open: class.rules.when_open,
            reversal: if has(Effect::Uninterruptible) {
                Reversal::Ignored
            } else {
                class.rules.reversal
            },
            damage: read(&class.damage) as i32,
            is_crusher: has(Effect::Crusher),
            never_pushes: class.rules.never_pushes || has(Effect::NeverPushes),
            is_solid: !has(Effect::NotSolid),
            is_silent: has(Effect::Silent),
            opens_away: (class.rules.opens_away || has(Effect::OpenAway)) && !has(Effect::OneWay),
            has_health,
            is_shootable: has_health && class.rules.shots != Shots::Never,
            swing: class.swing(&keys),
            spawn_angles: [Vec3::ZERO; 2],
            has_own_name: entity.team_name(profile).is_some(),
            is_named: false,
            is_locked: false,
            opened_by: None,
            field: None,
            leader: index,
            team: vec![index],
            crosses: None,
        };
        if mover.speed < 0.0 && class.rules.negative_speed == NegativeSpeed::Default {
            mover.speed = class.speed.as_ref().map_or(0.0, |key| key.default as f32);
        }
        if class.rules.speed_unit == SpeedUnit::MetresPerSecond && mover.swing.is_none() {
            mover.speed *= profile.units_per_metre as f32;
        }
        match class.kind {
            MoverKind::Rotating => mover.rate = turn,
            MoverKind::Bobbing => {
                mover.rate = Vec3::AXES[class.axis_index(&keys)] * read(&class.height);
                mover.duration_ms = (mover.speed * 1000.0) as i32;
            }
            MoverKind::Pendulum => {
                let length = entity.local_bounds.min.z.abs().max(8.0);
                let frequency = f64::from(gravity / (3.0 * length)).sqrt() / std::f64::consts::TAU;
                mover.duration_ms = (1000.0 / frequency as f32) as i32;
                mover.rate = Vec3::Z * mover.speed;
            }
            MoverKind::Train | MoverKind::Scripted => {}
            MoverKind::Plat => {
                let height = class.height.as_ref().and_then(|key| key.written(&keys));
                let lip = if class.lip.is_some() { read(&class.lip) } else { FIXED_PLAT_LIP };
                let own_height = entity.local_bounds.size().z - lip;
                mover.ends[0].position.z -= height.map_or(own_height, |height| height as f32);
                mover.wait_seconds = PLAT_WAIT_SECONDS;
                mover.time_move();
            }
            MoverKind::HingedDoor | MoverKind::SlidingDoor | MoverKind::Button => {
                let mut lip = read(&class.lip);
                // Only the Quake engines measure a door by a box that is a unit larger all round.
                if profile.body.is_some() {
                    lip += 2.0 * stated_direction(entity, class).abs().element_sum();
                }
                let (slide, length) = slide_of(entity, class, lip);
                mover.ends[1] =
                    Pose { position: rest.position + slide, angles: rest.angles + turn };
                mover.travel = if turn == Vec3::ZERO { length } else { turn.length() };
                mover.settle_open_end(entity);
                mover.time_move();
            }
        }
        mover
    }

    pub fn kind(&self) -> MoverKind {
        self.class.kind
    }

    /// Whether one of its flags has this effect.
    pub fn has(&self, effect: Effect, entity: &LevelEntity) -> bool {
        self.class.has(effect, &entity.values())
    }

    /// Where a train is when it is at this corner.
    pub fn pose_at_corner(&self, corner: &LevelEntity) -> Pose {
        Pose { position: corner.origin - self.anchor, ..self.ends[0] }
    }

    /// Whether it has the four states from `pos1` to `2to1`.
    pub fn has_two_ends(&self) -> bool {
        self.class.is_door() || matches!(self.kind(), MoverKind::Button | MoverKind::Plat)
    }

    /// Whether, having arrived, it goes back by itself.
    pub fn returns(&self) -> bool {
        self.when_open == WhenOpen::Returns
    }

    /// Whether it turns back when the player blocks it.
    pub fn backs_off(&self) -> bool {
        let presses_on = self.class.rules.blocked_one_shot_presses_on && self.wait_seconds < 0.0;
        // A block is a use, so a flag that ignores uses in mid-swing ignores it too.
        let is_uninterruptible =
            self.reversal == Reversal::Ignored && self.class.rules.reversal != Reversal::Ignored;
        (self.class.is_door() || self.kind() == MoverKind::Plat)
            && !(self.is_crusher || presses_on || is_uninterruptible)
    }

    /// Applies the flags that say whether it starts open, and what it does once it is.
    fn settle_open_end(&mut self, entity: &LevelEntity) {
        let (keys, rules) = (entity.values(), &self.class.rules);
        let has = |effect| self.class.has(effect, &keys);
        let flagged = [
            (Effect::StayOpen, WhenOpen::Stays),
            (Effect::Toggle, WhenOpen::Toggles),
            (Effect::Return, WhenOpen::Returns),
        ];
        let flagged = flagged.into_iter().find(|(effect, _)| has(*effect));
        self.when_open = flagged.map_or(self.when_open, |(_, when_open)| when_open);
        let is_for_good = if rules.only_minus_one_stays_open {
            self.wait_seconds == -1.0
        } else {
            self.wait_seconds < 0.0
        };
        if self.returns() && is_for_good && rules.negative_wait_stays_open {
            self.when_open = WhenOpen::Stays;
        }
        let turns_in_yaw = self.class.axis_index(&keys) == 2;
        if has(Effect::StartOpen) && (rules.start_open != StartOpen::YawOnly || turns_in_yaw) {
            self.ends.swap(0, 1);
            self.starts_open = true;
            if rules.start_open == StartOpen::ShutsOnce {
                self.when_open = WhenOpen::Stays;
            }
        }
    }

    fn time_move(&mut self) {
        if self.speed == 0.0 {
            self.speed = FALLBACK_SPEED;
        } else if self.class.rules.negative_speed != NegativeSpeed::Instant {
            self.speed = self.speed.abs();
        }
        let duration = match self.class.rules.speed_unit {
            SpeedUnit::PerSecond | SpeedUnit::MetresPerSecond => {
                duration_ms(self.distance(), self.speed)
            }
            SpeedUnit::MillisecondsPerSwing => (self.speed as i32).clamp(1, LONGEST_MOVE_MS),
            SpeedUnit::SecondsPerSwing => duration_ms(self.speed, 1.0),
        };
        self.set_duration(duration);
    }

    pub(crate) fn set_duration(&mut self, duration_ms: i32) {
        self.duration_ms = duration_ms;
        if self.class.rules.speed_unit != SpeedUnit::PerSecond {
            self.speed = self.distance() * 1000.0 / duration_ms as f32;
        }
    }

    /// In degrees if it turns, and else in units.
    pub(crate) fn distance(&self) -> f32 {
        let [from, to] = self.ends;
        let turn = (to.angles - from.angles).length();
        if turn == 0.0 { (to.position - from.position).length() } else { turn }
    }
}

/// Whole milliseconds, and at least one.
pub(crate) fn duration_ms(distance: f32, speed: f32) -> i32 {
    ((distance * 1000.0 / speed) as i32).clamp(1, LONGEST_MOVE_MS)
}

/// The direction that angles give a slider, where a yaw of -1 is up and -2 is down.
pub(crate) fn direction_of(angles: Vec3) -> Vec3 {
    match angles.to_array() {
        [0.0, -1.0, 0.0] => Vec3::Z,
        [0.0, -2.0, 0.0] => Vec3::NEG_Z,
        _ => axes(angles).x_axis,
    }
}

/// The way that a slider's angles, or its direction key, send it.
pub(crate) fn stated_direction(entity: &LevelEntity, class: &MoverClass) -> Vec3 {
    let mut yaw = class.direction_key.as_ref().and_then(|key| entity.number(key));
    if class.aim_key().is_some_and(|key| entity.value(key).is_none()) {
        yaw = class.slide_default.as_deref().map(|text| read_number(text) as f32);
    }
    direction_of(yaw.map_or_else(|| entity.angles(), |yaw| Vec3::Y * yaw))
}

/// How far a door or button slides, as a vector and as a length.
fn slide_of(entity: &LevelEntity, class: &MoverClass, lip: f32) -> (Vec3, f32) {
    if class.angle_keys == AngleKeys::Direction {
        let direction = stated_direction(entity, class);
        let distance = direction.abs().dot(entity.local_bounds.size()) - lip;
        return (direction * distance, distance.abs());
    }
    let stated = class.slide_key.as_ref().and_then(|key| entity.value(key));
    let stated = stated.or(class.slide_default.as_deref()).map(read_vector);
    let slide = stated.unwrap_or(DVec3::ZERO).as_vec3();
    (slide, slide.length())
}

//! The running state of each entity that has any.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use glam::Vec3;

use crate::level::{Level, LevelEntity};
use crate::math::Pose;

/// One game's own state, and the types in which it differs from the others.
pub trait GameCode: Clone + Default {
    type Class: Copy + PartialEq;
    /// What a timer does when it runs.
    type Think: Copy;
    /// A firing that has been put off.
    type Delayed: Clone;

    /// The spawn table.
    fn class_of(level: &Level, entity: &LevelEntity) -> Option<Self::Class>;

    /// Whether the player sets it off by standing in it. A mover's field needs no mention.
    fn is_volume(class: Self::Class) -> bool;
}

/// Quake and Quake II give the skill levels the same bits.
pub fn is_left_out_at_normal_skill(entity: &LevelEntity) -> bool {
    const NOT_IN_NORMAL: u32 = 512;
    entity.keys.spawnflags() & NOT_IN_NORMAL != 0 && entity.class != "worldspawn"
}

#[derive(Clone)]
pub struct Edict<Think> {
    pub body: Option<usize>,
    /// Where it is, if it has no body.
    pub origin: Vec3,
    /// When the timer runs. 0 or less is never.
    pub due: f32,
    /// It outlives the timer, which can be set going again.
    pub think: Option<Think>,
    /// The clock of a Quake or Half-Life mover, which runs only while it has a timer.
    pub own_time: Option<f32>,
    pub velocity: Vec3,
    /// Degrees a second.
    pub spin: Vec3,
    pub goal: Pose,
    /// Until when it ignores touches, or does no more damage.
    pub rests_until: f32,
    /// Uses that a counter still needs; for a mover, how often it has been used or has set off.
    pub count: i32,
    /// The corner that a train is at or heads for, and the one after it.
    pub corner: Option<usize>,
    pub next_corner: Option<usize>,
    /// A trigger that is switched off; a plat or a train that waits for a use.
    pub is_off: bool,
    pub is_immune: bool,
    pub is_blocked: bool,
}

impl<Think> Edict<Think> {
    fn at(origin: Vec3) -> Self {
        Self {
            body: None,
            origin,
            due: 0.0,
            think: None,
            own_time: None,
            velocity: Vec3::ZERO,
            spin: Vec3::ZERO,
            goal: Pose::at(origin),
            rests_until: 0.0,
            count: 0,
            corner: None,
            next_corner: None,
            is_off: false,
            is_immune: false,
            is_blocked: false,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.velocity != Vec3::ZERO || self.spin != Vec3::ZERO
    }

    pub fn halt(&mut self) {
        self.velocity = Vec3::ZERO;
        self.spin = Vec3::ZERO;
    }
}

/// Indexed by entity number. Entities without state of their own, such as lights, share one
/// blank edict, so that a keyframe of a large map stays small.
#[derive(Clone)]
pub struct Edicts<G: GameCode> {
    classes: Arc<[Option<G::Class>]>,
    slots: Arc<[usize]>,
    /// The entities that have an edict of their own, in map order.
    pub members: Arc<[usize]>,
    /// Those that a player can stand in.
    pub volumes: Arc<[usize]>,
    edicts: Vec<Edict<G::Think>>,
    pub is_removed: Vec<bool>,
}

impl<G: GameCode> Edicts<G> {
    pub fn new(level: &Level) -> Self {
        let classes: Arc<[_]> = level.entities.iter().map(|it| G::class_of(level, it)).collect();
        let mut edicts = vec![Edict::at(Vec3::ZERO)];
        let mut slots = vec![0; classes.len()];
        let mut members = Vec::new();
        let mut volumes = Vec::new();
        for (number, entity) in level.entities.iter().enumerate() {
            if classes[number].is_some() || entity.is_scenery() {
                slots[number] = edicts.len();
                edicts.push(Edict::at(entity.origin));
                members.push(number);
            }
            let has_field = level.mover_of(number).is_some_and(|mover| mover.field.is_some());
            if has_field || classes[number].is_some_and(G::is_volume) {
                volumes.push(number);
            }
        }
        Self {
            is_removed: vec![false; classes.len()],
            classes,
            slots: slots.into(),
            members: members.into(),
            volumes: volumes.into(),
            edicts,
        }
    }

    /// As it spawned, even if it has been removed since.
    pub fn class(&self, entity: usize) -> Option<G::Class> {
        self.classes[entity]
    }
}

impl<G: GameCode> Index<usize> for Edicts<G> {
    type Output = Edict<G::Think>;

    fn index(&self, entity: usize) -> &Self::Output {
        &self.edicts[self.slots[entity]]
    }
}

impl<G: GameCode> IndexMut<usize> for Edicts<G> {
    fn index_mut(&mut self, entity: usize) -> &mut Self::Output {
        &mut self.edicts[self.slots[entity]]
    }
}

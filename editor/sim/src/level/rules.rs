//! The half of an engine that needs no running game: what it makes of a map's entities.

use jamb_assets::profile::Profile;
use jamb_document::Entity;

use super::behaviour::Behaviour;
use super::entity::LevelEntity;
use super::mover::Mover;
use super::train::TrainPath;
use crate::collision::Tracing;
use crate::math::Pose;
use crate::player::Hull;

const USUAL_GRAVITY: f32 = 800.0;

/// A name that an entity fires.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call<'a> {
    pub key: &'a str,
    pub name: &'a str,
    /// What to do in place of a plain use.
    pub action: Option<&'a str>,
}

/// How a jump pad's keys become a player's velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Launch {
    /// Its target is the top of the arc.
    ToTarget,
    /// Its angles give the direction, and its `speed` times this the speed.
    Velocity { per_speed: f32 },
    /// The same sideways, but upwards an acceleration, which lifts only a player who has jumped.
    Updraught { jump_speed: f32 },
}

/// Guides and checks read the level that these rules shape, so they agree with the simulation.
pub(crate) trait SpawnRules: Send + Sync {
    /// The spawn table of classes that are no movers. `target` is the first entity that this one
    /// targets. An engine that keeps such entities in a form of its own gives only those whose
    /// travel is drawn.
    fn behaviour(
        &self,
        _entity: &LevelEntity,
        _target: Option<&LevelEntity>,
        _gravity: f32,
    ) -> Option<Behaviour> {
        None
    }

    /// See [`LevelEntity::spawn_class`].
    fn spawn_class(&self, entity: &LevelEntity, _profile: &Profile) -> String {
        entity.class.clone()
    }

    /// What the entity fires.
    fn calls<'a>(&self, entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
        target_calls(entity, profile)
    }

    fn gravity(&self, _worldspawn: &Entity, _profile: &Profile) -> f32 {
        USUAL_GRAVITY
    }

    /// Adjusts a mover whose keys have been read by its profile class.
    fn finish_mover(&self, _mover: &mut Mover, _entity: &LevelEntity) {}

    /// Puts `member` in its leader's team. `names` has the name of each entity.
    fn join_team(
        &self,
        movers: &mut [Mover],
        leader: usize,
        member: usize,
        _names: &mut [Option<&str>],
    ) {
        movers[leader].team.push(member);
    }

    /// Adjusts a whole team whose leader has two ends.
    fn finish_team(&self, _movers: &mut [Mover], _leader: usize) {}

    /// Has the last word on all movers, once each team has its opener and its field.
    fn link_movers(
        &self,
        _movers: &mut [Mover],
        _entities: &[LevelEntity],
        _names: &mut [Option<&str>],
    ) {
    }

    /// Whether the compiler gives a brush entity of this class its target's origin as a pivot.
    fn pivots_on_target(&self, _class: &str) -> bool {
        false
    }

    fn hull(&self, _profile: &Profile) -> Hull {
        Hull::default()
    }

    fn tracing(&self) -> Tracing {
        Tracing::BRUSHES
    }

    /// Whether the leader's wait and damage count for its whole team.
    fn leader_times_team(&self) -> bool {
        false
    }

    /// Whether firing the name of this leader, by a chain that a player began, works it.
    fn takes_firing(&self, _leader: &Mover, _entity: &LevelEntity) -> bool {
        true
    }

    /// What a mapper would not expect of a hinged door, as sentences.
    fn door_notes(
        &self,
        _door: &Mover,
        _leader: &Mover,
        _entities: &[LevelEntity],
    ) -> Vec<&'static str> {
        Vec::new()
    }

    /// Where a train is at a corner. The entities are its own, the first corner and that corner.
    fn train_stop(&self, train: &Mover, [_, _, corner]: [&LevelEntity; 3]) -> Pose {
        train.pose_at_corner(corner)
    }

    /// Why the game would not run a train on this path.
    fn train_fault(&self, _train: &Mover, path: &TrainPath) -> Option<&'static str> {
        path.corners.is_empty().then_some("its target names no corner, so it stands still")
    }

    /// Whether a train jumps to this corner, and does not travel there.
    fn jumps_to(&self, _corner: &LevelEntity) -> bool {
        false
    }

    /// `None` unless the entity is a jump pad.
    fn launch(&self, _entity: &LevelEntity) -> Option<Launch> {
        None
    }

    /// The value of a pendulum's frequency key that takes it there and back in one second.
    fn frequency_of_one_second(&self) -> f64 {
        1.0
    }

    /// From a player start's origin up to the player's.
    fn player_start_lift(&self) -> f32 {
        1.0
    }
}

/// The worldspawn's `gravity`, which the player gets as a whole number.
pub(crate) fn stated_gravity(worldspawn: &Entity, profile: &Profile) -> f32 {
    let stated = worldspawn.number("gravity").filter(|it| (1.0..1e5).contains(it));
    stated.map_or(f32::from(profile.server.gravity), |gravity| gravity.trunc() as f32)
}

/// What an entity's target keys fire.
pub(crate) fn target_calls<'a>(entity: &'a LevelEntity, profile: &Profile) -> Vec<Call<'a>> {
    let links = &profile.links;
    let is_target_key = |key: &str| match key.split_at_checked(links.target_key.len()) {
        Some((stem, rest)) if stem.eq_ignore_ascii_case(&links.target_key) => {
            rest.is_empty() || links.numbered_targets
        }
        _ => false,
    };
    let pairs = entity.keys.properties().iter().filter(|pair| is_target_key(pair.key()));
    pairs.map(|pair| Call { key: pair.key(), name: pair.value(), action: None }).collect()
}

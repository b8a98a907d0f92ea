//! The half of an engine that needs no running game: what it makes of a map's entities.

use jamb_assets::profile::Profile;
use jamb_document::Entity;

use super::behaviour::Behaviour;
use super::entity::LevelEntity;
use super::mover::Mover;
use super::train::TrainPath;

const USUAL_GRAVITY: f32 = 800.0;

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

    /// Whether the leader's wait and damage count for its whole team.
    fn leader_times_team(&self) -> bool {
        false
    }

    /// Why the game would not run a train on this path.
    fn train_fault(&self, path: &TrainPath, _profile: &Profile) -> Option<&'static str> {
        path.corners.is_empty().then_some("its target names no corner, so it stands still")
    }

    /// From a player start's origin up to the player's.
    fn player_start_lift(&self) -> f32 {
        1.0
    }
}

/// The worldspawn's `gravity`, which the player gets as a whole number.
pub(crate) fn stated_gravity(worldspawn: &Entity) -> f32 {
    let stated = worldspawn.number("gravity").filter(|it| (1.0..1e5).contains(it));
    stated.map_or(USUAL_GRAVITY, |gravity| gravity.trunc() as f32)
}

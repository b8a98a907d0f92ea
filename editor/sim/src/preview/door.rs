//! Finds a level's hinged doors, and sets them off.

use std::collections::BTreeSet;

use glam::Vec2;
use jamb_assets::profile::{Away, MoverKind, OpenedBy, TeamMotion};
use jamb_document::EntityId;
use jamb_geometry::Aabb;

use super::hinged_door::{HingedDoor, Opener};
use crate::events::{Action, Event};
use crate::level::{Level, Mover};

impl Level {
    /// In map order.
    pub fn hinged_doors(&self) -> impl Iterator<Item = HingedDoor> {
        (0..self.entities.len()).filter_map(|number| self.describe_entity(number))
    }

    /// `None` unless this game spawns the entity as a hinged door.
    pub fn hinged_door(&self, id: EntityId) -> Option<HingedDoor> {
        self.describe_entity(self.number_of(id)?)
    }

    fn describe_entity(&self, number: usize) -> Option<HingedDoor> {
        match self.mover_of(number) {
            Some(mover) => self.describe_door(mover),
            None => self.describe_assembly(&self.entities[number]),
        }
    }

    /// The events that set off these movers with their teams, each team once.
    pub fn use_events(&self, ids: impl IntoIterator<Item = EntityId>, time_ms: i32) -> Vec<Event> {
        let numbers: Vec<_> = ids.into_iter().filter_map(|id| self.number_of(id)).collect();
        let movers = numbers.iter().filter_map(|&number| self.mover_of(number));
        let controllers = numbers.iter().flat_map(|&it| self.controllers_of(&self.entities[it]));
        let mut leaders: BTreeSet<_> = controllers.collect();
        for mover in movers.filter(|it| it.has_two_ends()) {
            let team = self.team_of(mover);
            // A door passes a use on to its peers, and a second use would stop them.
            if !mover.class.rules.pairs_by_portal {
                leaders.extend(team.iter().map(|member| self.movers[member.leader].entity));
            } else if !team.iter().any(|peer| leaders.contains(&peer.entity)) {
                leaders.insert(mover.entity);
            }
        }
        // Leaves that go by where a player faces are swung by one who walks through the first.
        let mut walk = None;
        let mut action = |entity| match self.opening_direction(entity) {
            Some(own) if walk.get_or_insert(own).dot(own) < 0.0 => {
                let yaw = walk.unwrap_or(own).to_angle().to_degrees().round();
                Action::UseFacing { entity, yaw }
            }
            _ => Action::Use(entity),
        };
        leaders.into_iter().map(|entity| Event { time_ms, action: action(entity) }).collect()
    }

    /// Which way a player walks who turns this door anticlockwise, if it goes by their facing.
    fn opening_direction(&self, entity: usize) -> Option<Vec2> {
        let door = self.mover_of(entity)?;
        let goes_by_facing = door.opens_away && door.class.rules.away == Away::Facing;
        let reach = self.entities[entity].local_bounds.centre().truncate();
        (goes_by_facing && door.opened_by.is_some()).then(|| reach.perp())
    }

    /// In a game without team keys, doors move together by sharing a name.
    pub(super) fn team_of(&self, mover: &Mover) -> Vec<&Mover> {
        if mover.class.rules.pairs_by_portal {
            let mut doors = self.open_peers_of(mover.entity);
            doors.push(mover.entity);
            doors.sort_unstable();
            return doors.into_iter().filter_map(|door| self.mover_of(door)).collect();
        }
        let links = &self.profile.links;
        match self.entities[mover.entity].keys.get(&links.name_key) {
            Some(name) if links.team_keys.is_empty() && mover.team.len() == 1 => {
                let named = self.named(name).iter().filter_map(|&entity| self.mover_of(entity));
                named.filter(|other| other.has_two_ends()).collect()
            }
            _ => self.movers[mover.leader].team.iter().map(|&index| &self.movers[index]).collect(),
        }
    }

    fn team_sources(&self, leader: &Mover) -> BTreeSet<usize> {
        let mut sources: BTreeSet<_> = self.sources_of(leader.entity).collect();
        if self.rules.leader_times_team() {
            let members = leader.team.iter().map(|&member| self.movers[member].entity);
            sources.extend(members.skip(1).flat_map(|member| self.sources_of(member)));
        }
        sources
    }

    pub(super) fn openers_of(&self, leader: &Mover) -> Vec<Opener> {
        let by_player = leader.opened_by.map(|opened_by| match opened_by {
            OpenedBy::Approach => Opener::Approach,
            OpenedBy::Touch => Opener::Touch,
            OpenedBy::UseKey => Opener::UseKey,
        });
        let is_shootable = leader.team.iter().any(|&member| self.movers[member].is_shootable);
        let takes_firing = self.rules.takes_firing(leader, &self.entities[leader.entity]);
        let sources = if takes_firing { self.team_sources(leader) } else { BTreeSet::new() };
        let sources = sources.into_iter().map(|it| Opener::FiredBy(self.entities[it].id));
        by_player.into_iter().chain(is_shootable.then_some(Opener::Shot)).chain(sources).collect()
    }

    fn describe_door(&self, mover: &Mover) -> Option<HingedDoor> {
        let (entity, leader) = (&self.entities[mover.entity], &self.movers[mover.leader]);
        if mover.kind() != MoverKind::HingedDoor {
            return None;
        }
        let swing = mover.swing?;
        let timer = if self.rules.leader_times_team() { leader } else { mover };
        let displacement = entity.spawn_point - entity.pivot;
        let team_motion = leader.class.rules.team;
        let follows_leader =
            self.rules.leader_times_team() && team_motion == TeamMotion::FollowsLeader;
        // An arrival is noticed only at a frame.
        let frame_ms = u32::from(self.profile.server.frame_ms.get());
        let leaders_ms = leader.duration_ms.unsigned_abs().next_multiple_of(frame_ms) as i32;

        Some(HingedDoor {
            id: entity.id,
            entity: mover.entity,
            class: entity.keys.class().to_owned(),
            hinge: entity.spawn_point,
            displacement,
            axis: swing.axis,
            degrees: swing.degrees,
            duration_ms: mover.duration_ms,
            wait_seconds: (f64::from(timer.wait_seconds) * 1000.0).round() / 1000.0,
            when_open: timer.when_open,
            damage: timer.damage,
            starts_open: mover.starts_open,
            opens_away: mover.opens_away,
            freezes_after_ms: (follows_leader && mover.duration_ms > leaders_ms)
                .then_some(leaders_ms),
            is_locked: leader.is_locked,
            team: self.team_of(mover).iter().map(|it| self.entities[it.entity].id).collect(),
            openers: self.openers_of(leader),
            trigger_volume: leader.field.map(|it| Aabb::new(it.min.as_dvec3(), it.max.as_dvec3())),
            notes: self.rules.door_notes(mover, leader, &self.entities),
            closed_from_drawn: entity.world_from_drawn(mover.ends[usize::from(mover.starts_open)]),
            open_from_drawn: entity.world_from_drawn(mover.ends[usize::from(!mover.starts_open)]),
        })
    }
}

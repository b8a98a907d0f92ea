//! A hinged door as its game will have it.

use std::collections::BTreeSet;

use glam::{DAffine3, DVec3, Vec2};
use jamb_assets::profile::{Away, MoverKind, OpenedBy, TeamMotion, WhenOpen};
use jamb_document::EntityId;
use jamb_document::edit::{LONGEST_WAIT_SECONDS, Stay};
use jamb_geometry::Aabb;

use crate::events::{Action, Event};
use crate::level::{Level, Mover};

#[derive(Clone, Debug, PartialEq)]
pub struct HingedDoor {
    pub id: EntityId,
    /// Its number in the map.
    pub entity: usize,
    /// As the map spells it.
    pub class: String,
    /// The point that it turns about in the game.
    pub hinge: DVec3,
    /// How far an `origin` key moves it from where it is drawn.
    pub displacement: DVec3,
    /// A unit vector.
    pub axis: DVec3,
    /// Right-handed about `axis`, from the drawn pose.
    pub degrees: f64,
    pub duration_ms: i32,
    /// Its team's, as are `when_open` and `damage`, in games where the leader's counts.
    pub wait_seconds: f64,
    pub when_open: WhenOpen,
    pub damage: i32,
    /// Whether it rests at the far end of its swing, and is used to bring it to the drawn pose.
    pub starts_open: bool,
    /// Whether it may swing the other way, to open away from the player.
    pub opens_away: bool,
    /// How long it moves, if it stops short because its team's leader has arrived.
    pub freezes_after_ms: Option<i32>,
    /// Whether a lock keeps players, and what they fire, from opening it.
    pub is_locked: bool,
    /// The doors that move with it, itself included, with the leader first.
    pub team: Vec<EntityId>,
    /// Empty when nothing ever opens it.
    pub openers: Vec<Opener>,
    /// Where a player sets its team off by coming near.
    pub trigger_volume: Option<Aabb>,
    /// What a mapper would not expect of it in this game, as sentences.
    pub notes: Vec<&'static str>,
    /// Both take the drawn brushes to the game's world.
    pub closed_from_drawn: DAffine3,
    pub open_from_drawn: DAffine3,
}

/// Something that opens a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opener {
    Approach,
    Touch,
    UseKey,
    Shot,
    FiredBy(EntityId),
}

impl Level {
    /// In map order.
    pub fn hinged_doors(&self) -> impl Iterator<Item = HingedDoor> {
        self.movers.iter().filter_map(|mover| self.describe_door(mover))
    }

    /// `None` unless this game spawns the entity as a hinged door.
    pub fn hinged_door(&self, id: EntityId) -> Option<HingedDoor> {
        self.describe_door(self.mover_of(self.number_of(id)?)?)
    }

    /// The events that set off these movers with their teams, each team once.
    pub fn use_events(&self, ids: impl IntoIterator<Item = EntityId>, time_ms: i32) -> Vec<Event> {
        let movers = ids.into_iter().filter_map(|id| self.mover_of(self.number_of(id)?));
        let mut leaders = BTreeSet::new();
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
    fn team_of(&self, mover: &Mover) -> Vec<&Mover> {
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

        let by_player = leader.opened_by.map(|opened_by| match opened_by {
            OpenedBy::Approach => Opener::Approach,
            OpenedBy::Touch => Opener::Touch,
            OpenedBy::UseKey => Opener::UseKey,
        });
        let is_shootable = leader.team.iter().any(|&member| self.movers[member].is_shootable);
        let takes_firing = self.rules.takes_firing(leader, &self.entities[leader.entity]);
        let sources = if takes_firing { self.team_sources(leader) } else { BTreeSet::new() };
        let sources = sources.into_iter().map(|it| Opener::FiredBy(self.entities[it].id));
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
            openers: by_player
                .into_iter()
                .chain(is_shootable.then_some(Opener::Shot))
                .chain(sources)
                .collect(),
            trigger_volume: leader.field.map(|it| Aabb::new(it.min.as_dvec3(), it.max.as_dvec3())),
            notes: self.rules.door_notes(mover, leader, &self.entities),
            closed_from_drawn: entity.world_from_drawn(mover.ends[usize::from(mover.starts_open)]),
            open_from_drawn: entity.world_from_drawn(mover.ends[usize::from(!mover.starts_open)]),
        })
    }
}

impl HingedDoor {
    pub fn stay(&self) -> Stay {
        match self.when_open {
            WhenOpen::Returns if self.wait_seconds >= LONGEST_WAIT_SECONDS => Stay::ForGood,
            WhenOpen::Returns => Stay::Seconds(self.wait_seconds.max(0.0)),
            WhenOpen::Toggles => Stay::UntilUsed,
            WhenOpen::Stays => Stay::ForGood,
        }
    }

    /// Takes the drawn brushes to this many degrees into the swing.
    pub fn world_from_drawn(&self, degrees: f64) -> DAffine3 {
        DAffine3::from_translation(self.hinge)
            * DAffine3::from_axis_angle(self.axis, degrees.to_radians())
            * DAffine3::from_translation(-self.hinge)
            * self.closed_from_drawn
    }
}

//! How The Dark Mod's doors find each other and their handles.

use glam::Vec3;

use super::Level;
use super::mover::Mover;
use crate::math::{Bounds, axes};

impl Level {
    /// The first visportal whose face comes within `reach` of the entity's box as it spawns.
    /// With 0, that is the one which a door owns. The first call walks the map's brushes.
    pub fn visportal_near(&self, entity: usize, reach: f32) -> Option<usize> {
        let source = &self.entities[entity];
        let turn = axes(source.spawn_axes_angles());
        let local = source.local_bounds;
        let half_size = turn.abs() * (local.size() / 2.0 - 1.0) + 1.0;
        let bounds = Bounds::point(source.origin + turn * local.centre())
            .grown(half_size + Vec3::splat(reach));
        self.compiler.visportal_faces().iter().position(|face| face.touches(&bounds))
    }

    /// The other of the first two doors that own this door's visportal.
    pub fn partner_of(&self, door: usize) -> Option<usize> {
        let partners = self.partners.get_or_init(|| {
            let doors: Vec<_> =
                self.movers.iter().filter(|it| pairs(it)).map(|it| it.entity).collect();
            let mut owners = std::collections::BTreeMap::<_, Vec<_>>::new();
            if doors.len() > 1 {
                for door in doors {
                    owners.entry(self.visportal_near(door, 0.0)).or_default().push(door);
                }
            }
            owners.remove(&None);
            let pairs = owners.into_values().filter_map(|owners| owners.first_chunk().copied());
            pairs.flat_map(|[one, other]| [(one, other), (other, one)]).collect()
        });
        partners.get(&door).copied()
    }

    /// The doors that this one passes its opening and closing on to.
    pub fn open_peers_of(&self, door: usize) -> Vec<usize> {
        self.peers_of(door, "open_peer")
    }

    pub fn lock_peers_of(&self, door: usize) -> Vec<usize> {
        self.peers_of(door, "lock_peer")
    }

    fn peers_of(&self, door: usize, key: &str) -> Vec<usize> {
        if !self.mover_of(door).is_some_and(pairs) {
            return Vec::new();
        }
        let entity = &self.entities[door];
        let is_on = |key: &str, usual: f32| entity.number(key).unwrap_or(usual) != 0.0;
        let mut peers = self.named_by_prefix(door, key);
        if is_on("auto_setup_double_door", 1.0)
            && is_on(&format!("auto_setup_double_door_{key}"), 0.0)
        {
            peers.extend(self.partner_of(door).filter(|partner| !peers.contains(partner)));
        }
        peers.retain(|&peer| peer != door && self.mover_of(peer).is_some_and(pairs));
        peers
    }

    /// The handle that `door_handle` names, and then those that are bound to the door.
    pub fn handles_of(&self, door: usize) -> Vec<usize> {
        let entity = &self.entities[door];
        if !self.mover_of(door).is_some_and(pairs) {
            return Vec::new();
        }
        let mut handles =
            entity.value("door_handle").map_or(Vec::new(), |name| self.named(name).to_vec());
        if entity.number("auto_setup_door_handles").unwrap_or(1.0) != 0.0 {
            for handle in self.movers.iter().filter(|it| it.class.rules.is_handle) {
                let master =
                    self.entities[handle.entity].value("bind").map(|name| self.named(name));
                if master == Some(&[door]) && !handles.contains(&handle.entity) {
                    handles.push(handle.entity);
                }
            }
        }
        handles.retain(|&handle| self.mover_of(handle).is_some_and(|it| it.class.rules.is_handle));
        handles
    }

    fn named_by_prefix(&self, entity: usize, prefix: &str) -> Vec<usize> {
        let has_prefix =
            |key: &str| key.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix));
        let pairs =
            self.entities[entity].keys.properties().iter().filter(|pair| has_prefix(pair.key()));
        pairs.flat_map(|pair| self.named(pair.value())).copied().collect()
    }
}

fn pairs(mover: &Mover) -> bool {
    mover.class.rules.pairs_by_portal
}

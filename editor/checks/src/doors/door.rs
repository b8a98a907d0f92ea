//! A hinged door under inspection, and the fixes that its checks share.

use std::cell::OnceCell;
use std::collections::HashMap;

use jamb_assets::profile::MoverClass;
use jamb_document::edit::{Edit, Outcome};
use jamb_document::{Entity, EntityId, assembly, format_number, links};
use jamb_geometry::Aabb;
use jamb_sim::HingedDoor;

use crate::sweep::{Leaf, Surroundings};
use crate::wording::point;
use crate::{Problem, Severity};

/// A door under inspection.
pub struct Door<'a> {
    pub map: Surroundings<'a>,
    pub in_game: &'a HingedDoor,
    pub class: &'a MoverClass,
    pub leaf: Leaf,
    /// Shared by all the doors of one run, and filled when first asked for.
    pub mentions: &'a OnceCell<HashMap<String, Vec<EntityId>>>,
}

impl Door<'_> {
    pub fn id(&self) -> EntityId {
        self.in_game.id
    }

    pub fn key_holder(&self) -> EntityId {
        assembly::key_holder(self.map.document, &self.map.game.profile, self.id())
    }

    /// The entity that has its keys.
    pub fn entity(&self) -> &Entity {
        &self.map.document[self.key_holder()]
    }

    /// Whether another entity may fire this name. Mods fire through keys that no definition lists,
    /// and Half-Life's multi_manager by a key's name.
    pub fn is_mentioned(&self, name: &str) -> bool {
        let (document, game) = (self.map.document, self.map.game);
        let mentions = self.mentions.get_or_init(|| {
            let mut mentions = HashMap::<_, Vec<_>>::new();
            for (id, entity) in document.entities() {
                for pair in entity.properties() {
                    if !links::is_name_key(game, pair.key())
                        && !links::is_team_key(game, pair.key())
                    {
                        for text in [pair.key(), pair.value()] {
                            mentions.entry(text.to_ascii_lowercase()).or_default().push(id);
                        }
                    }
                }
            }
            mentions
        });
        mentions
            .get(&name.to_ascii_lowercase())
            .is_some_and(|ids| ids.iter().any(|&id| id != self.id()))
    }

    pub fn game_title(&self) -> &str {
        &self.map.game.profile.title
    }

    /// `complaint` continues a sentence that starts with the door.
    pub fn problem(&self, code: &'static str, severity: Severity, complaint: &str) -> Problem {
        let (game, entity) = (self.map.game, self.entity());
        let team = || game.profile.links.team_keys.iter().find_map(|key| entity.get(key));
        let problem =
            |subject| Problem::new(code, severity, format!("{subject} {complaint}.")).on(self.id());
        let drawn = self.map.document.primitive_bounds(self.id());
        match links::name(game, entity).or_else(team) {
            Some(name) => problem(format!("Door \"{name}\"")).about(name),
            None => problem(format!(
                "The door at {}",
                point(drawn.map_or(self.in_game.hinge, Aabb::center))
            )),
        }
    }

    pub fn warning(&self, code: &'static str, complaint: &str) -> Problem {
        self.problem(code, Severity::Warning, complaint)
    }
}

pub fn remove_keys(edit: &mut Edit<'_>, id: EntityId, keys: &[&str]) -> Outcome {
    edit.document.update_entity(id, |entity| {
        keys.iter().for_each(|key| entity.remove(key));
        Ok(())
    })
}

pub fn set_number(edit: &mut Edit<'_>, id: EntityId, key: &str, number: f64) -> Outcome {
    Ok(edit.document.update_entity(id, |entity| entity.set(key, &format_number(number)))?)
}

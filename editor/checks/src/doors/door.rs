//! A hinged door under inspection, and the fixes that its checks share.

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

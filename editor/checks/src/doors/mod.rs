//! Checks on hinged doors. Each sees a door as its game will have it.

mod clash;
mod hinge;
mod keys;
mod team;

use jamb_assets::profile::MoverClass;
use jamb_document::edit::{Edit, Outcome};
use jamb_document::{Entity, EntityId, format_number, links};
use jamb_geometry::Aabb;
use jamb_sim::HingedDoor;

pub use self::hinge::check_stray_origin;
use crate::sweep::{Leaf, Surroundings};
use crate::wording::point;
use crate::{Context, Problem, Severity};

/// A door under inspection.
struct Door<'a> {
    map: Surroundings<'a>,
    in_game: &'a HingedDoor,
    class: &'a MoverClass,
    leaf: Leaf,
}

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let map = Surroundings { document: context.document, game: context.game, index: context.index };
    let in_game: Vec<_> = context.level().hinged_doors().collect();
    let doors: Vec<_> = in_game
        .iter()
        .filter_map(|it| {
            Some(Door {
                map,
                in_game: it,
                class: map.game.profile.mover(&it.class)?,
                leaf: Leaf::new(map.document, map.game, it)?,
            })
        })
        .collect();
    for door in doors.iter().take_while(|_| !context.is_cancelled()) {
        // Until the hinge is right, the swing is not the one that was meant.
        if hinge::check(door, problems) {
            clash::check(door, problems);
            team::check_pair(door, &doors, problems);
        }
        team::check_pace(door, &doors, problems);
        keys::check(door, problems);
    }
}

impl Door<'_> {
    fn id(&self) -> EntityId {
        self.in_game.id
    }

    fn entity(&self) -> &Entity {
        &self.map.document[self.id()]
    }

    fn game_title(&self) -> &str {
        &self.map.game.profile.title
    }

    /// `complaint` continues a sentence that starts with the door.
    fn problem(&self, code: &'static str, severity: Severity, complaint: &str) -> Problem {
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

    fn warning(&self, code: &'static str, complaint: &str) -> Problem {
        self.problem(code, Severity::Warning, complaint)
    }
}

fn remove_keys(edit: &mut Edit<'_>, id: EntityId, keys: &[&str]) -> Outcome {
    edit.document.update_entity(id, |entity| {
        keys.iter().for_each(|key| entity.remove(key));
        Ok(())
    })
}

fn set_number(edit: &mut Edit<'_>, id: EntityId, key: &str, number: f64) -> Outcome {
    Ok(edit.document.update_entity(id, |entity| entity.set(key, &format_number(number)))?)
}

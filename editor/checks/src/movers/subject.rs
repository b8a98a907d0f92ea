//! A mover under inspection, and the fixes that many traps share.

use jamb_assets::profile::{DoorRules, Effect};
use jamb_document::edit::{Edit, Outcome};
use jamb_document::{EntityId, links};
use jamb_sim::{Level, LevelEntity, Mover};

use crate::wording::{describe, point};
use crate::{Context, Problem, Severity};

pub type Trap = fn(&Subject<'_>) -> Option<Problem>;

pub struct Subject<'a> {
    pub context: &'a Context<'a>,
    pub level: &'a Level,
    pub mover: &'a Mover,
}

impl Subject<'_> {
    pub fn entity(&self) -> &LevelEntity {
        &self.level.entities[self.mover.entity]
    }

    pub fn rules(&self) -> &DoorRules {
        &self.mover.class.rules
    }

    pub fn has(&self, effect: Effect) -> bool {
        self.mover.has(effect, self.entity())
    }

    pub fn is_leader(&self) -> bool {
        !self.mover.team.is_empty()
    }

    pub fn game(&self) -> &str {
        &self.level.profile.title
    }

    /// `complaint` continues a sentence that starts with the mover.
    pub fn problem(&self, code: &'static str, severity: Severity, complaint: &str) -> Problem {
        let id = self.entity().id;
        let named = describe(self.context, id);
        let name = links::name(self.context.game, &self.entity().keys);
        let subject = match self.context.document.primitive_bounds(id) {
            Some(bounds) if name.is_none() => format!("{named} at {}", point(bounds.center())),
            _ => named,
        };
        let problem = Problem::new(code, severity, format!("{subject} {complaint}.")).on(id);
        match name {
            Some(name) => problem.about(name),
            None => problem,
        }
    }

    pub fn warning(&self, code: &'static str, complaint: &str) -> Problem {
        self.problem(code, Severity::Warning, complaint)
    }

    /// Gives `problem` the fix that sets or clears the flag with this effect.
    pub fn fixed_by_flag(&self, problem: Problem, effect: Effect, is_on: bool) -> Problem {
        let mut flags = self.mover.class.flags.iter();
        let Some(flag) = flags.find(|flag| flag.does.contains(&effect)) else { return problem };
        let id = self.entity().id;
        let mask = flag.mask;
        let label = format!("{} {}", if is_on { "Set" } else { "Clear" }, flag.name);
        problem.with_fix(label, move |edit| {
            edit.document.update_entity(id, |entity| {
                let others = entity.spawnflags() & !mask;
                entity.set_spawnflags(if is_on { others | mask } else { others });
                Ok(())
            })
        })
    }

    pub fn fixed_by_removing(&self, problem: Problem, label: &str, keys: Vec<String>) -> Problem {
        let id = self.entity().id;
        problem.with_fix(label, move |edit| {
            edit.document.update_entity(id, |entity| {
                for key in &keys {
                    entity.remove(key);
                }
                Ok(())
            })
        })
    }
}

pub fn set_key(edit: &mut Edit<'_>, id: EntityId, key: &str, value: &str) -> Outcome {
    Ok(edit.document.update_entity(id, |entity| entity.set(key, value))?)
}

//! Runs the checks on one revision after another, and redoes only what an edit can have changed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use jamb_assets::Game;
use jamb_document::{Document, ObjectId, ObjectIndex, PrimitiveId};
use jamb_script::Compilation;

use crate::{Context, MAP_CHECKS, PRIMITIVE_CHECKS, Problem, Severity};

/// The verdict on one revision.
#[derive(Clone, Debug)]
pub struct Report {
    pub document: Document,
    /// Errors first, then by code, then in the order that their check found them.
    pub problems: Vec<Problem>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.problems.iter().filter(|problem| problem.severity == severity).count()
    }
}

/// Checks revisions of one map. Make a new one when the game or the map's path changes.
pub struct Checker {
    /// See [`Context::scripts`].
    pub scripts: Option<Compilation>,
    game: Arc<Game>,
    map_path: Option<PathBuf>,
    /// Describes the last revision that was seen.
    index: Option<ObjectIndex>,
    primitive_problems: BTreeMap<PrimitiveId, Vec<Problem>>,
}

impl Checker {
    pub fn new(game: Arc<Game>, map_path: Option<PathBuf>) -> Self {
        Self { scripts: None, game, map_path, index: None, primitive_problems: BTreeMap::new() }
    }

    pub fn check(&mut self, document: &Document) -> Report {
        self.check_unless(document, &AtomicBool::new(false)).expect("nothing can cancel it")
    }

    /// `None` when `cancel` was set before it was done.
    pub fn check_unless(&mut self, document: &Document, cancel: &AtomicBool) -> Option<Report> {
        let outdated = self.follow(document);
        let context = Context {
            document,
            game: &self.game,
            map_path: self.map_path.as_deref(),
            scripts: self.scripts.as_ref(),
            index: self.index.as_ref()?,
            cancel,
            level: OnceLock::new(),
        };
        // Never cut short, since the index has already moved on to this revision.
        for id in outdated {
            let mut problems = Vec::new();
            if let Some(primitive) = document.primitive(id) {
                for check in PRIMITIVE_CHECKS {
                    check(&context, id, primitive, &mut problems);
                }
            }
            if problems.is_empty() {
                self.primitive_problems.remove(&id);
            } else {
                self.primitive_problems.insert(id, problems);
            }
        }
        let mut problems: Vec<_> = self.primitive_problems.values().flatten().cloned().collect();
        for check in MAP_CHECKS {
            check(&context, &mut problems);
            if context.is_cancelled() {
                return None;
            }
        }
        fill_in_places(document, &mut problems);
        problems.sort_by_key(|problem| (problem.severity, problem.code));
        Some(Report { document: document.clone(), problems })
    }

    /// Moves on to `document`, and gives the primitives whose problems may now differ.
    fn follow(&mut self, document: &Document) -> BTreeSet<PrimitiveId> {
        let Some(index) = &mut self.index else {
            self.index = Some(ObjectIndex::new(document, &self.game));
            return document.primitives().map(|(id, _)| id).collect();
        };
        let changes = document.changes_since(index.document());
        index.follow(document, &self.game);
        let owners = changes.entities.iter().filter(|&&id| id != document.world());
        let members = owners.flat_map(|&id| document.primitives_of(id)).map(|(id, _)| id);
        members.chain(changes.primitives.iter().copied()).collect()
    }
}

/// Gives each problem the line and compiler numbers of its first object.
fn fill_in_places(document: &Document, problems: &mut [Problem]) {
    let firsts = problems.iter().filter_map(|problem| problem.objects.first());
    let mut numbers: HashMap<ObjectId, Option<usize>> = firsts.map(|&id| (id, None)).collect();
    let owners: BTreeSet<_> = numbers.keys().filter_map(|&id| document.owner(id)).collect();
    for (number, (owner, _)) in document.entities().enumerate() {
        if owners.contains(&owner) {
            numbers.insert(owner.into(), Some(number));
            for (number, (id, _)) in document.primitives_of(owner).enumerate() {
                numbers.entry(id.into()).and_modify(|known| *known = Some(number));
            }
        }
    }
    for Problem { objects, place, .. } in problems {
        let Some(&first) = objects.first() else { continue };
        let Some(owner) = document.owner(first) else { continue };
        place.entity = numbers.get(&owner.into()).copied().flatten();
        let line = match first {
            ObjectId::Entity(id) => document[id].line(),
            ObjectId::Primitive(id) => {
                place.brush = numbers[&first];
                document[id].line()
            }
        };
        if place.file.is_none() {
            place.line = place.line.or(line);
        }
    }
}

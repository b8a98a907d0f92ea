//! Runs the checks on one revision after another, and redoes only what an edit can have changed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use jamb_assets::Game;
use jamb_document::{Document, EntityId, ObjectId, ObjectIndex, PrimitiveId, export};
use jamb_script::Compilation;

use crate::brush_index::BrushIndex;
use crate::seal::{Seal, flood, world_keys_matter};
use crate::wording::point;
use crate::{Context, MAP_CHECKS, PRIMITIVE_CHECKS, Problem, Report};

/// A check that a crate above this one makes. It runs last.
pub type ExtraCheck = Arc<dyn Fn(&Context<'_>, &mut Vec<Problem>) + Send + Sync>;

/// Checks revisions of one map. Make a new one when the game changes.
pub struct Checker {
    /// See [`Context::scripts`].
    pub scripts: Option<Compilation>,
    pub extra: Option<ExtraCheck>,
    game: Arc<Game>,
    /// Describes the last revision that was seen.
    index: Option<ObjectIndex>,
    brush_index: BrushIndex,
    /// The primitives whose problems are still to be worked out.
    outdated: BTreeSet<PrimitiveId>,
    primitive_problems: BTreeMap<PrimitiveId, Vec<Problem>>,
}

impl Checker {
    pub fn new(game: Arc<Game>, scripts: Option<Compilation>) -> Self {
        Self {
            scripts,
            extra: None,
            game,
            index: None,
            brush_index: BrushIndex::default(),
            outdated: BTreeSet::new(),
            primitive_problems: BTreeMap::new(),
        }
    }

    pub fn check(&mut self, document: &Document) -> Report {
        self.check_unless(document, &AtomicBool::new(false)).expect("nothing can cancel it")
    }

    /// `None` when `cancel` was set before it was done.
    pub fn check_unless(&mut self, whole: &Document, cancel: &AtomicBool) -> Option<Report> {
        let document = &export::without_omitted(whole);
        self.follow(document);
        let bsp = self.brush_index.bsp(cancel)?;
        let mut occupants = Vec::new();
        let mut seal = Seal::Unneeded;
        if self.game.profile.has_compiler {
            occupants = flood::occupants(document, &self.game, &bsp);
            seal = flood::judge(document, &bsp, &occupants);
        }
        let context = Context {
            document,
            whole,
            game: &self.game,
            scripts: self.scripts.as_ref(),
            index: self.index.as_ref()?,
            seal: &seal,
            bsp: &bsp,
            occupants: &occupants,
            brush_index: &self.brush_index,
            cancel,
            level: OnceLock::new(),
        };
        while !context.is_cancelled()
            && let Some(id) = self.outdated.pop_first()
        {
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
        if let Some(check) = &self.extra {
            check(&context, &mut problems);
            if context.is_cancelled() {
                return None;
            }
        }
        fill_in_places(whole, &mut problems);
        problems.sort_by_key(|problem| (problem.severity, problem.code));
        let assumed_materials =
            if seal == Seal::Sealed { self.brush_index.assumed_materials() } else { Vec::new() };
        Some(Report { document: whole.clone(), seal, assumed_materials, problems })
    }

    /// Moves on to `document`, at the cost of what differs from the last revision.
    fn follow(&mut self, document: &Document) {
        let before = self.index.as_ref().map(ObjectIndex::document);
        let changed = match before {
            Some(before) => changed_primitives(&self.game, before, document),
            None => document.primitives().map(|(id, _)| id).collect(),
        };
        for &id in &changed {
            self.brush_index.update(&self.game, before, document, id);
        }
        self.outdated.extend(changed);
        let index = self.index.get_or_insert_with(|| ObjectIndex::new(document, &self.game));
        index.follow(document, &self.game);
    }
}

/// Those that differ, and those whose entity has other keys.
fn changed_primitives(
    game: &Game,
    before: &Document,
    document: &Document,
) -> BTreeSet<PrimitiveId> {
    let changes = document.changes_since(before);
    let has_other_keys = |&id: &EntityId| {
        before.entity(id).zip(document.entity(id)).is_some_and(|(old, new)| !old.has_same_keys(new))
    };
    let mut owners: BTreeSet<_> = changes.entities.into_iter().filter(has_other_keys).collect();
    if owners.remove(&document.world()) && world_keys_matter(game) {
        owners.extend(document.entities().filter(|(_, it)| it.is_group()).map(|(id, _)| id));
    }
    let members = owners.into_iter().flat_map(|id| document.primitives_of(id));
    members.map(|(id, _)| id).chain(changes.primitives).collect()
}

/// Gives each problem the line and compiler numbers of its first object, and a subject.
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
    for Problem { objects, place, subject, .. } in problems {
        let Some(&first) = objects.first() else { continue };
        let Some(owner) = document.owner(first) else { continue };
        subject.get_or_insert_with(|| lasting_name(document, first, owner));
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

/// Tells an object from others by where it is, so it holds however the file is reordered.
fn lasting_name(document: &Document, id: ObjectId, owner: EntityId) -> String {
    let bounds = match id {
        ObjectId::Primitive(id) => document[id].bounds(),
        ObjectId::Entity(id) if id == document.world() => None,
        ObjectId::Entity(id) => document.primitive_bounds(id),
    };
    let place = bounds.map_or_else(|| document[owner].origin(), |bounds| bounds.center());
    format!("{} at {}", document[owner].class(), point(place))
}

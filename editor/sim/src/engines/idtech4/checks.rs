//! Problems in a script, and between a map and its script.

use std::collections::BTreeMap;

use jamb_assets::profile::Profile;
use jamb_document::{Document, EntityId};
use jamb_script::{Compilation, Place, Problem, Program, Receiver, Severity, closest_name};

use super::class::{Class, calls_function};
use super::keys::Keys;
use super::scripts::keys_of;

/// Names that scripts may use though no entity of the map has them.
const STANDING_NAMES: [&str; 3] = ["world", "player1", "null_entity"];

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptProblem {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub suggestion: Option<String>,
    /// The script that the line is in; `None` for a line of the map.
    pub file: Option<String>,
    pub line: Option<usize>,
    /// The text of the script's line.
    pub excerpt: Option<String>,
    pub entity: Option<EntityId>,
    /// A key of `entity`, and the value that would mend it.
    pub fix: Option<(String, String)>,
}

impl From<&Problem> for ScriptProblem {
    fn from(problem: &Problem) -> Self {
        Self {
            suggestion: problem.suggestion.clone(),
            file: Some(problem.file.clone()),
            line: Some(problem.line()),
            excerpt: Some(problem.excerpt.clone()),
            ..Self::new(problem.kind.code(), problem.severity(), problem.message.clone())
        }
    }
}

impl ScriptProblem {
    fn new(code: &'static str, severity: Severity, message: String) -> Self {
        Self {
            code,
            severity,
            message,
            suggestion: None,
            file: None,
            line: None,
            excerpt: None,
            entity: None,
            fix: None,
        }
    }

    fn in_script(self, program: &Program, place: Place) -> Self {
        let (file, excerpt) =
            (program.sources.file(place).name.clone(), program.sources.excerpt(place).to_owned());
        Self { file: Some(file), line: Some(place.line as usize), excerpt: Some(excerpt), ..self }
    }

    fn on(self, entity: &MapEntity) -> Self {
        Self { entity: Some(entity.id), line: entity.line, ..self }
    }

    fn mended_by(self, key: &str, value: Option<&str>) -> Self {
        let suggestion = value.map(|value| format!("Did you mean {value}?"));
        Self { suggestion, fix: value.map(|value| (key.to_owned(), value.to_owned())), ..self }
    }
}

struct MapEntity {
    id: EntityId,
    line: Option<usize>,
    keys: Keys,
    class: Class,
}

impl MapEntity {
    fn label(&self) -> &str {
        self.keys.get("name").unwrap_or(self.keys.text("classname"))
    }
}

type Names<'a> = BTreeMap<&'a str, &'a MapEntity>;

/// The compiler's problems, then whatever the map and the script disagree about.
/// Without a compilation, only what the map alone shows.
pub fn check_map(
    profile: &Profile,
    document: &Document,
    compilation: Option<&Compilation>,
) -> Vec<ScriptProblem> {
    let entities: Vec<_> = (document.entities())
        .map(|(id, entity)| MapEntity {
            id,
            line: entity.line(),
            keys: keys_of(entity),
            class: Class::of(entity.class(), profile),
        })
        .collect();
    let names: Names =
        entities.iter().filter_map(|entity| Some((entity.keys.get("name")?, entity))).collect();
    let program = compilation.and_then(|it| it.program.as_deref());
    let mut problems: Vec<_> =
        compilation.iter().flat_map(|it| &it.problems).map(ScriptProblem::from).collect();
    for entity in &entities {
        let is_world = entity.id == document.world();
        let calls = entity.keys.with_prefix("call");
        let class = entity.keys.text("classname");
        for (key, function) in calls.filter(|(key, _)| calls_function(profile, class, key)) {
            problems.extend(
                check_call(entity, is_world, key, function, program)
                    .map(|problem| problem.on(entity)),
            );
        }
        problems.extend(check_bind(entity, &names).map(|problem| problem.on(entity)));
        problems.extend(
            program
                .and_then(|program| check_object(entity, program))
                .map(|problem| problem.on(entity)),
        );
    }
    if let Some(program) = program {
        check_entity_uses(program, &names, &mut problems);
    }
    problems
}

/// The game stops for a bad call on the worldspawn, and only warns of one on a trigger.
fn check_call(
    entity: &MapEntity,
    is_world: bool,
    key: &str,
    function: &str,
    program: Option<&Program>,
) -> Option<ScriptProblem> {
    let severity = if is_world { Severity::Error } else { Severity::Warning };
    let start = format!("{} calls {function}", entity.label());
    if let Some((bare, _)) = function.split_once('(') {
        let message =
            format!("{start}, but a call key takes the function's name without parentheses");
        return Some(
            ScriptProblem::new("script-call-parentheses", severity, message)
                .mended_by(key, Some(bare.trim())),
        );
    }
    let program = program.filter(|_| is_world || !function.is_empty())?;
    let Some(found) = program.find_function(function) else {
        let known = || program.callable_functions();
        let meant =
            known().find(|known| known.short_name() == function).map(|known| known.name.as_str());
        let meant =
            meant.or_else(|| closest_name(function, known().map(|known| known.name.as_str())));
        let message = format!("{start}, which no script defines");
        return Some(
            ScriptProblem::new("script-missing-function", severity, message).mended_by(key, meant),
        );
    };
    if !program.function(found).parameters.is_empty() {
        let message = format!("{start}, which takes parameters that a call key cannot give");
        Some(ScriptProblem::new("script-call-parameters", severity, message))
    } else if is_world && program.main() == Some(found) {
        let message = format!("{start}, which also starts by itself, so it runs twice");
        let suggestion = Some(format!("Remove the {key} key."));
        Some(ScriptProblem {
            suggestion,
            ..ScriptProblem::new("script-main-twice", Severity::Warning, message)
        })
    } else {
        None
    }
}

fn check_bind(entity: &MapEntity, names: &Names) -> Option<ScriptProblem> {
    let master_of = |entity: &MapEntity| names.get(entity.keys.get("bind")?).copied();
    let wanted = entity
        .keys
        .get("bind")
        .filter(|name| !name.is_empty() && !STANDING_NAMES.contains(name))?;
    let Some(master) = master_of(entity) else {
        let message =
            format!("{} is bound to {wanted}, but no entity has that name", entity.label());
        let meant =
            closest_name(wanted, names.keys().copied().filter(|name| *name != entity.label()));
        return Some(
            ScriptProblem::new("script-missing-bind", Severity::Warning, message)
                .mended_by("bind", meant),
        );
    };
    let mut chain = std::iter::successors(Some(master), |at| master_of(at)).take(names.len());
    chain.any(|at| at.id == entity.id).then(|| {
        let message = format!("{} ends up bound to itself, which stops the game", entity.label());
        ScriptProblem::new("script-bind-loop", Severity::Error, message)
    })
}

/// Classes that Jamb does not know often use objects from the game's own scripts, which may be absent.
fn check_object(entity: &MapEntity, program: &Program) -> Option<ScriptProblem> {
    let wanted = entity.keys.get("scriptobject").filter(|name| !name.is_empty())?;
    let is_missing = !matches!(entity.class, Class::Ai | Class::Unknown)
        && program.object_names().all(|name| name != wanted);
    is_missing.then(|| {
        let message =
            format!("{} has the script object {wanted}, which no script defines", entity.label());
        ScriptProblem::new("script-missing-object", Severity::Warning, message)
            .mended_by("scriptobject", closest_name(wanted, program.object_names()))
    })
}

fn check_entity_uses(program: &Program, names: &Names, problems: &mut Vec<ScriptProblem>) {
    let mut reported = std::collections::BTreeSet::new();
    for used in &program.entity_uses {
        let name = used.name.as_str();
        match (names.get(name), used.event.map(|event| &program.events[event])) {
            (Some(entity), Some(event)) if !entity.class.answers(event) => {
                let class = entity.keys.text("classname");
                let message = format!("${name} is a {class}, which ignores {}()", event.name);
                let answerers: Vec<_> =
                    event.receivers.iter().copied().map(Receiver::title).collect();
                let problem =
                    ScriptProblem::new("script-ignored-event", Severity::Warning, message);
                let suggestion = Some(format!("It is an event of {}.", answerers.join(" and ")));
                problems.push(ScriptProblem {
                    suggestion,
                    entity: Some(entity.id),
                    ..problem.in_script(program, used.place)
                });
            }
            // A name that the script holds as a string may be given to something that it spawns.
            (None, _)
                if !STANDING_NAMES.contains(&name)
                    && reported.insert(name)
                    && !program.has_string(name) =>
            {
                let message = format!("no entity is named {name}, so ${name} is null");
                let suggestion = closest_name(name, names.keys().copied())
                    .map(|meant| format!("Did you mean ${meant}?"));
                let problem =
                    ScriptProblem::new("script-missing-entity", Severity::Warning, message);
                problems
                    .push(ScriptProblem { suggestion, ..problem.in_script(program, used.place) });
            }
            _ => {}
        }
    }
}

//! Problems in id Tech 4 scripts, and between a map and its scripts.

use jamb_script::Compilation;
use jamb_sim::idtech4::{self, ScriptProblem};

use crate::{Context, Problem, Severity};

/// The problems of a script that is checked without its map.
pub fn script_problems(compilation: &Compilation) -> Vec<Problem> {
    compilation.problems.iter().map(ScriptProblem::from).map(Problem::from).collect()
}

pub(crate) fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let profile = &context.game.profile;
    if profile.has_scripts() {
        let found = idtech4::check_map(profile, context.document, context.scripts);
        problems.extend(found.into_iter().map(Problem::from));
    }
}

impl From<ScriptProblem> for Problem {
    fn from(found: ScriptProblem) -> Self {
        let severity = match found.severity {
            jamb_script::Severity::Error => Severity::Error,
            jamb_script::Severity::Warning => Severity::Warning,
        };
        let mut problem = Self::new(found.code, severity, found.message).on_all(found.entity);
        (problem.place.file, problem.place.line) = (found.file, found.line);
        let excerpt = found.excerpt.as_deref().map(str::trim).filter(|line| !line.is_empty());
        let detail: Vec<_> = excerpt.into_iter().chain(found.suggestion.as_deref()).collect();
        problem.detail = (!detail.is_empty()).then(|| detail.join("\n"));
        match found.entity.zip(found.fix) {
            Some((id, (key, value))) => {
                problem.with_fix(format!("Set {key} to {value}"), move |edit| {
                    Ok(edit.document.update_entity(id, |entity| entity.set(&key, &value))?)
                })
            }
            None => problem,
        }
    }
}

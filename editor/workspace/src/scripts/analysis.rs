//! Compiling a map's scripts and checking them against the map, which is done on another thread.

use std::path::PathBuf;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_script::{Compilation, ScriptText};
use jamb_sim::idtech4::{ScriptProblem, called_functions, check_map};

use super::load::compile_drafts;

/// All that a compilation depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Inputs {
    pub script: Option<ScriptText>,
    pub others: Vec<ScriptText>,
    /// Counts the changes to the game and to files that are not open.
    pub disk_generation: u64,
}

#[derive(Clone)]
pub(super) struct Compiled {
    inputs: Inputs,
    calls: Vec<String>,
    pub compilation: Compilation,
}

pub(super) struct AnalysisRequest {
    pub game: Arc<Game>,
    pub document: Document,
    pub path: Option<PathBuf>,
    pub applied: Inputs,
    pub draft: Inputs,
    /// Reused where the inputs are the same.
    pub earlier: Vec<Compiled>,
}

pub(super) struct Analysis {
    /// Of the text as it is saved.
    pub applied: Compiled,
    /// Of the text as it is typed.
    pub draft: Compiled,
    pub problems: Vec<ScriptProblem>,
}

impl AnalysisRequest {
    pub fn run(mut self) -> Analysis {
        let calls = called_functions(&self.document);
        let [applied, draft] = [self.applied, self.draft].map(|inputs| {
            let is_same = |it: &&Compiled| it.inputs == inputs && it.calls == calls;
            if let Some(earlier) = self.earlier.iter().find(is_same) {
                return earlier.clone();
            }
            let (path, script) = (self.path.as_deref(), inputs.script.clone());
            let compilation = compile_drafts(&self.game, &calls, path, script, &inputs.others);
            let compiled = Compiled { inputs, calls: calls.clone(), compilation };
            self.earlier.push(compiled.clone());
            compiled
        });
        let problems = check_map(&self.game.profile, &self.document, Some(&draft.compilation));
        Analysis { applied, draft, problems }
    }
}

//! Finds and compiles a map's scripts in the game's order, with built-in stand-ins for absent game files.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::compiler::Compiler;
use crate::highlight::highlight;
use crate::library::{Library, ScriptText};
use crate::problem::{Parsed, Problem, Severity};
use crate::program::Program;
use crate::source::Sources;

const BUILT_IN_MACROS: &str = include_str!("../builtin/macros.script");
const BUILT_IN_HELPERS: &str = include_str!("../builtin/helpers.script");
const MAX_WARNINGS: usize = 200;

/// How a game arranges its scripts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conventions {
    /// Starts the names of the game's own files: `doom` for `script/doom_main.script`.
    pub prefix: String,
    /// True when the engine declares its events without a file, as The Dark Mod does. No file then
    /// says which exist, so a call to an unknown one is a warning.
    pub engine_declares_events: bool,
}

impl Default for Conventions {
    /// Doom 3's.
    fn default() -> Self {
        Self { prefix: "doom".to_owned(), engine_declares_events: false }
    }
}

impl Conventions {
    fn path(&self, part: &str) -> String {
        format!("script/{}_{part}.script", self.prefix)
    }
}

pub struct Request<'a> {
    pub conventions: &'a Conventions,
    /// The map's same-name script, or a lone script to check.
    pub script: Option<ScriptText>,
    /// The values of the map's `call` keys. One that is not found is looked for in `script/NAMESPACE.script`.
    pub calls: &'a [String],
    /// Reads a file by its path from the game folder. The path has forward slashes and never leads outside.
    pub read: &'a dyn Fn(&str) -> Option<ScriptText>,
}

#[derive(Clone, Debug)]
pub struct Compilation {
    /// `None` after an error.
    pub program: Option<Arc<Program>>,
    /// The error first, if there is one: like the game, the compiler stops there. Then the warnings about
    /// the map's own scripts.
    pub problems: Vec<Problem>,
    /// Every file that was read, also after an error.
    pub sources: Sources,
}

impl Compilation {
    pub fn error(&self) -> Option<&Problem> {
        self.problems.first().filter(|problem| problem.severity() == Severity::Error)
    }
}

/// Compiles the game's scripts, or their stand-ins, and then the map's.
pub fn compile(request: Request<'_>) -> Compilation {
    let library = Library::new(request.read, request.script.clone());
    let mut compiler = Compiler::new(library, request.conventions.engine_declares_events);
    let error = compile_all(&mut compiler, &request).err();
    let (mut program, warnings) = compiler.finish();
    for function in
        request.calls.iter().filter_map(|call| program.find_function(call)).collect::<Vec<_>>()
    {
        let file = program.function(function).place.file;
        program.sources.files[file as usize].belongs_to_map = true;
    }
    let sources = program.sources.clone();
    program.entity_uses.retain(|used| sources.file(used.place).belongs_to_map);
    let program = error.is_none().then(|| Arc::new(program));
    let warnings =
        warnings.into_iter().filter(|warning| sources.file(warning.place).belongs_to_map);
    let findings = error.map(|error| *error).into_iter().chain(warnings.take(MAX_WARNINGS));
    Compilation {
        program,
        problems: findings.map(|finding| finding.into_problem(&sources)).collect(),
        sources,
    }
}

fn compile_all(compiler: &mut Compiler<'_>, request: &Request<'_>) -> Parsed<()> {
    let [main_path, macros_path, events_path, helpers_path] =
        ["main", "defs", "events", "util"].map(|part| request.conventions.path(part));
    let game_macros = compiler.library().open(&macros_path, false);
    compiler.accepts_unknown_macros =
        game_macros.is_none() && request.conventions.engine_declares_events;
    let library = compiler.library();
    let macros = game_macros.unwrap_or_else(|| library.stand_in(&macros_path, BUILT_IN_MACROS));
    let main = library.open(&main_path, false);
    let events =
        library.open(&events_path, false).filter(|_| !request.conventions.engine_declares_events);
    let helpers = library.open(&helpers_path, false);
    if events.is_none() {
        library.stand_in(&events_path, "");
    }
    if helpers.is_none() {
        library.stand_in(&helpers_path, "");
        let file = library.sources.add("built-in helpers", &BUILT_IN_HELPERS.into(), false);
        compiler.compile_stand_ins(file)?;
    }
    if events.is_none() {
        compiler.declare_built_in_events();
    }
    match main {
        Some(main) => compiler.compile_unit(&[macros, main])?,
        None => compiler.compile_unit(
            &[Some(macros), events, helpers].into_iter().flatten().collect::<Vec<_>>(),
        )?,
    }
    // The Dark Mod's main file includes this, in which a mission defines its own script objects.
    if main.is_none()
        && let Some(custom) =
            compiler.library().open(&request.conventions.path("custom_scripts"), true)
    {
        compiler.compile_unit(&[macros, custom])?;
    }

    // The stock game includes its map scripts from the main file; those are compiled already.
    if let Some(script) = &request.script
        && !compiler.library().sources.files.iter().any(|file| file.name == script.name)
    {
        let file = compiler.library().sources.add(&script.name, &script.text, true);
        // The absent main file would have included these first.
        for namespace in foreign_namespaces(&script.text).into_iter().filter(|_| main.is_none()) {
            compile_namespace_file(compiler, macros, namespace)?;
        }
        compiler.compile_unit(&[macros, file])?;
        compiler.program.main = compiler.program.find_function("main");
    }
    for call in request.calls {
        if let Some((namespace, _)) = call.split_once("::")
            && compiler.program.find_function(call).is_none()
        {
            compile_namespace_file(compiler, macros, namespace)?;
        }
    }
    Ok(())
}

/// Compiles `script/NAMESPACE.script`, if there is one that has not been read yet.
fn compile_namespace_file(compiler: &mut Compiler<'_>, macros: u32, namespace: &str) -> Parsed<()> {
    let known_files = compiler.library().sources.files.len() as u32;
    let file = compiler.library().open(&format!("script/{namespace}.script"), true);
    file.filter(|file| *file >= known_files)
        .map_or(Ok(()), |file| compiler.compile_unit(&[macros, file]))
}

/// The names before a `::` that the text neither declares nor may get from a file that it includes.
fn foreign_namespaces(text: &str) -> BTreeSet<&str> {
    let words: Vec<_> = highlight(text).into_iter().map(|(bytes, _)| &text[bytes]).collect();
    let (mut used, mut own) = (BTreeSet::new(), BTreeSet::new());
    for pair in words.windows(2) {
        match *pair {
            [name, "::"] => used.insert(name),
            ["namespace" | "object", name] => own.insert(name),
            ["#include", path] => own.insert(file_stem(path)),
            _ => false,
        };
    }
    &used - &own
}

fn file_stem(quoted_path: &str) -> &str {
    let name = quoted_path.rsplit(['/', '\\']).next().unwrap_or(quoted_path);
    name.split('.').next().unwrap_or(name)
}

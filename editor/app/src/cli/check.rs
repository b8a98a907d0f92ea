//! `jamb check`: the problems in a map or a script.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_checks::{Checker, Place, Problem, Report, Seal, Severity, script_problems};
use jamb_workspace::{GameRequest, compile_map_scripts, compile_script_file, load_game, open_map};
use serde_json::{Value, json};

use super::common::{Verdict, is_closed_pipe, plain, print_json, report_output, tell};
use super::light::door_check;

const SCRIPT_GAME: &str = "doom3";
/// Unless all are asked for, the rest of one kind of warning are only counted.
const MOST_WARNINGS_OF_A_KIND: usize = 10;

#[derive(clap::Args)]
pub struct Options {
    /// A .map, or an id Tech 4 .script
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// List every warning of a kind, and the problems that the map's side file silences
    #[arg(long)]
    all: bool,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let path = &options.file;
    let is_script = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("script"));
    let mut leaks = None;
    let mut silenced = 0;
    let problems = if is_script {
        let profile = Profile::load(request.game.as_deref().unwrap_or(SCRIPT_GAME))?;
        let game = load_game(profile, None, request, None, &mut Vec::new()).map_err(plain)?;
        script_problems(&compile_script_file(&game, path)?)
    } else {
        let opened = open_map(path, request, None).map_err(plain)?;
        for warning in opened.warnings.iter().map(String::as_str).chain(opened.game.data_warnings())
        {
            tell(format_args!("warning: {warning}"));
        }
        let game = Arc::new(opened.game);
        let compile = || compile_map_scripts(&game, &opened.document, Some(path), None);
        let scripts = game.profile.has_scripts().then(compile).transpose();
        let mut checker = Checker::new(game.clone(), scripts.as_ref().ok().cloned().flatten());
        checker.extra = door_check(&game.profile, Some(path));
        let mut report = checker.check(&opened.document);
        if let Err(cause) = scripts {
            report.problems.insert(0, Problem::error("script-unreadable", cause.to_string()));
        }
        let is_silenced = |problem: &mut Problem| {
            let mut rules = opened.side_file.silenced.iter();
            !options.all && rules.any(|rule| rule.covers(problem.code, problem.subject.as_deref()))
        };
        silenced = report.problems.extract_if(.., is_silenced).count();
        leaks = Some((leak_fields(&report, &game), report.verdict()));
        report.problems
    };
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let verdict = if errors == 0 { Verdict::Passed } else { Verdict::Failed };
    let file = path.display().to_string();
    let printed = if options.json {
        let problems = problems.iter().map(|problem| to_json(problem, &file));
        let mut report = leaks.map_or_else(|| json!({}), |(fields, _)| fields);
        report["problems"] = problems.collect();
        report["silenced"] = silenced.into();
        print_json(&report)
    } else {
        let mut summary = format!("errors: {errors}, warnings: {}", problems.len() - errors);
        summary.extend((silenced > 0).then(|| format!(", silenced: {silenced}")));
        summary.extend(leaks.map(|(_, verdict)| format!("; {verdict}")));
        print(&problems, &file, options.all, &summary).map_err(Into::into)
    };
    // The status must tell the verdict even to a reader that has stopped listening.
    printed
        .map(|()| verdict)
        .or_else(|error| is_closed_pipe(&error).then_some(verdict).ok_or(error))
}

fn leak_fields(report: &Report, game: &Game) -> Value {
    let mut fields =
        json!({ "sealed": report.seal.is_sealed(game), "verdict": report.seal.name() });
    if !report.assumed_materials.is_empty() {
        fields["assumed_materials"] =
            report.assumed_materials.iter().map(|it| it.as_str()).collect();
    }
    if let Seal::Leaking(leak) = &report.seal {
        fields["leak_trail"] = leak.trail.iter().map(|point| point.to_array()).collect();
    }
    fields
}

fn to_json(problem: &Problem, map: &str) -> Value {
    let Place { file, line, column, entity, brush } = &problem.place;
    let mut fields = json!({
        "code": problem.code,
        "severity": problem.severity.name(),
        "message": problem.message,
        "detail": problem.detail,
        "file": file.as_deref().unwrap_or(map),
        "line": line,
        "column": column,
        "entity": entity,
        "brush": brush,
        "fix": problem.fix.as_ref().map(|fix| &fix.label),
    });
    fields.as_object_mut().into_iter().for_each(|known| known.retain(|_, value| !value.is_null()));
    fields
}

/// One line for each, in the form that text editors can jump from.
fn print(problems: &[Problem], map: &str, lists_all: bool, summary: &str) -> io::Result<()> {
    let out = &mut report_output();
    for kind in problems.chunk_by(|a, b| (a.code, a.severity) == (b.code, b.severity)) {
        let is_whole = lists_all || kind[0].severity == Severity::Error;
        let most = if is_whole { kind.len() } else { MOST_WARNINGS_OF_A_KIND };
        for Problem { code, severity, message, detail, place, .. } in kind.iter().take(most) {
            write!(out, "{}", place.file.as_deref().unwrap_or(map))?;
            [place.line, place.column].iter().flatten().try_for_each(|at| write!(out, ":{at}"))?;
            write!(out, ": {}[{code}]: {message}", severity.name())?;
            match place.numbers() {
                Some(numbers) => writeln!(out, " ({numbers})")?,
                None => writeln!(out)?,
            }
            if lists_all || kind.len() == 1 {
                detail
                    .iter()
                    .flat_map(|it| it.lines())
                    .try_for_each(|it| writeln!(out, "    {it}"))?;
            }
        }
        if kind.len() > most {
            writeln!(
                out,
                "{map}: {} more of {}; --all lists them",
                kind.len() - most,
                kind[0].code
            )?;
        }
    }
    writeln!(out, "{summary}")
}

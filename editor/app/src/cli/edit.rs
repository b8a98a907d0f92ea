//! `jamb edit`: run editor commands on a map, then save it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use jamb_document::wads;
use jamb_tools::command::split_words;
use jamb_tools::{Notice, Refusal, SharedPreferences, Workbench};
use jamb_workspace::{GameRequest, Home, Naming, OutputGuard, load_map_wads, save_map};

use super::common::{Verdict, not_written, open, plain, tell};
use super::light::door_check;
use crate::map::{MapSource, scope_fixes};
use crate::user_files::read_text;

#[derive(clap::Args)]
pub struct Options {
    /// The map to start from; without one, an empty map
    map: Option<PathBuf>,
    /// A command, as `jamb commands` lists them; repeatable
    #[arg(short = 'e', long = "execute", value_name = "COMMAND")]
    lines: Vec<String>,
    /// A file with one command a line, run after those of -e
    #[arg(long, value_name = "FILE")]
    commands: Option<PathBuf>,
    /// Where to save. Nothing is written if a command is refused
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// With no MAP, put the new map in place of a file that is at OUT
    #[arg(long)]
    overwrite: bool,
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let mut lines: Vec<_> =
        options.lines.into_iter().map(|line| (format!("`{line}`"), line)).collect();
    if let Some(path) = &options.commands {
        let place = |index: usize| format!("{}:{}", path.display(), index + 1);
        let text = read_text(path)?;
        lines.extend(text.lines().enumerate().map(|(index, line)| (place(index), line.into())));
    }
    let opened = match &options.map {
        Some(path) => open(path, request)?,
        None => MapSource::Empty.load(request, None).map_err(plain)?.opened,
    };
    let mut workbench =
        Workbench::new(opened.document, Arc::new(opened.game), SharedPreferences::default());
    scope_fixes(&mut workbench, &opened.side_file);
    let editor = &workbench.editor;
    workbench.findings.extra_check = door_check(&editor.game().profile, options.map.as_deref());
    if editor.game().profile.has_scripts() {
        // An unreadable script stops no edit. `jamb check` reports it.
        let scripts = jamb_workspace::compile_map_scripts(
            editor.game(),
            editor.document(),
            options.map.as_deref(),
            None,
        );
        workbench.findings.scripts = scripts.ok();
    }
    // A script must not miss what happens to be hidden.
    workbench.editor.change_visibility(|visibility| visibility.shows_hidden_layers = true);
    // The map itself is not guarded: to write it is to save.
    let mut guard = OutputGuard::new(&Home::locate())
        .with_companions_of(options.map.as_deref())
        .with_input(options.commands.as_deref(), "the file of commands")
        .with_game(workbench.editor.game())
        .overwriting(options.overwrite);
    let map_path = options.map.as_deref().unwrap_or(&options.output);
    // A new map's WADs lead from where it will be saved.
    let mut loaded_wads =
        options.map.is_some().then(|| wads::key(workbench.editor.document()).to_owned());
    for (place, line) in lines {
        let (game, document) = (workbench.editor.game(), workbench.editor.document());
        if loaded_wads.as_deref() != Some(wads::key(document)) {
            load_map_wads(game, document, Some(map_path));
            loaded_wads = Some(wads::key(document).to_owned());
        }
        guard = guard.with_input(placed_prefab(&line).as_deref().map(Path::new), "a prefab in use");
        if let Err(Refusal(reason)) = workbench.run_command(&line) {
            bail!("{place}: {reason}");
        }
        for notice in workbench.editor.take_notices() {
            match notice {
                Notice::Done(_) => {}
                Notice::Warning(text) => tell(format_args!("warning: {place}: {text}")),
                Notice::Refused(reason) => bail!("{place}: {reason}"),
            }
        }
    }
    let naming = if options.map.is_some() { Naming::ByUser } else { Naming::New };
    let document = workbench.editor.document();
    let output = guard.check_map(&options.output, document, naming).map_err(not_written)?;
    save_map(output.path(), document).map_err(plain)?;
    let wads = workbench.editor.game().materials.wads();
    if let Some(key) =
        wads.and_then(|it| it.key_after_move(wads::key(document), Some(map_path), output.path()))
    {
        let name = wads::key_name(document);
        tell(format_args!("warning: from its new folder the map needs the {name} key \"{key}\""));
    }
    Ok(Verdict::Passed)
}

/// The name or the file in a `prefab place` command.
fn placed_prefab(line: &str) -> Option<String> {
    match split_words(line).ok()?.as_slice() {
        [first, second, name, ..]
            if format!("{first} {second}").eq_ignore_ascii_case("prefab place") =>
        {
            Some(name.clone())
        }
        _ => None,
    }
}

//! A map's id Tech 4 scripts in the window: their commands, and keeping the preview supplied.

mod code;
mod completion;
mod console;
mod panel;

use std::ops::Range;

use jamb_assets::samples;
use jamb_document::{EntityId, Selection, links};
use jamb_sim::idtech4::{calls_function, new_script};
use jamb_tools::Outcome;
use jamb_tools::command::Arguments;
use jamb_tools::scripting::{entity_mentions, entity_named};
use jamb_workspace::MapScripts;

use self::code::CodeView;
use super::problems::Checks;
use super::{Feature, Panel, Place, panel_command};
use crate::open_map::Loading;
use crate::{App, Command};

const TITLE: &str = "Script";
const CONSOLE_TITLE: &str = "Script console";

pub(super) const FEATURE: Feature = Feature {
    commands: COMMANDS,
    panels: &[
        Panel { title: TITLE, place: Place::Beside, is_open_at_first: false, ui: panel::show },
        Panel {
            title: CONSOLE_TITLE,
            place: Place::Bottom,
            is_open_at_first: false,
            ui: console::show,
        },
    ],
    map_opened,
    map_saved,
    frame_done: update,
    ..Feature::NONE
};

const COMMANDS: &[Command] = &[
    Command::new("script edit", "Edit the script", |app, _| show_panels(app))
        .help("Shows the map's script and its console. For Doom 3 and The Dark Mod.")
        .menu("Script")
        .enabled_when(has_scripts),
    Command::new("script create", "Create script for this map", create)
        .help("Writes a script beside the map, with a namespace and a function that the worldspawn calls.")
        .menu("Script")
        .enabled_when(|app| has_scripts(app) && app.map.scripts.main().is_none()),
    Command::new("script save", "Save the script", |app, _| save(app))
        .help("Saves the script without the map, and replays the preview with it.")
        .menu("Script")
        .enabled_when(|app| app.map.scripts.files().any(|it| it.is_modified() || it.is_ahead_of_preview())),
    Command::new("script run", "Save and run the script", run)
        .help("Saves the script, and runs the level from its start.")
        .menu("Script")
        .enabled_when(has_scripts),
    Command::new("script find", "Find the entity in the script", find_selected)
        .help("Shows the next $name of the selected entity, or the function that it calls.")
        .menu("Script")
        .enabled_when(has_scripts),
    panel_command!("panel script", TITLE),
    panel_command!("panel console", CONSOLE_TITLE),
];

#[derive(Default)]
struct ScriptDesk {
    /// The name of the file in the panel; without one, the same-name script.
    shown: Option<String>,
    code: CodeView,
    search: String,
    /// The level is to be run once its scripts are compiled.
    wants_run: bool,
}

fn has_scripts(app: &App) -> bool {
    app.editor.game().profile.has_scripts()
}

fn require_scripts(app: &App) -> Outcome {
    let title = &app.editor.game().profile.title;
    has_scripts(app).then_some(()).ok_or_else(|| format!("{title} has no map scripts").into())
}

fn show_panels(app: &mut App) -> Outcome {
    require_scripts(app)?;
    app.dock.show(TITLE);
    app.dock.show(CONSOLE_TITLE);
    Ok(())
}

fn map_opened(app: &mut App) {
    *app.state_mut() = ScriptDesk::default();
    if !has_scripts(app) {
        [TITLE, CONSOLE_TITLE].into_iter().for_each(|title| app.dock.hide(title));
    }
    if let Some((scripts, problem)) = app.map.path().map(MapScripts::beside) {
        app.map.scripts = scripts;
        problem.into_iter().for_each(|problem| app.warn(problem));
    }
}

fn map_saved(app: &mut App) {
    if let Some(path) = app.map.path().map(ToOwned::to_owned) {
        app.map.scripts.move_beside(&path);
    }
    let saved = write_scripts(app);
    app.editor.report(saved);
}

fn update(app: &mut App) {
    let (wake, game) = (app.waker(), app.editor.game().clone());
    let updated = app.map.scripts.update(&app.editor.history().current().document, &game, &wake);
    if app.editor.report(updated.map_err(|error| error.to_string().into())) == Some(true) {
        app.editor.preview.set_scripts(app.map.scripts.for_preview().cloned());
        app.with_state(|checks: &mut Checks, app| checks.follow_scripts(app));
        app.ctx.request_repaint();
        if let Some(error) = app.map.scripts.saved().and_then(|saved| saved.error()) {
            let has_earlier = app.map.scripts.for_preview().is_some_and(|it| it.program.is_some());
            let fate = if has_earlier { " The preview keeps the last good script." } else { "" };
            app.warn(format!(
                "{}:{}: {}.{fate}",
                short_name(&error.file),
                error.line(),
                error.message
            ));
        }
    }
    if !app.map.scripts.is_busy() && std::mem::take(&mut app.state_mut::<ScriptDesk>().wants_run) {
        app.run("preview run");
    }
}

/// A file's name without its folders.
fn short_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

fn write_scripts(app: &mut App) -> Outcome {
    let saved = app.map.scripts.save();
    if saved.is_err() {
        let unsaved = app.map.scripts.files().find(|file| file.is_modified());
        app.state_mut::<ScriptDesk>().shown = unsaved.map(|file| file.name().to_owned());
        app.dock.show(TITLE);
    }
    Ok(saved.map_err(|error| error.to_string())?)
}

fn save(app: &mut App) -> Outcome {
    require_scripts(app)?;
    write_scripts(app)?;
    app.say(match app.map.path() {
        Some(_) => "Saved the script",
        None => "The preview has the script. It gets a file when the map is saved.",
    });
    Ok(())
}

/// For the Save key, which leaves whatever field it is pressed in. True when nothing else is to be
/// saved: it was pressed in a script whose map has no file, and so only tries the script out.
pub(super) fn take_save_key(app: &mut App) -> bool {
    let is_typed_in = app.with_state(|desk: &mut ScriptDesk, app| desk.code.keep_focus(&app.ctx));
    let is_taken = is_typed_in && app.map.path().is_none();
    if is_taken {
        app.run("script save");
    }
    is_taken
}

fn run(app: &mut App, _: &mut Arguments) -> Outcome {
    require_scripts(app)?;
    write_scripts(app)?;
    app.state_mut::<ScriptDesk>().wants_run = true;
    Ok(())
}

fn create(app: &mut App, _: &mut Arguments) -> Outcome {
    require_scripts(app)?;
    if let Some(script) = app.map.scripts.main() {
        return Err(format!("the map already has {}", short_name(script.name())).into());
    }
    let name = app.map.name();
    let (text, function) = new_script(name.rsplit_once('.').map_or(&*name, |(stem, _)| stem));
    app.map.scripts.create(&text).map_err(|error| error.to_string())?;
    app.editor.edit("Call the script", |edit| {
        let world = edit.document.world();
        Ok(edit.document.update_entity(world, |world| {
            // The game calls every key that starts so, and one that is there must go on working.
            let keys =
                std::iter::once("call".to_owned()).chain((1..).map(|it| format!("call{it}")));
            let key = { keys }.find(|key| world.get(key).is_none_or(|old| old == function));
            world.set(&key.expect("numbers never run out"), &function)
        })?)
    })?;
    app.state_mut::<ScriptDesk>().shown = None;
    show_panels(app)
}

pub(super) fn open_vault(app: &mut App, _: &mut Arguments) -> Outcome {
    app.leave_map(|app| {
        let loading =
            Loading::text("vault.map", samples::VAULT, "doom3", &app.request, &app.settings);
        app.open_dialog(loading.then(|app| {
            app.map.scripts = MapScripts::in_memory("vault.script", samples::VAULT_SCRIPT);
            app.run("script edit");
            app.run("script run");
        }))
    })
}

impl ScriptDesk {
    /// The name of the file that the panel shows, if the map has any script.
    fn shown_name(&self, scripts: &MapScripts) -> Option<String> {
        let first_of_map =
            || scripts.sources().iter().find(|it| it.belongs_to_map).map(|it| &*it.name);
        let is_known = |name: &&str| {
            scripts.files().any(|it| it.name() == *name)
                || scripts.sources().iter().any(|it| it.name == *name)
        };
        let chosen = self.shown.as_deref().filter(is_known);
        chosen.or(scripts.main().map(|main| main.name())).or_else(first_of_map).map(str::to_owned)
    }

    fn go_to(&mut self, app: &mut App, file: &str, bytes: Range<usize>) {
        self.shown = Some(file.to_owned());
        self.code.select(bytes);
        app.dock.show(TITLE);
        app.ctx.request_repaint();
    }

    fn go_to_line(&mut self, app: &mut App, file: &str, line: usize) {
        let Some(opened) = app.map.scripts.open(file) else { return };
        let lines = opened.text.split_inclusive('\n');
        let start: usize = lines.take(line.saturating_sub(1)).map(str::len).sum();
        let first_word =
            opened.text.len() - opened.text[start..].trim_start_matches([' ', '\t']).len();
        self.go_to(app, file, first_word..first_word);
    }
}

/// Shows a line of one of the map's scripts, if the file is one.
pub(crate) fn show_line(app: &mut App, file: &str, line: usize) {
    app.with_state(|desk: &mut ScriptDesk, app| desk.go_to_line(app, file, line));
}

fn find_selected(app: &mut App, _: &mut Arguments) -> Outcome {
    require_scripts(app)?;
    let places = places_of(app, app.editor.selection().owners(app.editor.document())[0]);
    app.with_state(|desk: &mut ScriptDesk, app| {
        let (shown, cursor) = (desk.shown_name(&app.map.scripts), desk.code.selected().start);
        let here = places
            .iter()
            .position(|(file, bytes)| Some(file) == shown.as_ref() && bytes.start == cursor);
        let index = here.map_or(0, |index| (index + 1) % places.len());
        let (file, bytes) = places.get(index).ok_or("the script does not mention this entity")?;
        desk.go_to(app, file, bytes.clone());
        app.say(format!("Mention {} of {}", index + 1, places.len()));
        Ok(())
    })
}

/// The functions that an entity calls, then each `$name` of it, by file name and bytes.
fn places_of(app: &App, id: EntityId) -> Vec<(String, Range<usize>)> {
    let (entity, game, scripts) = (&app.editor.document()[id], app.editor.game(), &app.map.scripts);
    let calls = entity
        .properties()
        .iter()
        .filter(|it| calls_function(&game.profile, entity.class(), it.key()));
    let functions = calls.filter_map(|call| {
        let program = scripts.program()?;
        let place = program.function(program.find_function(call.value())?).place;
        Some((program.sources.file(place).name.clone(), place.bytes()))
    });
    let name = links::name(game, entity);
    let mentions =
        scripts.sources().iter().filter(|source| source.belongs_to_map).flat_map(|source| {
            let own =
                entity_mentions(&source.text).filter(|(_, mentioned)| Some(*mentioned) == name);
            own.map(|(bytes, _)| (source.name.clone(), bytes))
        });
    functions.chain(mentions).collect()
}

/// The map's own scripts that hold `$name`.
pub(crate) fn files_mentioning(app: &App, name: &str) -> Vec<String> {
    let own = app.map.scripts.sources().iter().filter(|source| source.belongs_to_map);
    let mentioning = own.filter(|it| entity_mentions(&it.text).any(|(_, other)| other == name));
    mentioning.map(|source| source.name.clone()).collect()
}

/// As if it were typed: the scripts are left to be saved.
pub(crate) fn rename_mentions(app: &mut App, old: &str, new: &str) -> Outcome {
    let files = files_mentioning(app, old);
    let written = format!("${new}");
    if !files.is_empty() && entity_mentions(&written).next().is_none_or(|(_, name)| name != new) {
        return Err(format!("a script cannot write {written}; use letters, digits and _").into());
    }
    for name in files {
        let file = app.map.scripts.open(&name).filter(|file| !file.is_read_only());
        let file = file.ok_or_else(|| format!("{} is read-only", short_name(&name)))?;
        let places = entity_mentions(&file.text).filter(|(_, other)| *other == old);
        for bytes in Vec::from_iter(places.map(|(bytes, _)| bytes)).into_iter().rev() {
            file.text.replace_range(bytes, &written);
        }
        app.map.scripts.text_changed();
    }
    Ok(())
}

fn select_named(app: &mut App, name: &str) {
    match entity_named(app.editor.document(), app.editor.game(), name) {
        Some(id) => select_entity(app, id),
        None => app.warn(format!("no entity is named {name}")),
    }
}

fn select_entity(app: &mut App, id: EntityId) {
    let document = app.editor.document();
    if id == document.world() {
        app.editor.select(Selection::default());
    } else if document.entity(id).is_some() {
        app.editor.select(Selection::of_entity(document, id));
        app.run("frame");
    }
}

/// Whether this key of the selected entities names a script function.
pub(crate) fn is_call_key(app: &App, key: &str) -> bool {
    let (document, profile) = (app.editor.document(), &app.editor.game().profile);
    let calls = |id: &EntityId| calls_function(profile, document[*id].class(), key);
    calls_function(profile, "worldspawn", key)
        && app.editor.selection().owners(document).iter().all(calls)
}

/// The functions that a `call` key can name.
pub(crate) fn callable_functions(app: &App) -> Vec<String> {
    let functions = app.map.scripts.program().into_iter().flat_map(|it| it.callable_functions());
    functions.map(|function| function.name.clone()).collect()
}

//! Making a session of a map that has been read, choosing its tab, and closing it.

use std::path::{Path, PathBuf};

use jamb_document::{Document, hierarchy};
use jamb_workspace::OpenedMap;

use crate::action::Question;
use crate::app::App;
use crate::map::{GameFiles, LoadedMap, MapSource, Sample, blank_map, warnings};
use crate::panel_id::PanelId;
use crate::session::{MapSession, SessionSetup};

const MOST_DAMAGE_LISTED: usize = 5;

/// The tab of the map in this file.
pub(super) fn find(app: &App, path: &Path) -> Option<usize> {
    app.sessions.all().iter().position(|session| session.map.is_in_file(path))
}

pub(super) fn open(app: &mut App, path: PathBuf) {
    match find(app, &path) {
        Some(index) => app.sessions.activate(index),
        None => app.load(MapSource::File(path)),
    }
}

/// Gives up whatever is unsaved. The last map leaves an empty one behind.
pub(super) fn close(app: &mut App, index: usize) {
    let closed = app.sessions.remove(index).unwrap_or_else(|| {
        let (blank, _) = MapSession::new(blank_map(), app.session_setup());
        app.load(MapSource::Empty);
        app.sessions.replace(index, blank)
    });
    closed.map.autosave().clear();
}

pub(super) fn add(app: &mut App, loaded: LoadedMap) {
    app.is_starting = false;
    let path = loaded.file.as_ref().map(|file| file.path().to_owned());
    let same_file = path.as_deref().and_then(|path| find(app, path));
    if let (MapSource::File(_), Some(index)) = (&loaded.source, same_file) {
        return app.sessions.activate(index);
    }
    let warnings = warnings(&loaded.opened, &loaded.source.name());
    let OpenedMap { game, document, .. } = &loaded.opened;
    let files = GameFiles::of(game, document, path.as_deref(), &app.settings, &app.request);
    let shared_game =
        app.sessions.all_mut().iter_mut().find_map(|session| session.map.game_to_share(&files));
    let (mut session, source) =
        MapSession::new(loaded, SessionSetup { shared_game, ..app.session_setup() });
    session.map.watch_disk(&app.settings, &app.request);
    for warning in warnings {
        session.map.warn(warning);
    }

    let front = app.sessions.active();
    if matches!(source, MapSource::Reload(_) | MapSource::Reread(_)) {
        session.continue_from(front);
    }
    if matches!(source, MapSource::Reread(_)) && front.map.editor().history().is_modified() {
        session.map.workbench.editor.set_saved(None);
    }
    // An older copy of unsaved work goes only once the new tab has one of its own.
    session.map.update_autosave();
    let is_kept = session.map.autosave().flush();
    match replaced_tab(app, &source, same_file) {
        Some(index) => {
            let old = app.sessions.replace(index, session);
            if is_kept {
                old.map.autosave().clear();
            }
        }
        None => app.sessions.push(session),
    }
    if let Some(path) = path {
        app.settings.remember_file(&path);
        app.save_settings();
    }
    number_if_unnamed(app);
    arrange_panels(app, &source);
    if let Some(message) = damage_message(app.editor().document(), &app.map().name()) {
        app.open_dialog(message);
    }
    if let MapSource::Recovered(recovered) = source {
        let map = app.map_mut();
        map.say(format!("Recovered {}. Save it to keep it.", map.name()));
        if is_kept && let Err(cause) = recovered.discard() {
            map.warn(format!("the recovery file was not deleted: {cause}"));
        }
    }
}

/// `same_file` is the tab that already has the map's file.
fn replaced_tab(app: &App, source: &MapSource, same_file: Option<usize>) -> Option<usize> {
    let is_saved = |&index: &usize| !app.sessions.all()[index].map.has_unsaved_work();
    let front = app.sessions.active_index();
    match source {
        MapSource::Reload(_) | MapSource::Reread(_) => Some(front),
        _ => same_file.filter(is_saved).or(app.map().is_blank().then_some(front)),
    }
}

/// Maps that have no file are built in one folder, so each needs a name of its own.
fn number_if_unnamed(app: &mut App) {
    let front = app.map();
    let is_taken = |name: &String| {
        let mut others = app.sessions.all().iter().map(|session| &session.map);
        others.any(|map| map.id != front.id && map.file.is_none() && map.unsaved_name == *name)
    };
    let stem = front.unsaved_name.trim_end_matches(".map");
    let numbered = (2..).map(|number| format!("{stem}_{number}.map"));
    let mut names = std::iter::once(front.unsaved_name.clone()).chain(numbered);
    if let Some(name) = names.find(|name| !is_taken(name)) {
        app.map_mut().unsaved_name = name;
    }
}

fn arrange_panels(app: &mut App, source: &MapSource) {
    let document = app.editor().document();
    if hierarchy::layers(document).len() > 1
        || document.radiant_layers().len() > 1
        || document.darkradiant().is_some_and(|it| it.layers.len() > 1)
    {
        app.dock.show(PanelId::Outliner);
    }
    let has_scripts = app.sessions.all().iter().any(|session| session.map.has_scripts());
    for panel in [PanelId::Script, PanelId::ScriptConsole] {
        if matches!(source, MapSource::Sample(Sample::Vault)) {
            app.dock.show(panel);
        } else if !has_scripts {
            app.dock.hide(panel);
        }
    }
}

/// Brushes without a shape are common in sound files, so only Problems lists those.
fn damage_message(document: &Document, name: &str) -> Option<Question> {
    let broken = document.primitives().filter_map(|(_, primitive)| primitive.broken());
    let unread = broken.filter(|broken| broken.is_syntax_error).map(|broken| &broken.diagnostic);
    let mut damage: Vec<_> = document.damage().iter().chain(unread).collect();
    if damage.is_empty() {
        return None;
    }
    damage.sort_by_key(|place| place.line);
    let mut text =
        "The rest is open. What could not be read is not shown, and is saved as it is.\n"
            .to_owned();
    for place in damage.iter().take(MOST_DAMAGE_LISTED) {
        text += &format!("\nLine {}, column {}: {}", place.line, place.column, place.message);
    }
    if damage.len() > MOST_DAMAGE_LISTED {
        text += &format!("\nProblems lists {} more.", damage.len() - MOST_DAMAGE_LISTED);
    }
    Some(Question::message(format!("Part of {name} could not be read"), text))
}

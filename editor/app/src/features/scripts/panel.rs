//! The script panel: a row of controls, the text, and its problems.

use egui::{Align, Key, Label, Layout, RichText, Sense, Ui};
use egui_material_icons::icons::{
    ICON_CHECK, ICON_ERROR, ICON_PLAY_ARROW, ICON_SAVE, ICON_WARNING,
};
use jamb_script::Severity;
use jamb_sim::idtech4::ScriptProblem;
use jamb_workspace::ScriptFile;

use super::code::{self, Marks};
use super::{ScriptDesk, has_scripts, select_entity, select_named, short_name};
use crate::theme::GAP;
use crate::{App, widgets};

const PROBLEMS_HEIGHT: f32 = 120.0;
/// Their rows wrap, so all that are listed are laid out.
const MOST_PROBLEMS: usize = 25;

pub fn show(app: &mut App, ui: &mut Ui) {
    if !has_scripts(app) {
        let title = &app.editor.game().profile.title;
        ui.weak(format!("{title} has no map scripts. Doom 3 and The Dark Mod have."));
        if ui.button("Open the vault sample").clicked() {
            app.run("sample vault");
        }
        return;
    }
    app.with_state(|desk: &mut ScriptDesk, app| {
        let Some(name) = desk.shown_name(&app.map.scripts) else {
            ui.weak(
                "This map has no script. One can move its func_movers and answer its triggers.",
            );
            if widgets::primary_button(ui, "Create script for this map").clicked() {
                app.run("script create");
            }
            return;
        };
        controls(desk, app, ui, &name);
        conflict(app, ui, &name);
        let foot = egui::Panel::bottom("script foot").frame(egui::Frame::NONE);
        foot.resizable(false).show_separator_line(false).show(ui, |ui| {
            ui.add_space(GAP / 2.0);
            problems(desk, app, ui);
        });
        let marks = marks(app, &name);
        if let Some(clicked) = code::show(&mut desk.code, app, ui, &name, &marks) {
            select_named(app, &clicked);
        }
    });
}

fn controls(desk: &mut ScriptDesk, app: &mut App, ui: &mut Ui, name: &str) {
    ui.horizontal(|ui| {
        let scripts = &app.map.scripts;
        let title = |name: &str| match scripts.files().find(|file| file.name() == name) {
            Some(file) if file.is_read_only() => format!("{} (read-only)", short_name(name)),
            Some(file) if file.is_modified() => format!("{}*", short_name(name)),
            _ => short_name(name).to_owned(),
        };
        let files = egui::ComboBox::from_id_salt("script file").selected_text(title(name));
        let files = files.show_ui(ui, |ui| {
            let of_map =
                scripts.sources().iter().filter(|it| it.belongs_to_map).map(|it| &*it.name);
            let mut names: Vec<_> = scripts.files().map(ScriptFile::name).collect();
            names.extend(of_map.filter(|name| scripts.files().all(|it| it.name() != *name)));
            for other in names {
                if ui.selectable_label(other == name, title(other)).on_hover_text(other).clicked() {
                    desk.shown = Some(other.to_owned());
                }
            }
        });
        files.response.accessible_name("Script file").on_hover_text(name);
        widgets::command_button(app, ui, "script save", ICON_SAVE, 14.5);
        widgets::command_button(app, ui, "script run", ICON_PLAY_ARROW, 14.5);
        let field = widgets::search_field(ui, &mut desk.search, "Find in the script");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered {
            field.request_focus();
        }
        if let Some(file) = app.map.scripts.open(name).filter(|_| is_entered || field.changed()) {
            desk.code.find(&file.text, &desk.search, is_entered);
        }
    });
}

fn conflict(app: &mut App, ui: &mut Ui, name: &str) {
    if !app.map.scripts.open(name).is_some_and(|file| file.has_conflict()) {
        return;
    }
    app.theme().card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = format!("{} on disk has other text, from another program.", short_name(name));
        ui.colored_label(app.theme().warning, text);
        ui.horizontal_wrapped(|ui| {
            for (label, keeps_mine) in [("Overwrite it with mine", true), ("Take its text", false)]
            {
                if ui.button(label).clicked()
                    && let Err(error) = app.map.scripts.resolve(name, keeps_mine)
                {
                    app.warn(error.to_string());
                }
            }
        });
    });
}

fn marks(app: &App, name: &str) -> Marks {
    let scripts = &app.map.scripts;
    let own = scripts.problems().iter().filter(|problem| problem.file.as_deref() == Some(name));
    let problems = own.filter_map(|it| Some((it.line?, (it.severity, it.message.clone()))));
    let engine = app.editor.preview.timeline().and_then(|it| it.simulation().scripts());
    // Lines mean nothing once the text has moved on from what is running.
    let file = scripts.files().find(|file| file.name() == name);
    let running = engine.zip(file).and_then(|(engine, file)| {
        let sources = engine.program().sources.files();
        let index = sources.iter().position(|it| it.name == name && *it.text == file.text)?;
        let here = engine.threads().filter(move |thread| thread.place.file as usize == index);
        Some(here.map(|thread| thread.place.line as usize).collect())
    });
    // Reversed, so that the first problem of a line is the one that stays.
    Marks { problems: problems.rev().collect(), threads: running.unwrap_or_default() }
}

fn problems(desk: &mut ScriptDesk, app: &mut App, ui: &mut Ui) {
    let theme = app.theme();
    if app.map.scripts.problems().is_empty() {
        ui.horizontal(|ui| {
            ui.label(ICON_CHECK.rich_text().color(theme.good));
            let is_ahead = app.map.scripts.files().any(ScriptFile::is_ahead_of_preview);
            ui.weak(if is_ahead { "No problems. Save to see it run." } else { "No problems" });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(
                    Label::new(RichText::new("Ctrl+click a $name to select it").weak()).truncate(),
                );
            });
        });
        return;
    }
    let mut chosen = None;
    let list = egui::ScrollArea::vertical().max_height(PROBLEMS_HEIGHT).auto_shrink([false, true]);
    list.min_scrolled_height(PROBLEMS_HEIGHT).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        let all = app.map.scripts.problems();
        for problem in all.iter().take(MOST_PROBLEMS) {
            ui.horizontal_top(|ui| {
                ui.label(match problem.severity {
                    Severity::Error => ICON_ERROR.rich_text().color(theme.error),
                    Severity::Warning => ICON_WARNING.rich_text().color(theme.warning),
                });
                let row = ui.add(Label::new(describe(problem)).wrap().sense(Sense::CLICK));
                if row.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                    chosen = Some(problem.clone());
                }
            });
        }
        if all.len() > MOST_PROBLEMS {
            ui.weak(format!("Problems lists {} more.", all.len() - MOST_PROBLEMS));
        }
    });
    match chosen {
        Some(ScriptProblem { file: Some(file), line: Some(line), .. }) => {
            desk.go_to_line(app, &file, line)
        }
        Some(ScriptProblem { entity: Some(id), .. }) => select_entity(app, id),
        _ => {}
    }
}

fn describe(problem: &ScriptProblem) -> String {
    let place = problem.file.as_deref().zip(problem.line);
    let place = place.map(|(file, line)| format!("{}:{line}: ", short_name(file)));
    let (message, suggestion) =
        (problem.message.trim_end_matches('.'), problem.suggestion.as_deref());
    format!("{}{message}. {}", place.unwrap_or_default(), suggestion.unwrap_or_default())
        .trim_end()
        .into()
}

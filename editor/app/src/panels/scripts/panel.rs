//! The script panel: a row of controls, the text, and its problems.

use egui::{Align, Key, Label, Layout, RichText, Sense, Ui};
use egui_material_icons::icons::{
    ICON_CHECK, ICON_ERROR, ICON_PLAY_ARROW, ICON_SAVE, ICON_WARNING,
};
use jamb_document::{EntityId, Selection};
use jamb_script::Severity;
use jamb_sim::idtech4::ScriptProblem;
use jamb_tools::Outcome;
use jamb_tools::action::{CameraAction, SelectAction};
use jamb_tools::features::entity::script_names::entity_named;
use jamb_workspace::{MapScripts, ScriptFile};

use super::code::{self, CodeView, Marks};
use crate::action::{FileAction, ScriptAction};
use crate::context::Context;
use crate::map::{OpenMap, Sample, short_name};
use crate::theme::GAP;
use crate::{controls, widgets};

const PROBLEMS_HEIGHT: f32 = 120.0;
/// Their rows wrap, so all that are listed are laid out.
const MOST_PROBLEMS: usize = 25;

#[derive(Default)]
pub struct ScriptPanel {
    /// The name of the file in the panel; without one, the same-name script.
    shown: Option<String>,
    code: CodeView,
    search: String,
}

impl ScriptPanel {
    /// `None` shows the same-name script.
    pub fn show_file(&mut self, name: Option<String>) {
        self.shown = name;
    }

    /// Takes the keyboard back if a shortcut has just taken it from the text, and says whether one had.
    pub fn keep_focus(&self, ctx: &egui::Context) -> bool {
        self.code.keep_focus(ctx)
    }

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

    /// Returns whether the file is one of the map's scripts.
    pub fn go_to_line(&mut self, scripts: &mut MapScripts, file: &str, line: usize) -> bool {
        let Some(opened) = scripts.open(file) else { return false };
        let lines = opened.text.split_inclusive('\n');
        let start: usize = lines.take(line.saturating_sub(1)).map(str::len).sum();
        let first_word =
            opened.text.len() - opened.text[start..].trim_start_matches([' ', '\t']).len();
        self.shown = Some(file.to_owned());
        self.code.select(first_word..first_word);
        true
    }

    /// Goes round the places that name the selected entity. Returns which one it is now at.
    pub fn go_to_next_mention(&mut self, map: &OpenMap) -> Outcome<String> {
        let editor = map.editor();
        let places = map.script_places_of(editor.selection().owners(editor.document())[0]);
        let shown = self.shown_name(&map.scripts);
        let cursor = self.code.selected().start;
        let here = places
            .iter()
            .position(|(file, bytes)| Some(file) == shown.as_ref() && bytes.start == cursor);
        let index = here.map_or(0, |index| (index + 1) % places.len());
        let (file, bytes) = places.get(index).ok_or("the script does not mention this entity")?;
        self.shown = Some(file.clone());
        self.code.select(bytes.clone());
        Ok(format!("Mention {} of {}", index + 1, places.len()))
    }

    pub fn show(&mut self, cx: &mut Context, ui: &mut Ui) {
        if !cx.map.has_scripts() {
            let title = &cx.map.game().profile.title;
            ui.weak(format!("{title} has no map scripts. Doom 3 and The Dark Mod have."));
            if ui.button("Open the vault sample").clicked() {
                cx.queue(FileAction::OpenSample(Sample::Vault));
            }
            return;
        }

        let Some(name) = self.shown_name(&cx.map.scripts) else {
            ui.weak(
                "This map has no script. One can move its func_movers and answer its triggers.",
            );
            if widgets::primary_button(ui, "Create script for this map").clicked() {
                cx.queue(ScriptAction::Create);
            }
            return;
        };
        controls(self, cx, ui, &name);
        conflict(cx, ui, &name);
        let foot = egui::Panel::bottom("script foot").frame(egui::Frame::NONE);
        foot.resizable(false).show_separator_line(false).show(ui, |ui| {
            ui.add_space(GAP / 2.0);
            problems(cx, ui);
        });
        let marks = marks(cx, &name);
        if let Some(clicked) = code::show(&mut self.code, cx, ui, &name, &marks) {
            select_named(cx, &clicked);
        }
    }
}

fn controls(panel: &mut ScriptPanel, cx: &mut Context, ui: &mut Ui, name: &str) {
    ui.horizontal(|ui| {
        let scripts = &cx.map.scripts;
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
                    panel.shown = Some(other.to_owned());
                }
            }
        });
        files.response.accessible_name("Script file").on_hover_text(name);
        controls::command_button(cx, ui, "script save", ICON_SAVE, 14.5);
        controls::command_button(cx, ui, "script run", ICON_PLAY_ARROW, 14.5);
        let field = widgets::search_field(ui, &mut panel.search, "Find in the script");
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if is_entered {
            field.request_focus();
        }
        if (is_entered || field.changed())
            && let Some(file) = cx.map.scripts.open(name)
        {
            panel.code.find(&file.text, &panel.search, is_entered);
        }
    });
}

fn conflict(cx: &Context, ui: &mut Ui, name: &str) {
    if !cx.map.scripts.files().any(|file| file.name() == name && file.has_conflict()) {
        return;
    }
    cx.theme.card().show(ui, |ui| {
        ui.set_width(ui.available_width());
        let text = format!("{} on disk has other text, from another program.", short_name(name));
        ui.colored_label(cx.theme.warning, text);
        ui.horizontal_wrapped(|ui| {
            for (label, keeps_mine) in [("Overwrite it with mine", true), ("Take its text", false)]
            {
                if ui.button(label).clicked() {
                    cx.queue(ScriptAction::ResolveConflict { file: name.into(), keeps_mine });
                }
            }
        });
    });
}

fn marks(cx: &Context, name: &str) -> Marks {
    let scripts = &cx.map.scripts;
    let own = scripts.problems().iter().filter(|problem| problem.file.as_deref() == Some(name));
    let problems = own.filter_map(|it| Some((it.line?, (it.severity, it.message.clone()))));
    let engine = cx.workbench().preview.timeline().and_then(|it| it.simulation().scripts());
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

fn problems(cx: &Context, ui: &mut Ui) {
    let theme = cx.theme;
    if cx.map.scripts.problems().is_empty() {
        ui.horizontal(|ui| {
            ui.label(ICON_CHECK.rich_text().color(theme.good));
            let is_ahead = cx.map.scripts.files().any(ScriptFile::is_ahead_of_preview);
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
        let all = cx.map.scripts.problems();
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
            cx.queue(ScriptAction::ShowLine { file, line })
        }
        Some(ScriptProblem { entity: Some(id), .. }) => select_entity(cx, id),
        _ => {}
    }
}

fn describe(problem: &ScriptProblem) -> String {
    let place = problem.file.as_deref().zip(problem.line);
    let place = place.map(|(file, line)| format!("{}:{line}: ", short_name(file)));
    let message = problem.message.trim_end_matches('.');
    let suggestion = problem.suggestion.as_deref();
    format!("{}{message}. {}", place.unwrap_or_default(), suggestion.unwrap_or_default())
        .trim_end()
        .into()
}

fn select_named(cx: &Context, name: &str) {
    match entity_named(cx.document(), cx.map.game(), name) {
        Some(id) => select_entity(cx, id),
        None => cx.warn(format!("no entity is named {name}")),
    }
}

fn select_entity(cx: &Context, id: EntityId) {
    let document = cx.document();
    if id == document.world() {
        cx.queue(SelectAction::Set(Selection::default()));
    } else if document.entity(id).is_some() {
        cx.queue(SelectAction::Set(Selection::of_entity(document, id)));
        cx.queue(CameraAction::Frame);
    }
}

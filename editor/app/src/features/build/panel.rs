//! The Build panel: what to run, how far it is, and what the compiler says.

use egui::{Align, Button, ComboBox, Label, Layout, ProgressBar, RichText, ScrollArea, Sense, Ui};
use egui_material_icons::icons::*;
use jamb_tools::exporting::Extent;
use jamb_tools::features::problems;
use jamb_workspace::build::{BuildError, LineKind, Outcome, presets};

use super::{Builds, Run, TITLE, chosen_preset, last_run, load_compiled, setup};
use crate::{App, widgets};

pub(super) fn show(app: &mut App, ui: &mut Ui) {
    app.with_state(|builds: &mut Builds, app| {
        ui.horizontal(|ui| controls(app, ui, builds));
        if let Some(obstacle) = &builds.obstacle {
            explain(app, ui, obstacle);
        }
        match &builds.run {
            Some(run) => {
                ui.horizontal(|ui| progress(app, ui, run));
                output(app, ui, run, builds.shows_only_trouble);
            }
            None if builds.obstacle.is_none() => {
                ui.weak("Build compiles the map as it is now, and puts the .bsp beside it.");
            }
            None => {}
        }
    });
}

pub(super) fn status(app: &mut App, ui: &mut Ui) {
    let Some(run) = last_run(app).filter(|run| run.outcome.is_none()) else { return };
    let text = RichText::new(step_text(run)).color(app.theme().accent);
    if ui.add(Button::new(text).frame_when_inactive(false)).clicked() {
        app.dock.show(TITLE);
    }
}

fn step_text(run: &Run) -> String {
    let commands = run.plan.commands();
    let name = commands.get(run.step).map_or("", |command| &command.name);
    format!("{name} ({} of {})  {}%", run.step + 1, commands.len(), run.percent)
}

fn controls(app: &mut App, ui: &mut Ui, builds: &mut Builds) {
    if builds.run.as_ref().is_some_and(|run| run.outcome.is_none()) {
        if widgets::primary_button(ui, "Cancel").clicked() {
            app.run("cancel build");
        }
    } else {
        if widgets::primary_button(ui, "Build").accessible_name("Start the build").clicked() {
            app.run("build");
        }
        if ui.button("Build and run").clicked() {
            app.run("build and run");
        }
    }
    let (game, chosen) = (app.editor.game().clone(), chosen_preset(app));
    let menu = ComboBox::from_id_salt("preset").width(80.0);
    let shown = menu.selected_text(chosen.as_deref().unwrap_or("No preset")).show_ui(ui, |ui| {
        for preset in presets(&game.profile, &app.settings) {
            if ui.selectable_label(chosen.as_ref() == Some(&preset.name), &preset.name).clicked() {
                app.settings.game_mut(&game.profile.name).chosen_preset = Some(preset.name);
            }
        }
    });
    shown.response.accessible_name("Preset").on_hover_text("Preset");
    let menu = ComboBox::from_id_salt("extent").selected_text(builds.extent.label());
    let shown = menu.show_ui(ui, |ui| {
        for extent in [Extent::Whole, Extent::Region] {
            ui.selectable_value(&mut builds.extent, extent, extent.label())
                .on_hover_text(extent.help());
        }
    });
    shown.response.accessible_name("What to build");
    if widgets::icon_button(ui, ICON_TUNE, "Presets and programs").clicked() {
        app.run("build setup");
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let Some(run) = &builds.run else { return };
        if widgets::icon_button(ui, ICON_CONTENT_COPY, "Copy the output").clicked() {
            ui.ctx().copy_text(run.lines.iter().flat_map(|(line, _)| [&line.text, "\n"]).collect());
        }
        ui.checkbox(&mut builds.shows_only_trouble, "Warnings only");
    });
}

fn explain(app: &mut App, ui: &mut Ui, obstacle: &BuildError) {
    ui.horizontal_wrapped(|ui| {
        let text = widgets::sentence(&obstacle.to_string());
        let (words, link) = text.split_at(text.find("https://").unwrap_or(text.len()));
        ui.label(ICON_ERROR.rich_text().color(app.theme().error));
        ui.add(Label::new(words).selectable(true));
        if !link.is_empty() {
            ui.add(Label::new(RichText::new(link).color(app.theme().accent)).selectable(true));
        }
    });
    if let BuildError::ProgramNotFound { program, .. } = obstacle
        && ui.button(format!("Locate {program}…")).clicked()
    {
        setup::locate(app, program.clone());
    }
}

fn progress(app: &mut App, ui: &mut Ui, run: &Run) {
    let theme = app.theme();
    let Some((outcome, seconds)) = &run.outcome else {
        ui.label(step_text(run));
        let bar = ProgressBar::new(f32::from(run.percent) / 100.0).fill(theme.accent);
        return drop(ui.add(bar.desired_height(6.0)).accessible_name("Progress"));
    };
    let (icon, colour) = match outcome {
        Outcome::Built { .. } => (ICON_CHECK_CIRCLE, theme.good),
        Outcome::Cancelled => (ICON_BLOCK, theme.weak_text),
        Outcome::Leaked { .. } | Outcome::Failed { .. } => (ICON_ERROR, theme.error),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if run.has_built() {
            if ui.button("Run the game").clicked() {
                app.run("run game");
            }
            if !app.editor.findings.portals.is_empty() {
                if ui.button("Hide portals").clicked() {
                    app.run("unload compiled");
                }
            } else if ui.button("Show portals").clicked() {
                let loaded = load_compiled(app, &run.plan.work_file("prt"));
                app.editor.report(loaded);
            }
        } else if !app.editor.findings.trail().is_empty() && ui.button("Go to the leak").clicked() {
            app.run("leak hole");
        }
        ui.weak(format!("{seconds:.1} s"));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon.rich_text().color(colour));
            let text = RichText::new(widgets::sentence(&outcome.to_string())).color(colour);
            ui.add(Label::new(text).truncate());
        });
    });
}

fn output(app: &mut App, ui: &mut Ui, run: &Run, only_trouble: bool) {
    let theme = app.theme();
    let count = if only_trouble { run.trouble.len() } else { run.lines.len() };
    theme.card().fill(theme.sunken).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        let area =
            ScrollArea::both().auto_shrink(false).stick_to_bottom(true).min_scrolled_height(0.0);
        area.show_rows(ui, height, count, |ui, rows| {
            for row in rows {
                let (line, is_own) = &run.lines[if only_trouble { run.trouble[row] } else { row }];
                let text = RichText::new(&line.text).monospace().color(match line.kind {
                    _ if *is_own => theme.accent,
                    LineKind::Plain => theme.text,
                    LineKind::Warning => theme.warning,
                    LineKind::Leak | LineKind::Truncated | LineKind::Error => theme.error,
                });
                let Some(entity) = line.entity else {
                    ui.add(Label::new(text).extend());
                    continue;
                };
                let link = ui.add(Label::new(text.underline()).extend().sense(Sense::CLICK));
                let link = link.on_hover_cursor(egui::CursorIcon::PointingHand);
                if link.on_hover_text("Select it, and go there").clicked() {
                    let found = run.export.object(entity, line.brush);
                    match found.filter(|&id| app.editor.document().contains(id)) {
                        Some(id) => {
                            problems::select(&mut app.editor, [id]);
                            problems::go_to_object(&mut app.editor, id);
                        }
                        None => app.warn("that object is not in the map any more"),
                    }
                }
            }
        });
    });
}

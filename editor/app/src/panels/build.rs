//! The Build panel: what to run, how far it is, and what the compiler says.

use egui::{Align, Button, ComboBox, Label, Layout, ProgressBar, RichText, ScrollArea, Sense, Ui};
use egui_material_icons::icons::*;
use jamb_tools::action::ProblemAction;
use jamb_tools::features::export::Extent;
use jamb_workspace::build::{BuildError, LineKind, MAX_BOTS, Outcome, presets};

use crate::action::{BuildAction, WindowAction};
use crate::context::Context;
use crate::map::{BuildRun, chosen_bots, chosen_preset};
use crate::panel_id::PanelId;
use crate::widgets;

#[derive(Default)]
pub struct BuildPanel {
    shows_only_trouble: bool,
}

impl BuildPanel {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        let builds = &cx.map.builds;
        ui.horizontal(|ui| controls(cx, ui, &mut self.shows_only_trouble));
        if let Some(obstacle) = &builds.obstacle {
            explain(cx, ui, obstacle);
        }
        if let Some(run) = &builds.run {
            ui.horizontal(|ui| progress(cx, ui, run));
            output(cx, ui, run, self.shows_only_trouble);
        } else if builds.obstacle.is_none() {
            ui.weak("Build compiles the map as it is now, and puts the .bsp beside it.");
        }
    }
}

/// For the status bar, while a build runs.
pub fn status(cx: &Context, ui: &mut Ui) {
    let Some(run) = cx.map.builds.running() else { return };
    let text = RichText::new(step_text(run)).color(cx.theme.accent);
    if ui.add(Button::new(text).frame_when_inactive(false)).clicked() {
        cx.queue(WindowAction::ShowPanel(PanelId::Build));
    }
}

fn step_text(run: &BuildRun) -> String {
    let commands = run.plan.commands();
    let name = commands.get(run.step).map_or("", |command| &command.name);
    format!("{name} ({} of {})  {}%", run.step + 1, commands.len(), run.percent)
}

fn controls(cx: &Context, ui: &mut Ui, shows_only_trouble: &mut bool) {
    let builds = &cx.map.builds;
    if builds.is_running() {
        if widgets::primary_button(ui, "Cancel").clicked() {
            cx.queue(BuildAction::Cancel);
        }
    } else {
        if widgets::primary_button(ui, "Build").accessible_name("Start the build").clicked() {
            cx.queue(BuildAction::Start { preset: None, then_launches: false });
        }
        if ui.button("Build and run").clicked() {
            cx.queue(BuildAction::Start { preset: None, then_launches: true });
        }
    }
    let chosen = chosen_preset(cx.editor(), cx.settings);
    let menu = ComboBox::from_id_salt("preset").width(80.0);
    let shown = menu.selected_text(chosen.as_deref().unwrap_or("No preset")).show_ui(ui, |ui| {
        for preset in presets(&cx.map.game().profile, cx.settings) {
            if ui.selectable_label(chosen.as_ref() == Some(&preset.name), &preset.name).clicked() {
                cx.queue(BuildAction::ChoosePreset(preset.name));
            }
        }
    });
    shown.response.accessible_name("Preset").on_hover_text("Preset");
    let menu = ComboBox::from_id_salt("extent").selected_text(builds.extent.label());
    let shown = menu.show_ui(ui, |ui| {
        for extent in [Extent::Whole, Extent::Region] {
            let choice = ui.selectable_label(builds.extent == extent, extent.label());
            if choice.on_hover_text(extent.help()).clicked() {
                cx.queue(BuildAction::SetExtent(extent));
            }
        }
    });
    shown.response.accessible_name("What to build");
    if !cx.map.game().profile.build.bot_steps.is_empty() {
        bot_menu(cx, ui);
    }
    if widgets::icon_button(ui, ICON_TUNE, "Presets and programs").clicked() {
        cx.queue(BuildAction::SetUp);
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let Some(run) = &builds.run else { return };
        if widgets::icon_button(ui, ICON_CONTENT_COPY, "Copy the output").clicked() {
            ui.ctx().copy_text(run.lines.iter().flat_map(|(line, _)| [&line.text, "\n"]).collect());
        }
        ui.checkbox(shows_only_trouble, "Warnings only");
    });
}

fn bot_menu(cx: &Context, ui: &mut Ui) {
    let label = |count| match count {
        0 => "No bots".into(),
        1 => "1 bot".into(),
        _ => format!("{count} bots"),
    };
    let chosen = chosen_bots(cx.editor(), cx.settings);
    let menu = ComboBox::from_id_salt("bots").width(72.0).selected_text(label(chosen));
    let shown = menu.show_ui(ui, |ui| {
        for count in 0..=MAX_BOTS {
            if ui.selectable_label(count == chosen, label(count)).clicked() {
                cx.queue(BuildAction::SetBots(count));
            }
        }
    });
    let help = "They join when the game starts. With any, each build makes their .aas file.";
    shown.response.accessible_name("Bots").on_hover_text(help);
}

fn explain(cx: &Context, ui: &mut Ui, obstacle: &BuildError) {
    ui.horizontal_wrapped(|ui| {
        let text = widgets::sentence(&obstacle.to_string());
        let (words, link) = text.split_at(text.find("https://").unwrap_or(text.len()));
        ui.label(ICON_ERROR.rich_text().color(cx.theme.error));
        ui.add(Label::new(words).selectable(true));
        if !link.is_empty() {
            ui.add(Label::new(RichText::new(link).color(cx.theme.accent)).selectable(true));
        }
    });
    if let BuildError::ProgramNotFound { program, .. } = obstacle
        && ui.button(format!("Locate {program}…")).clicked()
    {
        cx.queue(BuildAction::LocateProgram(program.clone()));
    }
}

fn progress(cx: &Context, ui: &mut Ui, run: &BuildRun) {
    let theme = cx.theme;
    let Some((outcome, seconds)) = &run.outcome else {
        ui.label(step_text(run));
        let bar = ProgressBar::new(f32::from(run.percent) / 100.0).fill(theme.accent);
        ui.add(bar.desired_height(6.0)).accessible_name("Progress");
        return;
    };
    let (icon, colour) = match outcome {
        Outcome::Built { .. } => (ICON_CHECK_CIRCLE, theme.good),
        Outcome::Cancelled => (ICON_BLOCK, theme.weak_text),
        Outcome::Leaked { .. } | Outcome::Failed { .. } => (ICON_ERROR, theme.error),
    };
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if run.has_built() {
            if ui.button("Run the game").clicked() {
                cx.queue(BuildAction::Launch);
            }
            if ui.button("Pack…").accessible_name("Pack the map").clicked() {
                cx.queue(BuildAction::Pack(None));
            }
            if !cx.workbench().findings.portals.is_empty() {
                if ui.button("Hide portals").clicked() {
                    cx.queue(BuildAction::UnloadCompiled);
                }
            } else if ui.button("Show portals").clicked() {
                cx.queue(BuildAction::LoadCompiled(Some(run.plan.work_file("prt"))));
            }
        } else if !cx.workbench().findings.trail().is_empty()
            && ui.button("Go to the leak").clicked()
        {
            cx.queue(ProblemAction::GoToLeak);
        }
        ui.weak(format!("{seconds:.1} s"));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.label(icon.rich_text().color(colour));
            let text = RichText::new(widgets::sentence(&outcome.to_string())).color(colour);
            ui.add(Label::new(text).truncate());
        });
    });
}

fn output(cx: &Context, ui: &mut Ui, run: &BuildRun, only_trouble: bool) {
    let theme = cx.theme;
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
                    match found.filter(|&id| cx.document().contains(id)) {
                        Some(id) => cx.queue(ProblemAction::GoToObject(id)),
                        None => cx.warn("that object is not in the map any more"),
                    }
                }
            }
        });
    });
}

//! Editing a game's build presets, and saying where its programs are.

use std::collections::BTreeSet;

use egui::{Align, Grid, Layout, TextEdit, Ui};
use egui_material_icons::icons::*;
use jamb_tools::command::{quote, split_words};
use jamb_tools::{Editor, Outcome};
use jamb_workspace::Settings;
use jamb_workspace::build::{Preset, Step, launch_step, locate_program, presets};

use super::dialog::{Dialog, Flow};
use crate::action::{BuildAction, WindowAction};
use crate::context::Context;
use crate::map::chosen_preset;
use crate::widgets;

const PLACEHOLDERS: &str = "{map} and {bsp} are the files being compiled, and {name} is the map's name. \
    {common} is the game's usual options. Put quotes round an argument that has a space in it.";

/// A step as it is being typed.
#[derive(Clone, Default, PartialEq)]
struct Draft {
    /// Its name, its program and its arguments.
    fields: [String; 3],
    /// What has no field, and stays as it was.
    rest: Step,
}

impl Draft {
    fn program(&self) -> &str {
        self.fields[1].trim()
    }
}

fn draft(step: &Step) -> Draft {
    let arguments: Vec<_> = step.arguments.iter().map(|it| quote(it)).collect();
    let fields = [step.name.clone(), step.program.clone(), arguments.join(" ")];
    let environment = step.environment.clone();
    let rest = Step { environment, copies_map_to_game: step.copies_map_to_game, ..Step::default() };
    Draft { fields, rest }
}

fn step(draft: &Draft) -> Outcome<Step> {
    let [name, _, arguments] = &draft.fields;
    if draft.program().is_empty() {
        return Err(format!("the step \"{name}\" needs a program").into());
    }
    let arguments = split_words(arguments).map_err(|reason| format!("in \"{name}\", {reason}"))?;
    Ok(Step {
        name: name.trim().into(),
        program: draft.program().into(),
        arguments,
        ..draft.rest.clone()
    })
}

pub struct BuildSetup {
    presets: Vec<(String, Vec<Draft>)>,
    shown: usize,
    launch: Draft,
}

impl BuildSetup {
    pub fn new(editor: &Editor, settings: &Settings) -> Self {
        let profile = &editor.game().profile;
        let chosen = chosen_preset(editor, settings);
        let presets = presets(profile, settings);
        let shown = presets.iter().position(|it| Some(&it.name) == chosen.as_ref()).unwrap_or(0);
        let drafts = |preset: Preset| (preset.name, preset.steps.iter().map(draft).collect());
        let launch = launch_step(profile, settings);
        Self {
            presets: presets.into_iter().map(drafts).collect(),
            shown,
            launch: draft(&launch.unwrap_or(Step { name: "Game".into(), ..Step::default() })),
        }
    }

    /// The presets and the way to start the game, or what is wrong with them.
    fn finished(&self) -> Outcome<(Vec<Preset>, Option<Step>)> {
        let mut names = BTreeSet::new();
        let presets = self.presets.iter().map(|(name, steps)| {
            let name = name.trim().to_owned();
            if name.is_empty() || !names.insert(name.to_lowercase()) {
                return Err("each preset needs a name of its own".into());
            } else if steps.is_empty() {
                return Err(format!("the preset \"{name}\" needs a step").into());
            }
            Ok(Preset { name, steps: steps.iter().map(step).collect::<Outcome<_>>()? })
        });
        let launch = (!self.launch.program().is_empty()).then(|| step(&self.launch));
        Ok((presets.collect::<Outcome<_>>()?, launch.transpose()?))
    }

    /// Only what the user has changed is kept, so that the rest follows the profile's later
    /// versions. That is told from the fields: what is kept becomes the user's own and never asks
    /// for trust, and tidying a profile's stray blank must not count as a change.
    fn save(&self, cx: &mut Context, presets: Vec<Preset>, launch: Option<Step>) {
        let game = cx.map.game().clone();
        let setup = &game.profile.build;
        let is_profiles = |(name, drafts): &(String, Vec<Draft>)| {
            let mut namesakes = setup.presets.iter().filter(|preset| preset.name == *name);
            namesakes.any(|preset| Vec::from_iter(preset.steps.iter().map(draft)) == *drafts)
        };
        let own = cx.settings.game_mut(&game.profile.name);
        own.chosen_preset = presets.get(self.shown).map(|preset| preset.name.clone());
        let changed =
            presets.into_iter().zip(&self.presets).filter(|(_, typed)| !is_profiles(typed));
        own.build_presets = changed.map(|(preset, _)| preset).collect();
        own.launch = None;
        if launch_step(&game.profile, cx.settings).as_ref().map(draft).as_ref()
            != Some(&self.launch)
        {
            cx.settings.game_mut(&game.profile.name).launch = launch;
        }
        cx.queue(WindowAction::ApplySettings);
    }

    fn preset_row(&mut self, cx: &Context, ui: &mut Ui) {
        for (index, (name, _)) in self.presets.iter().enumerate() {
            ui.selectable_value(&mut self.shown, index, name);
        }
        if widgets::icon_button(ui, ICON_ADD, "New preset").clicked() {
            let steps = self.presets.get(self.shown).map(|it| it.1.clone()).unwrap_or_default();
            self.shown = self.presets.len();
            self.presets.push((format!("preset {}", self.shown + 1), steps));
        }
        let built_in = cx.map.game().profile.build.presets.get(self.shown);
        let Some((name, steps)) = self.presets.get_mut(self.shown) else { return };
        let is_deleted =
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| match built_in {
                Some(original) => {
                    let original: Vec<_> = original.steps.iter().map(draft).collect();
                    if ui.add_enabled(*steps != original, egui::Button::new("Reset")).clicked() {
                        *steps = original;
                    }
                    false
                }
                None => {
                    let delete = ui.button("Delete");
                    ui.add(TextEdit::singleline(name).desired_width(120.0))
                        .accessible_name("Preset name");
                    delete.clicked()
                }
            });
        if is_deleted.inner {
            self.presets.remove(self.shown);
            self.shown = self.shown.saturating_sub(1);
        }
    }
}

fn step_fields(ui: &mut Ui, draft: &mut Draft, owner: &str) {
    let widths = [70.0, 110.0, ui.available_width() - 250.0];
    for ((text, part), width) in
        draft.fields.iter_mut().zip(["Name", "Program", "Arguments"]).zip(widths)
    {
        let field = TextEdit::singleline(text).hint_text(part).desired_width(width);
        ui.add(field).accessible_name(format!("{part} of {owner}"));
    }
}

/// The parts of a step that have no field.
fn show_rest(ui: &mut Ui, draft: &Draft) {
    for (name, value) in &draft.rest.environment {
        ui.weak(format!("With {name}={value}"));
    }
    if draft.rest.copies_map_to_game {
        ui.weak("The map is copied into the game's folder first.");
    }
}

impl Dialog for BuildSetup {
    fn title(&self) -> String {
        "Presets and programs".into()
    }

    fn width(&self) -> f32 {
        820.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        widgets::section(ui, &format!("Presets for {}", cx.map.game().profile.title));
        ui.horizontal(|ui| self.preset_row(cx, ui));
        if let Some((_, steps)) = self.presets.get_mut(self.shown) {
            let mut number = 0;
            steps.retain_mut(|draft| {
                number += 1;
                let row = |ui: &mut Ui| {
                    step_fields(ui, draft, &format!("step {number}"));
                    widgets::icon_button(ui, ICON_CLOSE, &format!("Remove step {number}")).clicked()
                };
                let is_removed = ui.horizontal(row).inner;
                show_rest(ui, draft);
                !is_removed
            });
            if ui.button("Add a step").clicked() {
                steps.push(Draft::default());
            }
        }
        widgets::section(ui, "Starting the game");
        let engines: Vec<_> = cx.map.game().profile.build.launches().map(draft).collect();
        if engines.len() > 1 {
            ui.horizontal(|ui| {
                for engine in engines {
                    let name = engine.fields[0].clone();
                    ui.selectable_value(&mut self.launch, engine, name);
                }
            });
        }
        ui.horizontal(|ui| step_fields(ui, &mut self.launch, "the game"));
        show_rest(ui, &self.launch);
        ui.weak(PLACEHOLDERS);

        widgets::section(ui, "Programs");
        let steps = self.presets.iter().flat_map(|preset| &preset.1).chain([&self.launch]);
        list_programs(cx, ui, steps.map(|draft| draft.program().to_owned()));

        widgets::dialog_buttons(ui, |ui| {
            let finished = self.finished();
            let save = |ui: &mut Ui| widgets::primary_button(ui, "Save");
            let is_saved = ui.add_enabled_ui(finished.is_ok(), save).inner.clicked();
            let is_cancelled = ui.button("Cancel").clicked();
            match finished {
                Ok((presets, launch)) if is_saved => self.save(cx, presets, launch),
                Ok(_) => {}
                Err(reason) => {
                    ui.colored_label(cx.theme.error, widgets::sentence(&reason.0));
                }
            }
            Flow::close_if(is_saved || is_cancelled)
        })
    }
}

/// Each with where it was found, and a way to say where it is. That takes effect at once.
fn list_programs(cx: &mut Context, ui: &mut Ui, names: impl Iterator<Item = String>) {
    let mut listed = BTreeSet::from([String::new()]);
    let width = (ui.available_width() - 260.0).max(120.0);
    Grid::new("programs").num_columns(3).min_col_width(0.0).show(ui, |ui| {
        for name in names.filter(|name| listed.insert(name.clone())) {
            let found = locate_program(&name, cx.settings);
            let theme = cx.theme;
            let (icon, colour) = if found.is_some() {
                (ICON_CHECK_CIRCLE, theme.good)
            } else {
                (ICON_ERROR, theme.warning)
            };
            ui.horizontal(|ui| (ui.label(icon.rich_text().color(colour)), ui.label(&name)));
            let set = cx.settings.programs.get(&name).map(|path| path.display().to_string());
            let hint = found.map_or("Not found on PATH".into(), |path| path.display().to_string());
            let label = format!("Path of {name}");
            match widgets::text_field(ui, &label, &set.unwrap_or_default(), &hint, width) {
                Some(path) if path.trim().is_empty() => drop(cx.settings.programs.remove(&name)),
                Some(path) => drop(cx.settings.programs.insert(name.clone(), path.trim().into())),
                None => {}
            }
            if ui.button("Locate…").accessible_name(format!("Locate {name}")).clicked() {
                cx.queue(BuildAction::LocateProgram(name));
            }
            ui.end_row();
        }
    });
    let advice = &cx.map.game().profile.build.where_to_get;
    ui.add(egui::Label::new(egui::RichText::new(advice).weak()).selectable(true));
}

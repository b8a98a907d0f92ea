//! What these dialogs share: rows, choices, and the foot that says where the profile is saved.

use std::path::PathBuf;

use egui::{Align, ComboBox, DragValue, Label, Layout, Ui, vec2};
use jamb_assets::profile::PROJECT_PROFILE;
use jamb_workspace::project::ProfileChange;

use crate::action::{GameAction, PathRequest, Wanted, WindowAction};
use crate::context::Context;
use crate::dialogs::dialog::Flow;
use crate::map::OpenMap;
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

const NAME_WIDTH: f32 = 84.0;
const NUMBER_WIDTH: f32 = 60.0;

pub fn row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        let size = vec2(NAME_WIDTH, ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(name);
        });
        contents(ui);
    });
}

pub fn number(ui: &mut Ui, name: &str, field: DragValue) {
    ui.add_sized([NUMBER_WIDTH, ROW_HEIGHT], field).accessible_name(name);
}

pub fn choice<T: Copy + PartialEq>(ui: &mut Ui, name: &str, value: &mut T, all: &[(T, &str)]) {
    let chosen = all.iter().find(|(option, _)| option == value).map_or("", |&(_, words)| words);
    let list = ComboBox::from_id_salt(name).selected_text(chosen).show_ui(ui, |ui| {
        for &(option, words) in all {
            ui.selectable_value(value, option, words);
        }
    });
    list.response.accessible_name(name);
}

/// Where the answers go, and why they did not.
pub struct Destination {
    file: Option<PathBuf>,
    pub refusal: Option<String>,
}

impl Destination {
    pub fn of(map: &OpenMap) -> Self {
        Self { file: map.game().profile.project_profile_path(map.path()), refusal: None }
    }

    pub fn set_folder(&mut self, folder: PathBuf) {
        self.file = Some(std::path::absolute(&folder).unwrap_or(folder).join(PROJECT_PROFILE));
        self.refusal = None;
    }

    pub fn show(&self, cx: &Context, ui: &mut Ui) {
        ui.add_space(GAP);
        row(ui, "Saved in", |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Choose a folder…").clicked() {
                    let title = "Choose the project's folder";
                    cx.queue(PathRequest::new(title, Wanted::Folder, WindowAction::PathChosen));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let text = self.file.as_ref().map(|file| file.display().to_string());
                    ui.add(
                        Label::new(text.unwrap_or_else(|| "No project was found".into()))
                            .truncate(),
                    );
                });
            });
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(cx.theme.error, widgets::sentence(refusal));
        }
    }

    pub fn save(&mut self, change: ProfileChange) -> Flow {
        let Some(file) = self.file.clone() else {
            self.refusal = Some("choose your project's folder first".into());
            return Flow::Stay;
        };
        Flow::Submit(GameAction::ChangeProfile(file, change).into())
    }
}

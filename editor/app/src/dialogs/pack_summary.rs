//! What went into a pack, and what is missing from it.

use std::path::PathBuf;

use egui::{Label, RichText, ScrollArea, Ui};
use egui_material_icons::icons::*;
use jamb_workspace::build::pack::{Origin, PackReport};

use super::dialog::{Dialog, Flow};
use crate::context::Context;
use crate::widgets;

const LIST_HEIGHT: f32 = 380.0;

pub struct PackSummary {
    path: PathBuf,
    report: PackReport,
}

impl PackSummary {
    pub fn new(path: PathBuf, report: PackReport) -> Self {
        Self { path, report }
    }

    fn lists(&self, cx: &Context, ui: &mut Ui) {
        let report = &self.report;
        for note in &report.notes {
            ui.horizontal_top(|ui| {
                ui.label(ICON_WARNING.rich_text().color(cx.theme.warning));
                ui.add(Label::new(note).wrap());
            });
        }
        if !report.missing.is_empty() {
            widgets::section(ui, &format!("Missing ({})", report.missing.len()));
        }
        for missing in &report.missing {
            let path = RichText::new(&missing.path).color(cx.theme.error);
            row(ui, path, &format!("for {}", missing.needed_by));
        }
        widgets::section(ui, &format!("Packed ({})", report.files.len()));
        for file in report.files.values() {
            let size = format!("{} KiB", file.bytes.len().div_ceil(1024));
            let detail = match &file.origin {
                Origin::File(path) if !path.ends_with(&file.path) => {
                    format!("{size}, from {}", path.file_name().unwrap_or_default().display())
                }
                Origin::File(_) => size,
                origin => format!("{size}, {origin}"),
            };
            row(ui, RichText::new(&file.path), &detail);
        }
        if !report.relies_on.is_empty() {
            widgets::section(ui, "Left to the game's own data");
        }
        for path in &report.relies_on {
            row(ui, RichText::new(path.to_string_lossy()), "");
        }
    }
}

fn row(ui: &mut Ui, name: RichText, detail: &str) {
    ui.horizontal(|ui| {
        ui.add(Label::new(name).truncate());
        ui.add(Label::new(RichText::new(detail).weak()).truncate());
    });
}

impl Dialog for PackSummary {
    fn title(&self) -> String {
        if self.report.missing.is_empty() { "Packed" } else { "Packed, with files missing" }.into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        ui.add(Label::new(self.path.to_string_lossy()).selectable(true));
        ScrollArea::vertical().max_height(LIST_HEIGHT).auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            self.lists(cx, ui);
        });
        widgets::dialog_buttons(ui, |ui| {
            let is_done = widgets::primary_button(ui, "OK").clicked();
            if ui.button("Copy the list").clicked() {
                ui.ctx().copy_text(self.report.to_string());
            }
            Flow::close_if(is_done || widgets::take_key(ui.ctx(), egui::Key::Enter))
        })
    }
}

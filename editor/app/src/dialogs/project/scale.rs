//! The dialog that says how many units make a metre, and how large the walking body is.

use std::path::PathBuf;

use egui::{DragValue, Ui};
use jamb_assets::profile::Body;
use jamb_workspace::project::ProfileChange;

use super::form::{Destination, number, row};
use crate::context::Context;
use crate::dialogs::dialog::{Dialog, Flow};
use crate::map::OpenMap;
use crate::widgets;

pub struct BodyAndScale {
    units_per_metre: f64,
    body: Body,
    destination: Destination,
}

impl BodyAndScale {
    pub fn new(map: &OpenMap) -> Self {
        let profile = &map.game().profile;
        Self {
            units_per_metre: profile.units_per_metre,
            body: profile.body.clone().unwrap_or_default(),
            destination: Destination::of(map),
        }
    }
}

impl Dialog for BodyAndScale {
    fn title(&self) -> String {
        "Body and scale".into()
    }

    fn width(&self) -> f32 {
        480.0
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        row(ui, "A metre is", |ui| {
            let field = DragValue::new(&mut self.units_per_metre).range(1.0..=10_000.0);
            number(ui, "Units in a metre", field.max_decimals(2));
            ui.label("units");
            ui.weak("func_godot: 32, bevy_trenchbroom: 39.37");
        });
        widgets::section(ui, "Who walks");
        let Body { height, width, step, jump, speed, .. } = &mut self.body;
        for (name, metres, each) in [
            ("Height", height, ""),
            ("Width", width, ""),
            ("Highest step", step, ""),
            ("Jump", jump, ""),
            ("Speed", speed, " a second"),
        ] {
            row(ui, name, |ui| {
                let field = DragValue::new(metres).range(Body::RANGE).speed(0.01).max_decimals(2);
                number(ui, &format!("{name} in metres"), field);
                ui.label(format!("m{each}"));
                ui.weak(format!("{:.0} units", *metres * self.units_per_metre));
            });
        }
        self.destination.show(cx, ui);
        widgets::dialog_buttons(ui, |ui| {
            if !widgets::primary_button(ui, "Save").clicked() {
                return Flow::close_if(ui.button("Cancel").clicked());
            }
            let body = self.body.clone();
            self.destination
                .save(ProfileChange::Scale { units_per_metre: self.units_per_metre, body })
        })
    }

    fn refused(&mut self, reason: String) {
        self.destination.refusal = Some(reason);
    }

    fn path_chosen(&mut self, path: PathBuf) {
        self.destination.set_folder(path);
    }
}

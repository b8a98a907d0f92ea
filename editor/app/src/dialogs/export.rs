//! The Export dialog: which part of the map, and in which format.

use egui::{ComboBox, Ui};
use jamb_formats::map::Dialect;
use jamb_tools::features::export::Extent;

use super::dialog::{Dialog, Flow};
use crate::action::{ExportAction, ExportFormat, ExportOptions};
use crate::context::Context;
use crate::widgets;

impl Dialog for ExportOptions {
    fn title(&self) -> String {
        "Export".into()
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let has_selection = !cx.editor().selection().objects().is_empty();
        if !has_selection {
            self.extent = Extent::Whole;
        }
        for extent in Extent::ALL {
            ui.add_enabled_ui(has_selection || extent == Extent::Whole, |ui| {
                ui.radio_value(&mut self.extent, extent, extent.label());
            });
        }
        ui.weak(self.extent.help());

        widgets::section(ui, "Format");
        let own = cx.document().dialect();
        let name = |format| match format {
            ExportFormat::Own => format!("Map: {own}, as it is now"),
            ExportFormat::Map(dialect) => format!("Map: {dialect}"),
            ExportFormat::Obj => "OBJ with materials".into(),
            ExportFormat::Glb => "glTF (.glb) with moving doors".into(),
        };
        let others = Dialect::ALL.into_iter().filter(|&it| it != own).map(ExportFormat::Map);
        let formats = ComboBox::from_id_salt("format").width(ui.available_width()).height(400.0);
        let shown = formats.selected_text(name(self.format)).show_ui(ui, |ui| {
            for format in
                [ExportFormat::Own, ExportFormat::Glb, ExportFormat::Obj].into_iter().chain(others)
            {
                ui.selectable_value(&mut self.format, format, name(format));
            }
        });
        shown.response.accessible_name("Format");
        ui.weak(match self.format {
            ExportFormat::Own => "Omitted layers and editors' own keys are left out.",
            ExportFormat::Map(_) => {
                "The look is kept, and whatever the dialect cannot store is listed."
            }
            ExportFormat::Obj => {
                "Visible faces, curves and models, with a .mtl file and a folder of pictures."
            }
            ExportFormat::Glb => {
                "One file for Blender, Godot or Bevy, in metres: meshes, textures, lights, each \
                 entity's keys, and each mover's animations."
            }
        });

        widgets::dialog_buttons(ui, |ui| {
            let is_clicked = widgets::primary_button(ui, "Export…").clicked();
            if !is_clicked && !widgets::take_key(ui.ctx(), egui::Key::Enter) {
                return Flow::close_if(ui.button("Cancel").clicked());
            }
            Flow::Run(ExportAction::Map(*self).into())
        })
    }
}

//! The Export dialog: which part of the map, and in which format.

use std::path::{Path, PathBuf};

use egui::{ComboBox, Ui};
use jamb_document::export::Export;
use jamb_formats::map::Dialect;
use jamb_tools::Outcome;
use jamb_tools::exporting::Extent;
use jamb_workspace::{Naming, write_export};

use super::Feature;
use crate::shell::dialog::{self, Dialog, Flow};
use crate::shell::file_dialog::Wanted;
use crate::{App, Command, widgets};

pub(super) const FEATURE: Feature = Feature {
    commands: &[Command::new("export", "Export…", |app, _| {
        let choices = *app.state_mut::<Choices>();
        app.open_dialog(choices)
    })
    .help("Writes the map, the selection or a sealed region for a compiler, in any dialect, or as an OBJ.")
    .menu("File")],
    ..Feature::NONE
};

#[derive(Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Own,
    Map(Dialect),
    Obj,
}

/// Kept for the next time.
#[derive(Clone, Copy, Default)]
struct Choices {
    extent: Extent,
    format: Format,
}

impl Dialog for Choices {
    fn title(&self) -> String {
        "Export".into()
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let has_selection = !app.editor.selection().objects().is_empty();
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
        let own = app.editor.document().dialect();
        let name = |format| match format {
            Format::Own => format!("Map: {own}, as it is now"),
            Format::Map(dialect) => format!("Map: {dialect}"),
            Format::Obj => "OBJ with materials".into(),
        };
        let others = Dialect::ALL.into_iter().filter(|&it| it != own).map(Format::Map);
        let formats = ComboBox::from_id_salt("format").width(ui.available_width()).height(400.0);
        let shown = formats.selected_text(name(self.format)).show_ui(ui, |ui| {
            for format in [Format::Own, Format::Obj].into_iter().chain(others) {
                ui.selectable_value(&mut self.format, format, name(format));
            }
        });
        shown.response.accessible_name("Format");
        ui.weak(match self.format {
            Format::Own => "Omitted layers and editors' own keys are left out.",
            Format::Map(_) => "The look is kept, and whatever the dialect cannot store is listed.",
            Format::Obj => "Visible faces and curves, with a .mtl file and a folder of pictures.",
        });

        dialog::buttons(ui, |ui| {
            let is_clicked = widgets::primary_button(ui, "Export…").clicked();
            if !is_clicked && !widgets::take_key(ui.ctx(), egui::Key::Enter) {
                return Flow::close_if(ui.button("Cancel").clicked());
            }
            let choices = *self;
            *app.state_mut() = choices;
            let map_name = app.map.name();
            let stem = Path::new(&map_name).file_stem().unwrap_or_default().display();
            let ending = if choices.format == Format::Obj { ".obj" } else { "-export.map" };
            let wanted = Wanted::NewFile(format!("{stem}{ending}"));
            let outcome =
                app.choose_path("Export to", wanted, move |app, path| choices.start(app, path));
            app.editor.report(outcome);
            Flow::Close
        })
    }
}

impl Choices {
    fn start(self, app: &mut App, path: PathBuf) -> Outcome {
        let guard = app.output_guard();
        guard.check(&path, Naming::ByUser).map_err(|error| error.to_string())?;
        let (document, part) = self.extent.of(&app.editor)?;
        let dialect = if let Format::Map(dialect) = self.format { Some(dialect) } else { None };
        let (game, target) = (app.editor.game().clone(), path.clone());
        let write = move || {
            let export = Export::new(&document, &game, &part, dialect)?;
            let notes =
                write_export(&export, &game, &target, &guard).map_err(|error| error.to_string())?;
            Ok([export.notes, notes].concat())
        };
        app.wait_for("Exporting".into(), write, move |app, notes| {
            announce(app, &path, notes);
            Ok(())
        })
    }
}

fn announce(app: &mut App, path: &Path, notes: Outcome<Vec<String>>) {
    match notes {
        Ok(notes) if notes.is_empty() => app.say(format!("Exported {}", path.display())),
        Ok(notes) => {
            let notes = notes.iter().map(|note| format!("\n• {note}"));
            let text = format!("{} is written.\n{}", path.display(), String::from_iter(notes));
            app.dialogs.push(dialog::message("Exported, with losses", text));
        }
        Err(reason) => app.dialogs.push(dialog::message("Nothing was exported", reason.0)),
    }
}

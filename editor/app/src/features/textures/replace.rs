//! The dialog that replaces one material by another.

use egui::{Sense, TextEdit, Ui, Vec2};
use egui_material_icons::icons::ICON_TEXTURE;
use jamb_document::Selection;
use jamb_geometry::MaterialName;
use jamb_tools::features::materials::replace_material;

use super::library::{Filter, Library};
use super::pictures;
use crate::features::Feature;
use crate::shell::dialog::{self, Dialog, Flow};
use crate::theme::{GAP, ROW_HEIGHT};
use crate::{App, Command, widgets};

const SUGGESTIONS: usize = 6;
const FIELDS: [&str; 2] = ["Find", "Replace with"];

pub const FEATURE: Feature = Feature {
    commands: &[Command::new("replace material", "Find and replace material…", |app, _| {
        open(app, app.editor.material);
        Ok(())
    })
    .help("Changes one material to another, in the selection or the whole map.")
    .menu("Texture")
    .keys(&["Ctrl+H"])],
    ..Feature::NONE
};

struct Replace {
    /// The old name and the new.
    names: [String; 2],
    /// The field that the suggestions are for.
    field: usize,
    wants_focus: bool,
    is_in_selection: bool,
    refusal: Option<String>,
}

pub fn open(app: &mut App, old: MaterialName) {
    let new = Some(app.editor.material).filter(|&it| it != old).unwrap_or_default();
    app.dialogs.push(Box::new(Replace {
        names: [old, new].map(|it| it.to_string()),
        field: 1,
        wants_focus: true,
        is_in_selection: !app.editor.selection().objects().is_empty(),
        refusal: None,
    }));
}

impl Replace {
    fn name_row(&mut self, app: &mut App, ui: &mut Ui, index: usize) {
        ui.horizontal(|ui| {
            let (well, _) =
                ui.allocate_exact_size(Vec2::splat(2.0 * ROW_HEIGHT + GAP), Sense::hover());
            pictures::paint_thumbnail(app, ui, self.names[index].as_str().into(), well);
            ui.vertical(|ui| {
                ui.weak(FIELDS[index]);
                let field =
                    TextEdit::singleline(&mut self.names[index]).desired_width(f32::INFINITY);
                let field = ui.add(field).accessible_name(FIELDS[index]);
                if index == self.field && std::mem::take(&mut self.wants_focus) {
                    widgets::focus_and_select(&field, &self.names[index]);
                } else if field.gained_focus() {
                    self.field = index;
                }
            });
        });
    }

    fn suggestions(&mut self, app: &mut App, ui: &mut Ui) {
        let typed = &mut self.names[self.field];
        let filter =
            Filter { search: typed.clone(), only_used: self.field == 0, ..Filter::default() };
        let names = app.with_state(|library: &mut Library, app| {
            library.follow(&app.editor);
            library.list(&filter)
        });
        ui.vertical(|ui| {
            ui.set_height(SUGGESTIONS as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y));
            for name in names.iter().take(SUGGESTIONS) {
                if widgets::list_row(ui, ICON_TEXTURE, name, name.as_str() == typed).clicked() {
                    *typed = name.to_string();
                }
            }
        });
    }
}

impl Dialog for Replace {
    fn title(&self) -> String {
        "Replace material".into()
    }

    fn ui(&mut self, app: &mut App, ui: &mut Ui) -> Flow {
        let is_entered = widgets::take_key(ui.ctx(), egui::Key::Enter);
        (0..FIELDS.len()).for_each(|index| self.name_row(app, ui, index));
        self.suggestions(app, ui);
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_in_selection, false, "In the whole map");
            ui.add_enabled_ui(!app.editor.selection().is_empty(), |ui| {
                ui.radio_value(&mut self.is_in_selection, true, "In the selection");
            });
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(app.theme().error, widgets::sentence(refusal));
        }
        let (replaces, cancels) = dialog::buttons(ui, |ui| {
            (widgets::primary_button(ui, "Replace").clicked(), ui.button("Cancel").clicked())
        });
        if !replaces && !is_entered {
            return Flow::close_if(cancels);
        }
        let selection = app.editor.selection().clone();
        if !self.is_in_selection {
            app.editor.select(Selection::default());
        }
        let outcome = replace_material(&mut app.editor, self.names[0].trim(), self.names[1].trim());
        app.editor.select(selection);
        self.refusal = outcome.err().map(|refusal| refusal.0);
        Flow::close_if(self.refusal.is_none())
    }
}

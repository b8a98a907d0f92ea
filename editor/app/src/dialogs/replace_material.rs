//! The dialog that replaces one material by another.

use egui::{Sense, TextEdit, Ui, Vec2};
use egui_material_icons::icons::ICON_TEXTURE;
use jamb_geometry::MaterialName;
use jamb_tools::Editor;
use jamb_tools::action::MaterialAction;

use super::dialog::{Dialog, Flow};
use crate::context::Context;
use crate::map::{MaterialFilter, MaterialIndex};
use crate::theme::{GAP, ROW_HEIGHT};
use crate::widgets;

const SUGGESTIONS: usize = 6;
const FIELDS: [&str; 2] = ["Find", "Replace with"];

pub struct ReplaceMaterial {
    /// The old name and the new.
    names: [String; 2],
    /// The field that the suggestions are for.
    field: usize,
    wants_focus: bool,
    is_in_selection: bool,
    refusal: Option<String>,
    index: MaterialIndex,
}

impl ReplaceMaterial {
    pub fn new(editor: &Editor, old: MaterialName) -> Self {
        let new = if editor.material == old { MaterialName::default() } else { editor.material };
        let mut index = MaterialIndex::default();
        index.follow(editor);
        Self {
            names: [old, new].map(|name| name.to_string()),
            field: 1,
            wants_focus: true,
            is_in_selection: !editor.selection().objects().is_empty(),
            refusal: None,
            index,
        }
    }

    fn name_row(&mut self, cx: &Context, ui: &mut Ui, index: usize) {
        ui.horizontal(|ui| {
            let (well, _) =
                ui.allocate_exact_size(Vec2::splat(2.0 * ROW_HEIGHT + GAP), Sense::hover());
            cx.thumbnails.paint_material(
                ui,
                cx.map.game(),
                self.names[index].as_str().into(),
                well,
            );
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

    fn suggestions(&mut self, ui: &mut Ui) {
        let typed = &mut self.names[self.field];
        let filter = MaterialFilter {
            search: typed.clone(),
            only_used: self.field == 0,
            ..MaterialFilter::default()
        };
        let names = self.index.list(&filter);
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

impl Dialog for ReplaceMaterial {
    fn title(&self) -> String {
        "Replace material".into()
    }

    fn ui(&mut self, cx: &mut Context, ui: &mut Ui) -> Flow {
        let is_entered = widgets::take_key(ui.ctx(), egui::Key::Enter);
        for index in 0..FIELDS.len() {
            self.name_row(cx, ui, index);
        }
        self.suggestions(ui);
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_in_selection, false, "In the whole map");
            ui.add_enabled_ui(!cx.editor().selection().is_empty(), |ui| {
                ui.radio_value(&mut self.is_in_selection, true, "In the selection");
            });
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(cx.theme.error, widgets::sentence(refusal));
        }
        let (replaces, cancels) = widgets::dialog_buttons(ui, |ui| {
            (widgets::primary_button(ui, "Replace").clicked(), ui.button("Cancel").clicked())
        });
        if !replaces && !is_entered {
            return Flow::close_if(cancels);
        }
        let [old, new] = self.names.each_ref().map(|name| name.trim().to_owned());
        let ignores_selection = !self.is_in_selection;
        Flow::Submit(MaterialAction::Replace { old, new, ignores_selection }.into())
    }

    fn refused(&mut self, reason: String) {
        self.refusal = Some(reason);
    }
}

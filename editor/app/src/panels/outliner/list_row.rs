//! A row of the lists that show other editors' layers, above the outliner's own tree.

use egui::{
    Align, Color32, Id, Layout, Response, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use egui_material_icons::MaterialIcon;
use egui_material_icons::icons::*;

use super::row::{INDENT, name_field, switch};
use crate::theme::{RADIUS, ROW_HEIGHT, Theme};

/// The share of the panel that a list may take from the tree below.
const MOST_OF_PANEL: f32 = 0.5;

/// Draws the rows that are in view, each by its index.
pub fn list(ui: &mut Ui, name: &str, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let height = ui.available_height() * MOST_OF_PANEL;
    let area = egui::ScrollArea::vertical().id_salt(name).max_height(height);
    area.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
        visible.for_each(|index| row(ui, index));
    });
    ui.separator();
}

#[derive(Default)]
pub struct ListRow {
    pub name: String,
    pub depth: usize,
    /// `None` if nothing is under it.
    pub is_unfolded: Option<bool>,
    /// A heading has none.
    pub icon: Option<MaterialIcon>,
    /// For the icon, in place of the usual one.
    pub colour: Option<Color32>,
    /// Whether new things go into it.
    pub is_current: bool,
    pub holds_selection: bool,
    pub size: usize,
    pub button: Option<RowButton>,
}

pub enum RowButton {
    /// With its name.
    Add(String),
    Eye {
        is_hidden: bool,
    },
}

/// What was done to the controls in a row.
#[derive(Default)]
pub struct RowInput {
    pub is_fold_clicked: bool,
    pub is_button_clicked: bool,
    pub new_name: Option<String>,
}

impl ListRow {
    /// Takes its room, so that the caller can see what is dragged over it.
    pub fn allocate(&self, ui: &mut Ui, id: Id) -> Response {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        let is_lit = self.holds_selection;
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_lit, &self.name));
        response
    }

    /// `renaming` is given while this row's name is being typed. See [`name_field`].
    pub fn draw<T>(
        &self,
        ui: &mut Ui,
        response: &Response,
        takes_drop: bool,
        renaming: Option<&mut Option<(T, bool)>>,
    ) -> RowInput {
        let theme = Theme::of(ui.ctx());
        if self.holds_selection || takes_drop {
            ui.painter().rect_filled(response.rect, RADIUS, ui.visuals().selection.bg_fill);
        } else if response.contains_pointer() {
            ui.painter().rect_filled(response.rect, RADIUS, theme.raised);
        }
        let builder = UiBuilder::new().id_salt(response.id).max_rect(response.rect);
        let mut line = ui.new_child(builder.layout(Layout::right_to_left(Align::Center)));
        line.spacing_mut().item_spacing.x = 0.0;
        let is_button_clicked = self.show_button(&mut line, theme);
        let from_the_left = Layout::left_to_right(Align::Center);
        let input = line.with_layout(from_the_left, |ui| self.label(ui, theme, renaming)).inner;
        RowInput { is_button_clicked, ..input }
    }

    fn show_button(&self, ui: &mut Ui, theme: &Theme) -> bool {
        let name = &self.name;
        let (icon, colour, help) = match &self.button {
            None => return false,
            Some(RowButton::Add(help)) => (ICON_ADD, theme.weak_text, help.clone()),
            Some(RowButton::Eye { is_hidden: true }) => {
                (ICON_VISIBILITY_OFF, theme.accent, format!("Show {name}"))
            }
            Some(RowButton::Eye { .. }) => {
                (ICON_VISIBILITY, theme.weak_text, format!("Hide {name}"))
            }
        };
        switch(ui, icon, colour, &help).clicked()
    }

    fn label<T>(
        &self,
        ui: &mut Ui,
        theme: &Theme,
        renaming: Option<&mut Option<(T, bool)>>,
    ) -> RowInput {
        let name = &self.name;
        let mut input = RowInput::default();
        ui.shrink_clip_rect(ui.max_rect());
        ui.add_space(self.depth as f32 * INDENT);
        if let Some(is_unfolded) = self.is_unfolded {
            let (icon, verb) = match is_unfolded {
                true => (ICON_KEYBOARD_ARROW_DOWN, "Fold"),
                false => (ICON_CHEVRON_RIGHT, "Unfold"),
            };
            if switch(ui, icon, theme.weak_text, &format!("{verb} {name}")).clicked() {
                input.is_fold_clicked = true;
                ui.ctx().request_repaint();
            }
        } else {
            ui.add_space(ROW_HEIGHT);
        }
        ui.spacing_mut().item_spacing.x = 5.0;
        if matches!(self.button, Some(RowButton::Eye { is_hidden: true })) {
            ui.multiply_opacity(0.45);
        }
        if let Some(icon) = self.icon {
            let usual = if self.is_current { theme.accent } else { theme.weak_text };
            ui.label(icon.rich_text().color(self.colour.unwrap_or(usual)));
        }
        if let Some(renaming) = renaming {
            input.new_name = name_field(ui, renaming, name);
            return input;
        }
        let text =
            RichText::new(name).color(if self.is_current { theme.accent } else { theme.text });
        ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));
        ui.label(RichText::new(self.size.to_string()).small().weak());
        input
    }
}

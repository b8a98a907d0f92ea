//! The material browser's tree of folders.

use std::collections::BTreeSet;

use egui::{Align2, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use egui_material_icons::icons::{ICON_CHEVRON_RIGHT, ICON_KEYBOARD_ARROW_DOWN};

use crate::map::Folder;
use crate::theme::{RADIUS, Theme};

const ROW_HEIGHT: f32 = 18.0;
const INDENT: f32 = 8.0;
const ARROW_WIDTH: f32 = 14.0;

#[derive(Default)]
pub struct FolderTree {
    /// The paths of those that the mapper folded or unfolded, against how they start.
    toggled: BTreeSet<String>,
}

struct Row<'a> {
    /// Empty for the row of all materials.
    path: &'a str,
    count: Option<usize>,
    /// `None` if it holds no folder.
    is_unfolded: Option<bool>,
}

impl FolderTree {
    /// `chosen` is a path, or empty for all folders.
    pub fn show(&mut self, ui: &mut Ui, folders: &[Folder], chosen: &mut String) {
        let rows = self.rows(folders);
        ui.spacing_mut().item_spacing.y = 0.0;
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for row in &rows[visible] {
                self.row(ui, row, chosen);
            }
        });
    }

    fn rows<'a>(&self, folders: &'a [Folder]) -> Vec<Row<'a>> {
        let mut rows = vec![Row { path: "", count: None, is_unfolded: None }];
        for (index, Folder { path, count }) in folders.iter().enumerate() {
            let above = &rows[rows.len() - 1];
            if above.is_unfolded == Some(false) && path.starts_with(above.path) {
                continue;
            }
            let has_folders =
                folders.get(index + 1).is_some_and(|next| next.path.starts_with(path));
            // In id Tech 4 nearly everything is in this one.
            let starts_unfolded = path == "textures/";
            let is_unfolded = has_folders.then(|| starts_unfolded != self.toggled.contains(path));
            rows.push(Row { path, count: Some(*count), is_unfolded });
        }
        rows
    }

    fn row(&mut self, ui: &mut Ui, row: &Row<'_>, chosen: &mut String) {
        let theme = Theme::of(ui.ctx());
        let name = row.path.rsplit('/').nth(1).unwrap_or("All");
        let is_chosen = chosen == row.path;
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        let response = ui.interact(rect, ui.scope_id().with(row.path), Sense::click());
        let label = if row.path.is_empty() { "All folders" } else { row.path };
        response.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_chosen, label));
        if is_chosen {
            ui.painter().rect_filled(rect, RADIUS, ui.visuals().selection.bg_fill);
        } else if response.contains_pointer() {
            ui.painter().rect_filled(rect, RADIUS, theme.raised);
        }

        let depth = row.path.matches('/').count().saturating_sub(1);
        let corner = rect.min + vec2(depth as f32 * INDENT, 0.0);
        let arrow = Rect::from_min_size(corner, vec2(ARROW_WIDTH, ROW_HEIGHT));
        let mut folds = response.double_clicked();
        if let Some(is_unfolded) = row.is_unfolded {
            let (icon, verb) = match is_unfolded {
                true => (ICON_KEYBOARD_ARROW_DOWN, "Fold"),
                false => (ICON_CHEVRON_RIGHT, "Unfold"),
            };
            let icon = egui::WidgetText::from(icon.rich_text());
            let icon = icon.into_galley(ui, None, f32::INFINITY, TextStyle::Body);
            ui.painter().galley(arrow.center() - icon.size() / 2.0, icon, theme.weak_text);
            let button = ui.interact(arrow, response.id.with("fold"), Sense::click());
            button
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {label}")));
            folds |= button.clicked();
        }
        let count = row.count.map(|count| count.to_string()).unwrap_or_default();
        let font = TextStyle::Small.resolve(ui.style());
        let end = rect.right_center() - vec2(4.0, 0.0);
        let count = ui.painter().text(end, Align2::RIGHT_CENTER, count, font, theme.weak_text);
        let room = count.left() - arrow.right() - 2.0;
        let text = egui::WidgetText::from(name);
        let text = text.into_galley(ui, Some(egui::TextWrapMode::Truncate), room, TextStyle::Small);
        let is_cut = text.elided;
        ui.painter().galley(
            arrow.right_center() - vec2(0.0, text.size().y / 2.0),
            text,
            theme.text,
        );

        if folds && !self.toggled.remove(row.path) {
            self.toggled.insert(row.path.into());
        }
        if response.clicked() {
            row.path.clone_into(chosen);
        }
        if is_cut {
            response.on_hover_text(row.path);
        }
    }
}

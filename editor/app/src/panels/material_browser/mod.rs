//! The game's materials as thumbnails. A click puts one on the selection and on new brushes.

mod folders;
mod tile;

use egui::{Ui, UiBuilder};
use egui_material_icons::icons::{ICON_ACCOUNT_TREE, ICON_STAR};
use jamb_geometry::MaterialName;
use jamb_tools::action::MaterialAction;

use self::folders::FolderTree;
use self::tile::CAPTION_HEIGHT;
use crate::context::Context;
use crate::map::{MaterialFilter, MaterialIndex};
use crate::theme::GAP;
use crate::widgets;

const TILE_SIZES: egui::Rangef = egui::Rangef { min: 40.0, max: 192.0 };
const USUAL_TILE: f32 = 66.0;
/// The folder tree takes this share of the panel's width, within those widths.
const FOLDER_SHARE: f32 = 0.36;
const FOLDER_WIDTHS: egui::Rangef = egui::Rangef { min: 96.0, max: 220.0 };

pub struct MaterialBrowser {
    index: MaterialIndex,
    filter: MaterialFilter,
    tree: FolderTree,
    shows_folders: bool,
    tile_size: f32,
    /// The current material as last drawn, so that one picked up elsewhere is scrolled to.
    current: MaterialName,
}

impl Default for MaterialBrowser {
    fn default() -> Self {
        Self {
            index: MaterialIndex::default(),
            filter: MaterialFilter::default(),
            tree: FolderTree::default(),
            shows_folders: true,
            tile_size: USUAL_TILE,
            current: MaterialName::default(),
        }
    }
}

impl MaterialBrowser {
    pub fn show(&mut self, cx: &Context, ui: &mut Ui) {
        if !cx.map.is_on_screen {
            return;
        }
        self.index.follow(cx.editor());
        let before = self.filter.clone();
        self.filter_row(cx, ui);
        if self.shows_folders {
            let width = FOLDER_WIDTHS.clamp(ui.available_width() * FOLDER_SHARE);
            let (side, rest) = ui
                .max_rect()
                .with_min_y(ui.cursor().top())
                .split_left_right_at_x(ui.max_rect().left() + width);
            let folders = self.index.folders(&self.filter);
            let tree_ui = &mut ui.new_child(UiBuilder::new().id_salt("folders").max_rect(side));
            self.tree.show(tree_ui, &folders, &mut self.filter.folder);
            let rest = rest.with_min_x(rest.left() + GAP / 2.0);
            ui.scope_builder(UiBuilder::new().max_rect(rest), |ui| self.tiles(cx, ui, &before));
        } else {
            self.tiles(cx, ui, &before);
        }
    }

    fn filter_row(&mut self, cx: &Context, ui: &mut Ui) {
        let MaterialFilter { search, folder, only_used, among } = &mut self.filter;
        let mut only_favourites = among.is_some();
        widgets::bar_with_search(ui, search, "Search materials", |ui| {
            let in_use = ui.add(egui::Button::new("In use").selected(*only_used));
            *only_used ^=
                in_use.on_hover_text("Lists only the materials that this map has.").clicked();
            let mut switch = |icon, name: &str, is_on: &mut bool| {
                let button = widgets::square_button(ui, icon, 15.0, *is_on);
                *is_on ^= button.accessible_name(name).on_hover_text(name).clicked();
            };
            switch(ICON_STAR, "Favourites", &mut only_favourites);
            switch(ICON_ACCOUNT_TREE, "Folders", &mut self.shows_folders);
        });
        *among = only_favourites.then(|| tile::favourites(cx).to_vec());
        // A folder that cannot be seen must not narrow the list.
        if !self.shows_folders {
            folder.clear();
        }
    }

    /// `before` is the filter as the last frame left it.
    fn tiles(&mut self, cx: &Context, ui: &mut Ui, before: &MaterialFilter) {
        let is_new_list = self.filter != *before;
        let names = self.index.list(&self.filter);
        if names.is_empty() {
            ui.add_space(GAP);
            let has_no_favourites = self.filter.among.as_ref().is_some_and(Vec::is_empty);
            ui.weak(match has_no_favourites {
                true => "No favourites yet. Point at a material, and click its star.",
                false => "No material matches.",
            });
            if self.filter != MaterialFilter::default() && ui.button("Show all materials").clicked()
            {
                self.filter = MaterialFilter::default();
            }
            return;
        }
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            self.tile_size = TILE_SIZES.clamp(self.tile_size * ui.input(|it| it.zoom_delta()));
        }
        let gap = ui.spacing().item_spacing;
        let columns = ((ui.available_width() + gap.x) / (self.tile_size + gap.x)).round().max(1.0);
        let side = ((ui.available_width() + gap.x) / columns - gap.x).floor().max(1.0);
        let columns = columns as usize;
        let pitch = side + CAPTION_HEIGHT + gap.y;

        let current = cx.editor().material;
        let is_picked_up = std::mem::replace(&mut self.current, current) != current;
        let place_of_current = || names.iter().position(|it| it.eq_ignore_ascii_case(&current));
        let mut area = egui::ScrollArea::vertical().auto_shrink(false);
        if let Some(index) =
            is_picked_up.then(place_of_current).flatten().or(is_new_list.then_some(0))
        {
            area = area.vertical_scroll_offset((index / columns) as f32 * pitch);
        }
        area.show_rows(ui, side + CAPTION_HEIGHT, names.len().div_ceil(columns), |ui, rows| {
            for row in names.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for &name in row {
                        if tile::show(cx, ui, name, self.index.uses(&name), side).clicked() {
                            cx.queue(MaterialAction::Use(name));
                            self.current = name;
                        }
                    }
                });
            }
        });
    }
}

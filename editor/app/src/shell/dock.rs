//! The docked panels around the views. Closing a panel only hides it, so it keeps its place.

use egui::{Color32, Rect, Stroke, Ui, UiBuilder, Visuals};
use egui_tiles::{
    Behavior, Linear, LinearDir, SimplificationOptions, TabState, Tabs, Tile, TileId, Tiles, Tree,
    UiResponse,
};

use crate::context::Context;
use crate::panel_id::{PANELS, Panel, PanelId, Place};
use crate::panels::PanelStates;
use crate::theme::GAP;

/// The pane that holds the views. Every other is named by its panel's title.
const VIEWS: &str = "Views";

pub struct Dock {
    tree: Tree<String>,
}

impl Default for Dock {
    fn default() -> Self {
        let mut tiles = Tiles::default();
        let [left, right, lower_right, bottom, beside] =
            [Place::Left, Place::Right, Place::LowerRight, Place::Bottom, Place::Beside].map(
                |place| {
                    let here = PANELS.iter().filter(|panel| panel.place == place);
                    let panes = here.map(|panel| insert(&mut tiles, panel)).collect();
                    tiles.insert_tab_tile(panes)
                },
            );
        let views = tiles.insert_pane(VIEWS.to_owned());
        let mut split = |direction, parts: &[(TileId, f32)]| {
            let mut linear = Linear::new(direction, parts.iter().map(|part| part.0).collect());
            for &(tile, share) in parts {
                linear.shares.set_share(tile, share);
            }
            tiles.insert_container(linear)
        };
        let views = split(LinearDir::Horizontal, &[(views, 0.52), (beside, 0.48)]);
        let middle = split(LinearDir::Vertical, &[(views, 0.7), (bottom, 0.3)]);
        let side = split(LinearDir::Vertical, &[(right, 0.66), (lower_right, 0.34)]);
        let root = split(LinearDir::Horizontal, &[(left, 0.2), (middle, 0.73), (side, 0.27)]);
        Self { tree: Tree::new(egui::Id::unique("dock"), root, tiles) }
    }
}

fn insert(tiles: &mut Tiles<String>, panel: &Panel) -> TileId {
    let pane = tiles.insert_pane(panel.title.to_owned());
    tiles.set_visible(pane, panel.is_open_at_first);
    pane
}

impl Dock {
    /// A saved layout, with any panel that it lacks put beside those of the same place.
    pub fn restore(text: Option<&str>) -> Self {
        let restored = || {
            let tree: Tree<String> = serde_json::from_str(text?).ok()?;
            let mut dock = Self { tree };
            dock.tree.root.and(dock.find(VIEWS))?;
            for panel in PANELS {
                if dock.find(panel.title).is_none() {
                    let mut kin = PANELS.iter().filter(|other| other.place == panel.place);
                    let neighbour = kin.find_map(|other| dock.find(other.title))?;
                    let tiles = &mut dock.tree.tiles;
                    let parent = tiles.parent_of(neighbour)?;
                    let pane = insert(tiles, panel);
                    let Some(Tile::Container(tabs)) = tiles.get_mut(parent) else { return None };
                    tabs.add_child(pane);
                }
            }
            Some(dock)
        };
        restored().unwrap_or_default()
    }

    pub fn to_text(&self) -> Option<String> {
        serde_json::to_string(&self.tree).ok()
    }

    fn find(&self, title: &str) -> Option<TileId> {
        let is_it = |tile: &Tile<String>| matches!(tile, Tile::Pane(name) if name == title);
        self.tree.tiles.iter().find(|(_, tile)| is_it(tile)).map(|(&id, _)| id)
    }

    /// Those that are open, with their tab in front.
    pub fn shown_panels(&self) -> Vec<PanelId> {
        let active = self.tree.active_tiles().into_iter().filter(|&id| self.tree.is_visible(id));
        active.filter_map(|id| PanelId::titled(self.tree.tiles.get_pane(&id)?)).collect()
    }

    /// Opens a panel and brings its tab to the front.
    pub fn show(&mut self, panel: PanelId) {
        if let Some(pane) = self.find(panel.title()) {
            self.tree.set_visible(pane, true);
            self.tree.make_active(|tile, _| tile == pane);
        }
    }

    pub fn hide(&mut self, panel: PanelId) {
        if let Some(pane) = self.find(panel.title()) {
            self.tree.set_visible(pane, false);
        }
    }

    pub fn toggle(&mut self, panel: PanelId) {
        if self.shown_panels().contains(&panel) { self.hide(panel) } else { self.show(panel) }
    }

    /// Returns the room that is left for the views.
    pub fn show_panels(
        &mut self,
        cx: &mut Context,
        ui: &mut Ui,
        states: &mut PanelStates,
    ) -> Option<Rect> {
        let mut panes = Panes {
            cx,
            states,
            views: self.find(VIEWS),
            views_rect: None,
            in_front: self.tree.active_tiles(),
            closed: None,
        };
        self.tree.ui(&mut panes, ui);
        if let Some(tile) = panes.closed {
            self.tree.set_visible(tile, false);
            ui.ctx().request_repaint();
        }
        // The views are drawn later, and would cover the mark of where a dragged tab will land.
        if self.tree.dragged_id(ui.ctx()).is_some() {
            ui.set_opacity(0.35);
        }
        panes.views_rect
    }
}

struct Panes<'a, 'b> {
    cx: &'a mut Context<'b>,
    states: &'a mut PanelStates,
    views: Option<TileId>,
    views_rect: Option<Rect>,
    /// Noted beforehand, since a container is out of the tree while it is drawn.
    in_front: Vec<TileId>,
    closed: Option<TileId>,
}

impl Behavior<String> for Panes<'_, '_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, title: &mut String) -> UiResponse {
        let rect = ui.max_rect();
        match PanelId::titled(title) {
            Some(panel) => {
                let inner = UiBuilder::new().id_salt((panel.title(), self.cx.map.id));
                self.states.show(
                    panel,
                    self.cx,
                    &mut ui.new_child(inner.max_rect(rect.shrink(GAP))),
                );
            }
            None => self.views_rect = Some(rect),
        }
        UiResponse::None
    }

    fn retain_pane(&mut self, title: &String) -> bool {
        title == VIEWS || PanelId::titled(title).is_some()
    }

    fn tab_title_for_pane(&mut self, title: &String) -> egui::WidgetText {
        title.clone().into()
    }

    fn is_tab_bar_visible(&self, _: TileId, tabs: &Tabs) -> bool {
        tabs.children != self.views.as_slice()
    }

    /// Only the one in front, which keeps a row of tabs short.
    fn is_tab_closable(&self, tiles: &Tiles<String>, tile: TileId) -> bool {
        Some(tile) != self.views && tiles.get_pane(&tile).is_some() && self.in_front.contains(&tile)
    }

    /// It is hidden later, since this frame's layout is already made.
    fn on_tab_close(&mut self, _: &mut Tiles<String>, tile: TileId) -> bool {
        self.closed = Some(tile);
        false
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions { all_panes_must_have_tabs: true, ..Default::default() }
    }

    fn cycle_tabs_with_keyboard(&self) -> bool {
        false
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn tab_bar_height(&self, _: &egui::Style) -> f32 {
        28.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        self.cx.theme.window
    }

    fn tab_bar_hline_stroke(&self, _: &Visuals) -> Stroke {
        Stroke::NONE
    }

    fn tab_outline_stroke(
        &self,
        _: &Visuals,
        _: &Tiles<String>,
        _: TileId,
        _: &TabState,
    ) -> Stroke {
        Stroke::NONE
    }

    fn tab_text_color(&self, _: &Visuals, _: &Tiles<String>, _: TileId, tab: &TabState) -> Color32 {
        let theme = self.cx.theme;
        if tab.active { theme.strong_text } else { theme.weak_text }
    }
}

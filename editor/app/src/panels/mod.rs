//! The docked panels. Each has its own state, reads the map through a [`Context`], and queues actions.

pub mod build;
mod entity_browser;
mod face;
mod history;
mod inspector;
mod material_browser;
pub mod messages;
pub mod outliner;
mod prefab_browser;
mod problems;
mod scripts;
mod timeline;
mod uv;
mod wads;

use egui::Ui;

use crate::context::Context;
use crate::panel_id::PanelId;

/// What the panels keep between frames, for one map.
#[derive(Default)]
pub struct PanelStates {
    pub inspector: inspector::Inspector,
    pub outliner: outliner::Outliner,
    pub prefabs: prefab_browser::PrefabBrowser,
    pub problems: problems::ProblemsPanel,
    pub script: scripts::ScriptPanel,
    build: build::BuildPanel,
    entities: entity_browser::EntityBrowser,
    face: face::FacePanel,
    history: history::HistoryPanel,
    materials: material_browser::MaterialBrowser,
    timeline: timeline::TimelinePanel,
    uv: uv::UvPanel,
    wads: wads::WadPanel,
}

impl PanelStates {
    pub fn show(&mut self, panel: PanelId, cx: &mut Context, ui: &mut Ui) {
        match panel {
            PanelId::Entity => self.inspector.show(cx, ui),
            PanelId::EntityBrowser => self.entities.show(cx, ui),
            PanelId::Prefabs => self.prefabs.show(cx, ui),
            PanelId::Outliner => self.outliner.show(cx, ui),
            PanelId::Face => self.face.show(cx, ui, &mut self.uv),
            PanelId::Materials => self.materials.show(cx, ui),
            PanelId::Wads => self.wads.show(cx, ui),
            PanelId::Uv => self.uv.show(cx, ui, ui.available_size()),
            PanelId::Problems => self.problems.show(cx, ui),
            PanelId::Build => self.build.show(cx, ui),
            PanelId::Timeline => self.timeline.show(cx, ui),
            PanelId::History => self.history.show(cx, ui),
            PanelId::Messages => messages::show(cx, ui),
            PanelId::Script => self.script.show(cx, ui),
            PanelId::ScriptConsole => scripts::show_console(cx, ui),
        }
    }
}

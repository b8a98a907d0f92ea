//! The panels that there are, and where each docks at first.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelId {
    Entity,
    EntityBrowser,
    Prefabs,
    Outliner,
    Face,
    Materials,
    Wads,
    Uv,
    Problems,
    Build,
    Timeline,
    History,
    Messages,
    Script,
    ScriptConsole,
}

/// Where a panel docks until it is dragged elsewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Left,
    Right,
    LowerRight,
    Bottom,
    /// Sharing the views' width, for something wide.
    Beside,
}

pub struct Panel {
    pub id: PanelId,
    /// On its tab, and its name in saved layouts.
    pub title: &'static str,
    pub place: Place,
    pub is_open_at_first: bool,
}

/// In the order of their tabs.
pub const PANELS: &[Panel] = &[
    Panel::open(PanelId::Entity, "Entity", Place::Right),
    Panel::closed(PanelId::EntityBrowser, "Entity browser", Place::LowerRight),
    Panel::closed(PanelId::Prefabs, "Prefabs", Place::LowerRight),
    Panel::closed(PanelId::Outliner, "Outliner", Place::Left),
    Panel::open(PanelId::Face, "Face", Place::Right),
    Panel::open(PanelId::Materials, "Materials", Place::LowerRight),
    Panel::closed(PanelId::Wads, "WADs", Place::LowerRight),
    Panel::closed(PanelId::Uv, "UV editor", Place::Left),
    Panel::closed(PanelId::Problems, "Problems", Place::Bottom),
    Panel::closed(PanelId::Build, "Build", Place::Bottom),
    Panel::closed(PanelId::Timeline, "Timeline", Place::Bottom),
    Panel::closed(PanelId::History, "History", Place::LowerRight),
    Panel::closed(PanelId::Messages, "Messages", Place::Bottom),
    Panel::closed(PanelId::Script, "Script", Place::Beside),
    Panel::closed(PanelId::ScriptConsole, "Script console", Place::Bottom),
];

impl Panel {
    const fn open(id: PanelId, title: &'static str, place: Place) -> Self {
        Self { id, title, place, is_open_at_first: true }
    }

    const fn closed(id: PanelId, title: &'static str, place: Place) -> Self {
        Self { id, title, place, is_open_at_first: false }
    }
}

impl PanelId {
    pub fn titled(title: &str) -> Option<Self> {
        PANELS.iter().find(|panel| panel.title == title).map(|panel| panel.id)
    }

    pub const fn title(self) -> &'static str {
        let mut index = 0;
        while PANELS[index].id as usize != self as usize {
            index += 1;
        }
        PANELS[index].title
    }
}

//! What the window adds to the editor: one file for each feature, and one line in [`FEATURES`].
//!
//! A feature keeps its own state in a type of its own, through [`App::state_mut`].

mod build;
mod clipboard;
mod damage;
mod doors;
mod entity_menu;
mod export;
mod far_clip;
mod files;
pub(crate) mod first_frame;
mod game_data;
mod game_setup;
mod history;
pub mod messages;
mod outliner;
pub(crate) mod palette;
mod places;
pub(crate) mod play;
mod preferences;
pub mod problems;
pub(crate) mod recovery;
mod reloading;
pub(crate) mod scripts;
pub(crate) mod shelf;
mod shortcuts;
mod textures;
mod timeline;
mod tool_options;
mod view_modes;
pub(crate) mod welcome;
mod window;

use egui::{Rect, Ui};
use jamb_scene::ViewParams;
use jamb_tools::command::CommandTable;
use jamb_view::overlay::Overlay;

use crate::{App, Command};

/// Menus, tabs and the status bar follow this order.
#[rustfmt::skip]
pub(crate) const FEATURES: &[Feature] = &[
    files::FEATURE,
    export::FEATURE,
    recovery::FEATURE,
    game_setup::FEATURE,
    game_data::FEATURE,
    reloading::FEATURE,
    damage::FEATURE,
    palette::FEATURE,
    clipboard::FEATURE,
    crate::views::layout::FEATURE,
    view_modes::FEATURE,
    places::FEATURE,
    tool_options::FEATURE,
    crate::inspector::FEATURE,
    entity_menu::FEATURE,
    doors::FEATURE,
    shelf::FEATURE,
    shelf::entities::FEATURE,
    shelf::prefabs::FEATURE,
    outliner::FEATURE,
    textures::face::FEATURE,
    textures::browser::FEATURE,
    textures::uv::FEATURE,
    textures::replace::FEATURE,
    textures::patch_strip::FEATURE,
    problems::FEATURE,
    build::FEATURE,
    play::FEATURE,
    timeline::FEATURE,
    history::FEATURE,
    messages::FEATURE,
    preferences::FEATURE,
    scripts::FEATURE,
    reloading::PROGRESS,
    window::FEATURE,
    files::QUITTING,
    shortcuts::FEATURE,
    welcome::FEATURE,
    far_clip::FEATURE,
    first_frame::FEATURE,
];

pub(crate) type Draw = fn(&mut App, &mut Ui);

/// Name what you need, and end with `..Feature::NONE`.
pub(crate) struct Feature {
    pub commands: &'static [Command],
    pub panels: &'static [Panel],
    /// By command name: a submenu that menus show in place of that command.
    pub submenus: &'static [(&'static str, Draw)],
    /// By tool name: controls for the strip above the views.
    pub tool_options: &'static [(&'static str, Draw)],
    /// Items for the right end of the status bar, laid out from right to left.
    pub status: Draw,
    /// Once, before the first map is in the window.
    pub started: fn(&mut App),
    /// The editor now holds another map.
    pub map_opened: fn(&mut App),
    pub map_saved: fn(&mut App),
    /// Every frame, before anything is drawn.
    pub update: fn(&mut App),
    /// Every frame, after all of its input has taken effect.
    pub frame_done: fn(&mut App),
    /// The window is closing for good, and any unsaved work was given up.
    pub closing: fn(&mut App),
    /// Adds to what all the views draw in the world.
    pub overlay: fn(&App, &mut Overlay),
    /// Changes what the view of this index is about to draw.
    pub adjust_shot: fn(&App, usize, &mut ViewParams<'_>),
    /// Draws on top of the view of this index.
    pub over_view: fn(&mut App, &mut Ui, usize, Rect),
}

impl Feature {
    pub const NONE: Self = Self {
        commands: &[],
        panels: &[],
        submenus: &[],
        tool_options: &[],
        status: |_, _| {},
        started: |_| {},
        map_opened: |_| {},
        map_saved: |_| {},
        update: |_| {},
        frame_done: |_| {},
        closing: |_| {},
        overlay: |_, _| {},
        adjust_shot: |_, _, _| {},
        over_view: |_, _, _, _| {},
    };
}

pub(crate) struct Panel {
    /// On its tab, and its name in saved layouts.
    pub title: &'static str,
    pub place: Place,
    pub is_open_at_first: bool,
    pub ui: Draw,
}

/// Where a panel docks until it is dragged elsewhere.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Left,
    Right,
    LowerRight,
    Bottom,
    /// Sharing the views' width, for something wide.
    Beside,
}

/// The command that shows or closes a panel: `panel_command!("panel messages", TITLE)`.
macro_rules! panel_command {
    ($name:literal, $title:expr) => {
        crate::Command::new($name, $title, |app, _| app.dock.toggle($title))
            .help("Shows or closes this panel.")
            .menu("Window")
            .checked_when(|app| app.dock.is_showing($title))
    };
}
pub(crate) use panel_command;

pub fn command_table() -> CommandTable<App> {
    CommandTable::new(&Vec::from_iter(FEATURES.iter().map(|feature| feature.commands)))
}

//! One open map with all that works on it, and what it shows over the views.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_sim::Level;
use jamb_view::moment::Viewpoint;
use jamb_view::overlay::Overlay;

use super::tools::{AnyGesture, Tools};
use crate::core::{Editor, SharedPreferences};
use crate::features::camera::marker::MarkerGrip;
use crate::features::camera::marks::{draw_barrier, draw_camera_marks};
use crate::features::camera::navigate::CameraDrag;
use crate::features::door::guides::DoorGuides;
use crate::features::mover::guides::MoverGuides;
use crate::features::organise::groups;
use crate::features::play::walk;
use crate::features::problems::Findings;
use crate::input::{MouseAction, Pointer, Router};
use crate::preview::{Preview, Run, draw_pulses, draw_run};
use crate::tool::{Hint, ToolKind};

pub struct Workbench {
    pub editor: Editor,
    pub tools: Tools,
    pub preview: Preview,
    pub doors: DoorGuides,
    pub movers: MoverGuides,
    pub findings: Findings,
    pub(super) router: Router,
    pub(super) drag: Option<Drag>,

    pub(super) is_mouse_looking: bool,
    pub(super) wants_context_menu: bool,
}

pub(super) enum Drag {
    Camera(CameraDrag),
    Gesture(AnyGesture),
}

impl Workbench {
    pub fn new(document: Document, game: Arc<Game>, preferences: SharedPreferences) -> Self {
        let mut editor = Editor::new(document, game, preferences);
        editor.follow_filters();
        Self {
            editor,
            tools: Tools::default(),
            preview: Preview::default(),
            doors: DoorGuides::default(),
            findings: Findings::default(),
            movers: MoverGuides::default(),
            router: Router::default(),
            drag: None,
            is_mouse_looking: false,
            wants_context_menu: false,
        }
    }

    /// Call it once a frame: the preview takes in edits and the selection, and lets time pass.
    pub fn advance_preview(&mut self, seconds: f64) {
        self.editor.follow_filters();
        self.preview.advance(&self.editor, seconds);
        self.movers.follow(&mut self.editor, &mut self.preview);
        self.follow_preview();
    }

    pub(super) fn follow_preview(&mut self) {
        self.editor.moment = self.preview.moment().unwrap_or_default();
    }

    /// The map as the game would spawn it.
    pub fn level(&mut self) -> Arc<Level> {
        self.preview.level(&self.editor)
    }

    /// The current run, up to date even when it is not showing.
    pub fn run(&mut self) -> Option<&mut Run> {
        self.preview.updated_run(&self.editor)
    }

    /// Does nothing unless the map, the selection or the game has changed.
    pub fn update_guides(&mut self) {
        self.doors.follow(&mut self.editor);
        self.movers.follow(&mut self.editor, &mut self.preview);
        if self.tools.active() == ToolKind::Route {
            self.tools.route.follow(&self.editor, self.preview.level(&self.editor));
        }
    }

    /// What the guides, the tool and any drag want drawn.
    pub fn overlay(&self) -> Overlay {
        let mut overlay = Overlay::default();
        self.movers.draw(&self.editor, &mut overlay);
        if self.tools.active() == ToolKind::Select {
            self.movers.draw_handles(&mut overlay);
        }
        if let Some(timeline) = self.preview.timeline() {
            draw_run(timeline, &mut overlay);
        }
        groups::draw(&self.editor, &mut overlay);
        self.doors.draw(&mut overlay);
        self.findings.draw(&self.editor, &mut overlay);
        self.tools.get().draw(&self.editor, &mut overlay);
        if let Some(Drag::Gesture(gesture)) = &self.drag {
            gesture.draw(&self.editor, &mut overlay);
        }
        overlay
    }

    /// Adds what only the view of this index shows.
    pub fn add_view_marks(&self, view: usize, overlay: &mut Overlay) {
        let view = &self.editor.views[view];
        self.tools.get().draw_in_view(&self.editor, view, overlay);
        let is_active = self.editor.view() == view;
        let hovered = if is_active { self.hovered_marker() } else { None };
        draw_camera_marks(&self.editor, view, hovered, overlay);
    }

    /// When a run has the 3D view: where it looks from, and all that is drawn over it.
    pub fn first_person(&self) -> Option<(Viewpoint, Overlay)> {
        let viewpoint = self.preview.viewpoint()?;
        let mut overlay = Overlay::default();
        draw_pulses(self.preview.timeline()?, &mut overlay);
        draw_barrier(self.editor.camera_bounds(), viewpoint.camera.position, &mut overlay);
        Some((viewpoint, overlay))
    }

    /// Other tools keep the left button for their own points and handles.
    pub(super) fn marker_under(&self, pointer: &Pointer) -> Option<MarkerGrip> {
        if self.tools.active() != ToolKind::Select {
            return None;
        }
        MarkerGrip::under(&self.editor, pointer)
    }

    fn hovered_marker(&self) -> Option<MarkerGrip> {
        if self.tools.select.is_over_something_to_drag() {
            return None;
        }
        self.marker_under(&self.router.pointer()?)
    }

    /// What the mouse and keys will do, for the status bar: each input, then its effect.
    pub fn hints(&self) -> Vec<(String, &'static str)> {
        let mouse = self.editor.preferences.get().mouse;
        let hints = match &self.drag {
            _ if self.preview.is_walking() => walk::hints(&self.preview),
            _ if self.is_mouse_looking => [
                vec![Hint::Mouse(MouseAction::MouseLook, "stop looking")],
                CameraDrag::Look.hints(),
            ]
            .concat(),
            Some(Drag::Camera(drag)) => drag.hints(),
            Some(Drag::Gesture(gesture)) => gesture.hints(),
            None => match self.hovered_marker() {
                Some(grip) => grip.hints(),
                None => self.movers.hints().unwrap_or_else(|| self.tools.get().hints(&self.editor)),
            },
        };
        let spelt_out = |hint| match hint {
            Hint::Fixed(input, effect) => Some((input.to_owned(), effect)),
            Hint::Mouse(action, effect) => Some((mouse.describe(action)?, effect)),
        };
        hints.into_iter().filter_map(spelt_out).collect()
    }
}

//! The views of the map: where they sit, and what is done for all of them in a frame.

pub(crate) mod layout;
mod picture;
mod pointer;
mod tool_strip;

use eframe::egui_wgpu::RenderState;
use egui::{Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use glam::{DVec2, DVec3};
use jamb_scene::{Content, Options, ViewParams, Visibility};
use jamb_tools::features::navigation;
use jamb_view::camera::{Camera, View};
use jamb_view::moment::Moment;
use jamb_view::overlay::Overlay;

use self::picture::Graphics;
use crate::App;
use crate::features::FEATURES;
use crate::shell::keys::Hold;

/// In the order of the editor's views.
pub const NAMES: [&str; 4] = ["3D view", "Top view", "Front view", "Side view"];
/// A frame that took longer was a stall, and the camera and doors should not leap for it.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

pub struct Views {
    /// What all the views share. Features change single ones through `adjust_shot`.
    pub options: Options,
    pub graphics: Option<Graphics>,
    routing: pointer::Routing,
    /// The camera that the map opened with, for each view that has not been on screen since.
    unseen: [Option<Camera>; 4],
}

impl Views {
    pub fn new(render_state: Option<RenderState>, ctx: &egui::Context) -> Self {
        Self {
            options: Options::default(),
            graphics: render_state.map(|state| Graphics::new(state, ctx)),
            routing: pointer::Routing::default(),
            unseen: [None; 4],
        }
    }

    /// Forgets the last map, and notes where the new one has put the cameras.
    pub fn start_map(&mut self, views: &[View; 4]) {
        self.graphics.iter_mut().for_each(Graphics::forget_map);
        self.unseen = views.map(|view| Some(view.camera));
    }
}

pub fn show(app: &mut App, ui: &mut Ui, rect: Rect) {
    let (strip, rect) = rect.split_top_bottom_at_y(rect.top() + tool_strip::HEIGHT);
    tool_strip::show(app, ui, strip);
    let places = if app.editor.preview.is_in_walk() {
        vec![(0, rect)]
    } else {
        layout::arrange(app, ui, rect)
    };
    let panes: Vec<_> = places.into_iter().map(|(view, rect)| pane(app, ui, view, rect)).collect();
    pointer::route(app, ui, &panes);

    let seconds = f64::from(ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS));
    if !crate::features::play::has_keys(app) {
        fly(app, seconds);
    }
    let (document, game) = (app.editor.document().clone(), app.editor.game().clone());
    // The panels are drawn already, so they need one more frame after time has stopped.
    let was_playing = app.editor.preview.is_playing();
    app.editor.advance_preview(seconds);
    if was_playing || app.editor.preview.is_playing() {
        ui.ctx().request_repaint();
    }

    if let Some(graphics) = &mut app.views.graphics {
        let (selection, revision) = (app.editor.selection(), app.editor.visibility_revision());
        let visibility =
            Visibility { is_shown: &app.editor.shown(), is_locked: &app.editor.locked(), revision };
        graphics.sync(&Content { document: &document, game: &game, selection, visibility });
    }
    let moment = app.editor.preview.moment().unwrap_or_default();
    let first_person = app.editor.first_person();
    let mut overlay = app.editor.overlay();
    FEATURES.iter().for_each(|feature| (feature.overlay)(app, &mut overlay));
    for (view, Response { rect, .. }) in panes {
        let mut overlay = overlay.clone();
        app.editor.add_view_marks(view, &mut overlay);
        let mut shot = shot(app, view, &moment, &overlay);
        if let Some((viewpoint, marks)) = first_person.as_ref().filter(|_| view == 0) {
            shot = ViewParams { overlay: Some(marks), ..shot.through(*viewpoint) };
        }
        let mut ui = ui.new_child(UiBuilder::new().id_salt(NAMES[view]).max_rect(rect));
        ui.shrink_clip_rect(rect);
        if let Some(graphics) = &mut app.views.graphics {
            graphics.paint(&ui, view, rect, &shot);
        }
        FEATURES.iter().for_each(|feature| (feature.over_view)(app, &mut ui, view, rect));
    }
}

fn pane(app: &mut App, ui: &mut Ui, view: usize, rect: Rect) -> (usize, Response) {
    // On whole pixels, or the picture would be resampled.
    let rect = egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point());
    app.editor.views[view].size =
        DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
    aim_at_first_sight(app, view);
    let response = ui.interact(rect, egui::Id::unique(NAMES[view]), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, NAMES[view]));
    (view, response)
}

/// A 2D view that nothing has aimed yet opens on what the mapper is working on.
fn aim_at_first_sight(app: &mut App, view: usize) {
    let is_unaimed = app.views.unseen[view].take() == Some(app.editor.views[view].camera);
    if is_unaimed
        && view != 0
        && let Some(bounds) = app.editor.last_selection_bounds()
    {
        app.editor.views[view].frame(bounds);
    }
}

fn shot<'a>(app: &App, view: usize, moment: &'a Moment, overlay: &'a Overlay) -> ViewParams<'a> {
    let (grid, shown) = (&app.editor.grid, app.editor.views[view]);
    let options = Options {
        palette: app.theme().palette,
        grid_step: grid.is_shown.then_some(grid.step),
        far_clip: app.far_clip(),
        ..app.views.options
    };
    let mut shot = ViewParams {
        pixels_per_point: app.ctx.pixels_per_point(),
        options,
        world_from_selection: app.editor.sketched().unwrap_or_default(),
        overlay: Some(overlay),
        ..ViewParams::new(shown).at(moment)
    };
    FEATURES.iter().for_each(|feature| (feature.adjust_shot)(app, view, &mut shot));
    shot
}

fn fly(app: &mut App, seconds: f64) {
    let axis = |more: Hold, less: Hold| f64::from(more.is_held(app)) - f64::from(less.is_held(app));
    let wish = DVec3::new(
        axis(Hold::FORWARD, Hold::BACK),
        axis(Hold::RIGHT, Hold::LEFT),
        axis(Hold::UP, Hold::DOWN),
    );
    if wish != DVec3::ZERO {
        navigation::fly(&mut app.editor, wish, app.ctx.input(|it| it.modifiers.shift), seconds);
        app.ctx.request_repaint();
    }
}

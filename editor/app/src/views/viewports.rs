//! One map's views, and what is done for them in a frame.

use egui::{Rect, Response, Role, Sense, Ui, UiBuilder, WidgetInfo};
use glam::{DVec2, DVec3};
use jamb_scene::{Content, FaceMode, Options, Scene, ViewParams, Visibility};
use jamb_tools::features::camera::navigate;
use jamb_view::camera::Camera;
use jamb_view::moment::Moment;
use jamb_view::overlay::Overlay;
use jamb_workspace::Shading;

use super::context_menu::ContextMenu;
use super::drop_target::DropTarget;
use super::first_frame::FirstFrame;
use super::graphics::Graphics;
use super::layout::{self, VIEW_NAMES};
use super::missing_data::MissingDataCard;
use super::pointer::PointerRouter;
use super::tool_strip::{self, ToolStrip};
use super::walk::Walk;
use super::welcome::Welcome;
use super::{hud, lighting, rulers};
use crate::context::Context;
use crate::keys::{Hold, Keys};
use crate::map::OpenMap;

/// A frame that took longer was a stall, and the camera and doors should not leap for it.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

pub struct Viewports {
    pub welcome: Welcome,
    /// `None` without a graphics adapter, as in most tests: the views take input but stay blank.
    graphics: Option<Graphics>,
    first_frame: FirstFrame,
    /// The camera that the map opened with, for each view that has not been on screen since.
    unseen: [Option<Camera>; 4],
    tool_strip: ToolStrip,
    walk: Walk,
    missing_data: MissingDataCard,
    drop_target: DropTarget,
    context_menu: ContextMenu,
}

impl Viewports {
    pub fn new(map: &OpenMap, graphics: Option<Graphics>) -> Self {
        Self {
            welcome: Welcome::default(),
            graphics,
            first_frame: FirstFrame::default(),
            unseen: map.editor().views.map(|view| Some(view.camera)),
            tool_strip: ToolStrip::default(),
            walk: Walk::default(),
            missing_data: MissingDataCard::new(map.editor()),
            drop_target: DropTarget::default(),
            context_menu: ContextMenu::default(),
        }
    }

    pub fn draw_with(&mut self, graphics: Option<Graphics>) {
        self.graphics = graphics;
    }

    pub fn scene(&self) -> Option<&Scene> {
        Some(&self.graphics.as_ref()?.scene)
    }

    /// Every frame, before anything is drawn.
    pub fn update(
        &mut self,
        cx: &mut Context,
        ctx: &egui::Context,
        keys: &mut Keys,
        has_dialog: bool,
    ) {
        let scene = self.graphics.as_ref().map(|graphics| &graphics.scene);
        cx.map.is_on_screen = self.first_frame.update(ctx, scene);
        self.walk.steer(cx, ctx, keys, has_dialog);
        if let Some(graphics) = &mut self.graphics {
            for failure in graphics.take_texture_failures() {
                cx.warn(failure);
            }
        }
    }

    /// Draws the strip at the top of `rect`, and returns the room that is left for the views.
    pub fn show_tool_strip(&mut self, cx: &Context, ui: &mut Ui, rect: Rect) -> Rect {
        let (strip, rest) = rect.split_top_bottom_at_y(rect.top() + tool_strip::HEIGHT);
        self.tool_strip.show(cx, ui, strip);
        rest
    }

    pub fn show(
        &mut self,
        cx: &mut Context,
        ui: &mut Ui,
        rect: Rect,
        keys: &Keys,
        pointer: &mut PointerRouter,
    ) {
        let places = if cx.workbench().preview.is_in_walk() {
            vec![(0, rect)]
        } else {
            layout::arrange(cx, ui, rect)
        };
        let panes: Vec<_> =
            places.into_iter().map(|(view, rect)| (view, self.pane(cx, ui, view, rect))).collect();
        pointer.route(cx, ui, keys, &panes);
        let places: Vec<_> = panes.iter().map(|(view, pane)| (*view, pane.rect)).collect();
        self.drop_target.update(cx, ui, &places);
        self.advance_time(cx, ui, keys);
        self.paint(cx, ui, &places);
        self.context_menu.show(cx, ui.ctx());
    }

    fn pane(&mut self, cx: &mut Context, ui: &mut Ui, view: usize, rect: Rect) -> Response {
        // On whole pixels, or the render target would be resampled.
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, ui.pixels_per_point());
        let editor = &mut cx.map.workbench.editor;
        editor.views[view].size =
            DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        // A 2D view that nothing has aimed yet opens on what the mapper is working on.
        let is_unaimed = self.unseen[view].take() == Some(editor.views[view].camera);
        if is_unaimed
            && view != 0
            && let Some(bounds) = editor.last_selection_bounds()
        {
            editor.views[view].frame(bounds);
        }
        let name = VIEW_NAMES[view];
        let response = ui.interact(rect, egui::Id::unique(name), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
        response
    }

    fn advance_time(&self, cx: &mut Context, ui: &Ui, keys: &Keys) {
        let seconds = f64::from(ui.input(|input| input.stable_dt).min(LONGEST_FRAME_SECONDS));
        if !self.walk.has_keys(cx.workbench()) {
            fly(cx, ui, keys, seconds);
        }
        if let Some(shader_seconds) = &mut cx.map.shader_seconds {
            *shader_seconds += seconds;
        }
        // The panels are drawn already, so they need one more frame after time has stopped.
        let workbench = &mut cx.map.workbench;
        let was_playing = workbench.preview.is_playing();
        workbench.advance_preview(seconds);
        if was_playing || workbench.preview.is_playing() {
            ui.ctx().request_repaint();
        }
    }

    fn paint(&mut self, cx: &mut Context, ui: &mut Ui, places: &[(usize, Rect)]) {
        let has_volumes = lighting::has_volumes(cx);
        let light = if has_volumes { None } else { lighting::request(cx) };
        let bakeable = light.as_ref().and_then(|request| request.as_ref().ok());
        if let Some(graphics) = &mut self.graphics {
            let editor = cx.editor();
            let visibility = Visibility {
                is_shown: &editor.shown(),
                is_locked: &editor.locked(),
                filters: &editor.visibility().filters,
                revision: editor.visibility_revision(),
            };
            graphics.sync(
                &Content {
                    document: editor.document(),
                    game: editor.game(),
                    selection: editor.selection(),
                    visibility,
                },
                bakeable,
            );
        }
        let workbench = &mut cx.map.workbench;
        let moment = workbench.preview.moment().unwrap_or_default();
        let first_person = workbench.first_person();
        let overlay = workbench.overlay();
        for &(view, rect) in places {
            let mut overlay = overlay.clone();
            cx.workbench().add_view_marks(view, &mut overlay);
            let mut params = self.view_params(cx, ui, view, &moment, &overlay);
            if bakeable.is_none() && !has_volumes && params.options.faces.shows_light() {
                params.options.faces = FaceMode::Textured;
            }
            if view == 0
                && let Some((viewpoint, marks)) = &first_person
            {
                params = ViewParams { overlay: Some(marks), ..params.through(*viewpoint) };
            }
            if params.shows_shaders() {
                params.options.seconds = shader_seconds(cx, ui);
            }
            let ui = &mut ui.new_child(UiBuilder::new().id_salt(VIEW_NAMES[view]).max_rect(rect));
            ui.shrink_clip_rect(rect);
            if let Some(graphics) = &mut self.graphics {
                graphics.paint(ui, view, rect, &params);
            }
            if view == 0 {
                self.missing_data.show(cx, ui, rect);
                hud::show(cx, ui, rect);
                if let Some(request) = &light {
                    lighting::show(cx, ui, rect, self.scene(), request, &moment);
                } else if has_volumes {
                    lighting::show_volumes(cx, ui, rect, self.scene());
                }
                self.welcome.show(cx, ui, rect);
            } else {
                rulers::show(cx, ui, view, rect);
            }
        }
    }

    fn view_params<'a>(
        &self,
        cx: &Context,
        ui: &Ui,
        view: usize,
        moment: &'a Moment,
        overlay: &'a Overlay,
    ) -> ViewParams<'a> {
        let editor = cx.editor();
        let preferences = editor.preferences.get();
        let usual = Options::default();
        let options = Options {
            label_distance: if cx.settings.panes.shows_labels { usual.label_distance } else { 0.0 },
            palette: cx.theme.palette,
            grid_step: preferences.grid.is_shown.then_some(preferences.grid.step),
            far_clip: cx.settings.far_clip.unwrap_or(f64::INFINITY),
            faces: face_mode(cx, view),
            show_swept_volumes: preferences.shows_swept_volume,
            show_door_triggers: preferences.shows_door_trigger,
            has_shaders: cx.map.shader_seconds.is_some(),
            ..usual
        };
        ViewParams {
            pixels_per_point: ui.pixels_per_point(),
            options,
            world_from_selection: editor.sketched().unwrap_or_default(),
            overlay: Some(overlay),
            ..ViewParams::new(editor.views[view]).at(moment)
        }
    }
}

/// Shaders keep their own time if they are switched on, and else that of a preview.
fn shader_seconds(cx: &Context, ui: &Ui) -> f64 {
    if let Some(seconds) = cx.map.shader_seconds {
        ui.ctx().request_repaint();
        return seconds;
    }
    cx.workbench().preview.timeline().map_or(0.0, |timeline| timeline.time_ms() / 1000.0)
}

fn face_mode(cx: &Context, view: usize) -> FaceMode {
    let is_walking = view == 0 && cx.workbench().preview.viewpoint().is_some();
    match cx.map.shading(cx.settings) {
        Shading::Flat | Shading::Wireframe if is_walking => FaceMode::Textured,
        _ if view != 0 && !cx.settings.panes.fills_2d => FaceMode::Wireframe,
        Shading::Textured => FaceMode::Textured,
        Shading::Lit => FaceMode::Lit,
        Shading::Lightmap => FaceMode::Lightmap,
        Shading::Flat => FaceMode::Flat,
        Shading::Wireframe => FaceMode::Wireframe,
    }
}

fn fly(cx: &mut Context, ui: &Ui, keys: &Keys, seconds: f64) {
    let held = |hold| f64::from(keys.is_held(hold, cx.settings));
    let wish = DVec3::new(
        held(Hold::FORWARD) - held(Hold::BACK),
        held(Hold::RIGHT) - held(Hold::LEFT),
        held(Hold::UP) - held(Hold::DOWN),
    );
    if wish != DVec3::ZERO {
        navigate::fly(
            &mut cx.map.workbench.editor,
            wish,
            ui.input(|input| input.modifiers.shift),
            seconds,
        );
        ui.ctx().request_repaint();
    }
}

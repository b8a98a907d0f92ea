//! Draws a view into a texture when something has changed, and puts it on screen with its labels.

use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::FilterMode;
use egui::{Color32, FontId, Rect, TextureId, Ui, pos2, vec2};
use glam::DAffine3;
use jamb_scene::{Content, Gpu, Label, Options, Scene, SceneCache, Target, ViewParams};
use jamb_view::camera::View;
use jamb_view::moment::{Moment, Viewpoint};
use jamb_view::overlay::Overlay;

use crate::theme::{self, RADIUS};

/// A map is first shown textured if that is quick, while the bar of its opening is still on screen.
const FIRST_PICTURES_PATIENCE: Duration = Duration::from_millis(500);

const LABEL_PADDING: egui::Vec2 = vec2(4.0, 1.5);

pub struct Graphics {
    pub scene: Scene,
    render_state: RenderState,
    pictures: [Picture; 4],
    has_drawn_map: bool,
}

#[derive(Default)]
struct Picture {
    target: Target,
    texture: Option<TextureId>,
    labels: Vec<Label>,
    /// What the texture shows; `None` when the scene has changed since.
    drawn: Option<ViewCacheKey>,
}

/// An owned copy of a [`ViewParams`].
#[derive(PartialEq)]
struct ViewCacheKey(
    View,
    f32,
    Options,
    DAffine3,
    (Option<Moment>, Option<Viewpoint>),
    Option<Overlay>,
);

impl Graphics {
    pub fn new(render_state: RenderState, ctx: &egui::Context) -> Self {
        let gpu = Gpu::new(render_state.device.clone(), render_state.queue.clone());
        let ctx = ctx.clone();
        let scene = Scene::new(SceneCache::new(gpu).with_waker(move || ctx.request_repaint()));
        Self { scene, render_state, pictures: Default::default(), has_drawn_map: false }
    }

    pub fn forget_map(&mut self) {
        self.scene.clear();
        self.has_drawn_map = false;
    }

    pub fn sync(&mut self, content: &Content<'_>) {
        if self.scene.sync(content) {
            self.pictures.iter_mut().for_each(|picture| picture.drawn = None);
        }
    }

    pub fn paint(&mut self, ui: &Ui, view: usize, rect: Rect, shot: &ViewParams<'_>) {
        let ViewParams { view: camera, pixels_per_point, options, world_from_selection, .. } =
            *shot;
        let (run, overlay) = ((shot.moment.cloned(), shot.viewpoint), shot.overlay.cloned());
        let key = Some(ViewCacheKey(
            camera,
            pixels_per_point,
            options,
            world_from_selection,
            run,
            overlay,
        ));
        if self.pictures[view].drawn != key {
            self.draw(view, shot);
            self.pictures[view].drawn = key;
        }
        let Picture { texture: Some(texture), labels, .. } = &self.pictures[view] else { return };
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(*texture, rect, whole, Color32::WHITE);
        paint_labels(ui, rect, labels, theme::colour(options.palette.background));
    }

    fn draw(&mut self, view: usize, shot: &ViewParams<'_>) {
        if !std::mem::replace(&mut self.has_drawn_map, true) {
            self.scene.load_textures_within(shot, FIRST_PICTURES_PATIENCE);
        }
        let picture = &mut self.pictures[view];
        picture.labels = self.scene.draw(&mut picture.target, shot).labels;
        let Some(drawn) = picture.target.view() else { return };
        let (device, mut egui) = (&self.render_state.device, self.render_state.renderer.write());
        match picture.texture {
            Some(id) => {
                egui.update_egui_texture_from_wgpu_texture(device, drawn, FilterMode::Nearest, id)
            }
            None => {
                picture.texture =
                    Some(egui.register_native_texture(device, drawn, FilterMode::Nearest))
            }
        }
    }
}

/// Read-outs come first in the list, and a name that would cover an earlier label is left out.
fn paint_labels(ui: &Ui, view: Rect, labels: &[Label], backing: Color32) {
    let (painter, mut taken) = (ui.painter(), Vec::<Rect>::new());
    for label in labels {
        let colour = theme::colour(label.colour);
        let (font, room) = (FontId::proportional(12.0), view.width() - 4.0 * LABEL_PADDING.x);
        let text = painter.layout(label.text.clone(), font, colour, room);
        let middle = view.min + vec2(label.position.x as f32, label.position.y as f32);
        let mut padded = Rect::from_center_size(middle, text.size() + 2.0 * LABEL_PADDING);
        if label.entity.is_none() && view.contains(middle) {
            padded = clear_place(padded, view, &taken);
        } else if taken.iter().any(|other| other.intersects(padded)) {
            continue;
        }
        taken.push(padded);
        let opacity = 0.78 * f32::from(colour.a()) / 255.0;
        painter.rect_filled(padded, RADIUS, backing.gamma_multiply(opacity));
        painter.galley(padded.min + LABEL_PADDING, text, colour);
    }
}

/// A read-out must be readable: it is kept between the view's sides, and steps up or down off others.
fn clear_place(label: Rect, view: Rect, taken: &[Rect]) -> Rect {
    let inward = (view.left() - label.left()).max(0.0) + (view.right() - label.right()).min(0.0);
    let row = |rows: f32| label.translate(vec2(inward, rows * (label.height() + 1.0)));
    let is_clear = |place: &Rect| !taken.iter().any(|other| other.intersects(*place));
    [0.0, 1.0, -1.0, 2.0, -2.0].map(row).into_iter().find(is_clear).unwrap_or(row(0.0))
}

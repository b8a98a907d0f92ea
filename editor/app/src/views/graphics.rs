//! Draws a view into a texture when something has changed, and puts it on screen with its labels.

use std::time::Duration;

use egui::{Rect, Ui};
use glam::DAffine3;
use jamb_scene::{Content, Label, LightRequest, Options, Scene, SceneCache, Target, ViewParams};
use jamb_view::camera::View;
use jamb_view::moment::{Moment, Viewpoint};
use jamb_view::overlay::Overlay;

use super::blit::{Blitter, Picture};
use super::labels;
use super::rulers::RULER_WIDTH;
use crate::theme;

/// A map is first shown textured if that is quick, while the bar of its opening is still on screen.
const FIRST_TEXTURES_PATIENCE: Duration = Duration::from_millis(500);

/// One map's scene, and a render target for each of its views.
pub struct Graphics {
    pub scene: Scene,
    blitter: Blitter,
    targets: [ViewTarget; 4],
    has_drawn_map: bool,
    /// How many of the scene's texture failures have been told.
    failures_told: usize,
}

#[derive(Default)]
struct ViewTarget {
    target: Target,
    picture: Option<Picture>,
    labels: Vec<Label>,
    /// What the texture shows; `None` when the scene has changed since.
    drawn: Option<ViewCacheKey>,
}

/// An owned copy of a [`ViewParams`].
#[derive(PartialEq)]
struct ViewCacheKey {
    view: View,
    pixels_per_point: f32,
    options: Options,
    world_from_selection: DAffine3,
    moment: Option<Moment>,
    viewpoint: Option<Viewpoint>,
    overlay: Option<Overlay>,
}

impl ViewCacheKey {
    fn of(params: &ViewParams<'_>) -> Self {
        Self {
            view: params.view,
            pixels_per_point: params.pixels_per_point,
            options: params.options,
            world_from_selection: params.world_from_selection,
            moment: params.moment.cloned(),
            viewpoint: params.viewpoint,
            overlay: params.overlay.cloned(),
        }
    }
}

impl Graphics {
    pub fn new(blitter: Blitter, cache: SceneCache) -> Self {
        Self {
            scene: Scene::new(cache),
            blitter,
            targets: Default::default(),
            has_drawn_map: false,
            failures_told: 0,
        }
    }

    pub fn sync(&mut self, content: &Content<'_>, light: Option<&LightRequest>) {
        let has_changed = self.scene.sync(content);
        let has_new_light = self.scene.sync_light(light);
        if has_changed || has_new_light {
            for target in &mut self.targets {
                target.drawn = None;
            }
        }
    }

    /// Why textures could not be decoded, each once.
    pub fn take_texture_failures(&mut self) -> Vec<String> {
        let all = self.scene.texture_failures();
        let told = std::mem::replace(&mut self.failures_told, all.len());
        all.get(told..).unwrap_or(&all).to_vec()
    }

    pub fn paint(&mut self, ui: &Ui, view: usize, rect: Rect, params: &ViewParams<'_>) {
        let key = Some(ViewCacheKey::of(params));
        if self.targets[view].drawn != key {
            self.draw(view, params);
            self.targets[view].drawn = key;
        }
        let ViewTarget { picture: Some(picture), labels, .. } = &self.targets[view] else { return };
        picture.paint(ui, rect);
        let mut room = rect;
        if params.view.camera.flat_axis().is_some() {
            room.min += egui::Vec2::splat(RULER_WIDTH);
        }
        let backing = theme::colour(params.options.palette.background);
        labels::paint(ui, rect.min, room, labels, backing);
    }

    fn draw(&mut self, view: usize, params: &ViewParams<'_>) {
        let is_first = !std::mem::replace(&mut self.has_drawn_map, true);
        let patience = if is_first { FIRST_TEXTURES_PATIENCE } else { Duration::ZERO };
        let ViewTarget { target, picture, labels, .. } = &mut self.targets[view];
        *labels = self.scene.draw_within(target, params, patience).labels;
        *picture = target.view().map(|drawn| self.blitter.picture(drawn));
    }
}

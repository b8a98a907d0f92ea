//! Draws thumbnails of entities, models and prefabs in the background.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{ColorImage, TextureHandle};
use glam::{DVec2, DVec3};
use jamb_assets::models::Format;
use jamb_assets::{EntityModel, Game};
use jamb_document::{Document, Entity, Selection, objects};
use jamb_geometry::Aabb;
use jamb_job::{Job, Wake};
use jamb_scene::{Content, Gpu, Options, Palette, Scene, SceneCache, ViewParams, Visibility};
use jamb_view::camera::{Camera, Lens, View};

use super::item::AssetItem;

/// Twice a tile's size, which smooths its edges.
const SIDE_PIXELS: f64 = 160.0;
/// About 50 MB of them. Past this they are all made again as they are needed.
const MOST_KEPT: usize = 512;

pub(super) struct ThumbnailRenderer {
    pub game: Arc<Game>,
    pub palette: Palette,
    gpu: Gpu,
    /// By [`AssetItem::key`]. `None` for one that cannot be drawn.
    thumbnails: HashMap<String, Option<TextureHandle>>,
    /// Each job borrows it and hands it back, with the textures that it has decoded.
    scene: Option<Scene>,
    /// One at a time, so that what has scrolled out of view is never waited for.
    drawing: Option<Drawing>,
}

struct Drawing {
    key: String,
    job: Job<(Scene, Option<ColorImage>)>,
}

impl ThumbnailRenderer {
    pub fn new(gpu: Gpu, game: Arc<Game>, palette: Palette) -> Self {
        Self { game, palette, gpu, thumbnails: HashMap::new(), scene: None, drawing: None }
    }

    pub fn forget(&mut self) {
        self.thumbnails.clear();
    }

    pub fn get(
        &mut self,
        ctx: &egui::Context,
        wake: &Wake,
        item: &AssetItem,
    ) -> Option<TextureHandle> {
        self.collect(ctx);
        let key = item.key();
        if let Some(thumbnail) = self.thumbnails.get(&key) {
            return thumbnail.clone();
        }
        if self.drawing.is_none() {
            self.start(wake, key, item.clone());
        }
        None
    }

    fn start(&mut self, wake: &Wake, key: String, item: AssetItem) {
        if self.thumbnails.len() >= MOST_KEPT {
            self.thumbnails.clear();
        }
        let scene = self.scene.take();
        let gpu = self.gpu.clone();
        let game = self.game.clone();
        let palette = self.palette;
        let job = Job::spawn("drawing a thumbnail", wake, move |_| {
            let mut scene = scene.unwrap_or_else(|| Scene::new(SceneCache::new(gpu)));
            let image = draw(&mut scene, &game, palette, &item);
            (scene, image)
        });
        self.drawing = Some(Drawing { key, job });
    }

    fn collect(&mut self, ctx: &egui::Context) {
        let Some(Drawing { key, job }) = &self.drawing else { return };
        let Some(result) = job.poll() else { return };
        let mut texture = None;
        if let Ok((scene, image)) = result {
            self.scene = Some(scene);
            texture = image.map(|image| ctx.load_texture(key, image, egui::TextureOptions::LINEAR));
        }
        self.thumbnails.insert(key.clone(), texture);
        self.drawing = None;
        // Tiles that were drawn earlier in this frame have yet to ask.
        ctx.request_repaint();
    }
}

impl Drop for ThumbnailRenderer {
    /// A driver may crash if the program ends while another thread is drawing.
    fn drop(&mut self) {
        if let Some(drawing) = &mut self.drawing {
            drawing.job.cancel_and_join();
        }
    }
}

/// A map of one entity, the box to frame, and whether a model stands for it.
fn stage_entity(game: &Game, class: &str, keys: &[(&str, &str)]) -> Option<(Document, Aabb, bool)> {
    let mut document = Document::new(game.profile.dialect, None);
    let mut entity = Entity::new(class).ok()?;
    for (key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
        entity.set(key, value).ok()?;
    }
    let shape = EntityModel::of(game, class, &entity.keys()).and_then(|it| model_bounds(game, &it));
    document.add_entity(entity);
    match shape {
        Some(shape) => Some((document, shape, true)),
        None if !keys.is_empty() => None,
        None => Some((document, objects::class_bounds(game, class).grown(6.0), false)),
    }
}

fn model_bounds(game: &Game, chosen: &EntityModel) -> Option<Aabb> {
    let model = game.models.load(&chosen.request).ok()?;
    let corners = model.bounds().map(|corner| DVec3::from(corner.map(f64::from)) * chosen.scale);
    if let Format::Sprite(_) = model.format {
        // It turns about its origin to face the view.
        let reach = corners[0].abs().max(corners[1].abs()).max_element();
        return Some(Aabb::around(DVec3::ZERO, DVec3::splat(reach)));
    }
    Some(Aabb::from_points(corners))
}

fn draw(
    scene: &mut Scene,
    game: &Arc<Game>,
    palette: Palette,
    item: &AssetItem,
) -> Option<ColorImage> {
    let (document, bounds, is_playing) = match item {
        AssetItem::PointClass(class) => stage_entity(game, class, &[])?,
        AssetItem::Model(path) => stage_entity(game, "misc_model", &[("model", path)])?,
        AssetItem::Skin { model, skin } => {
            stage_entity(game, "misc_model", &[("model", model), ("skin", skin)])?
        }
        AssetItem::BrushClass(_) => return None,
        AssetItem::BuiltInPrefab(_) | AssetItem::PrefabFile(_) => {
            let prefab = item.prefab(game).ok()??;
            (prefab.document, prefab.bounds, true)
        }
    };
    let selection = &Selection::default();
    scene.clear();
    scene.sync(&Content { document: &document, game, selection, visibility: Visibility::ALL });

    let mut camera = Camera::perspective(DVec3::ZERO, 125.0, 22.0);
    let across = |axis: DVec3| bounds.size().dot(axis.abs());
    camera.position = bounds.center() - camera.forward() * bounds.size().length();
    let side = across(camera.right()).max(across(camera.up())) * 1.1;
    camera.lens = Lens::Orthographic { units_per_point: side / SIDE_PIXELS };
    let options =
        Options { palette, grid_step: None, label_distance: 0.0, is_playing, ..Options::default() };
    let params =
        ViewParams { options, ..ViewParams::new(View { camera, size: DVec2::splat(SIDE_PIXELS) }) };
    let image = scene.render_image(&params).ok()?;
    Some(ColorImage::from_rgba_unmultiplied([SIDE_PIXELS as usize; 2], &image.rgba))
}

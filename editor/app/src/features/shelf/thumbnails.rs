//! Small pictures of entities, models and prefabs, drawn on another thread as they come into view.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;

use egui::{ColorImage, TextureHandle};
use glam::{DVec2, DVec3};
use jamb_assets::models::Format;
use jamb_assets::{EntityModel, Game};
use jamb_document::{Document, Entity, Selection, objects};
use jamb_geometry::Aabb;
use jamb_scene::{Content, Gpu, Options, Palette, Scene, SceneCache, ViewParams, Visibility};
use jamb_view::camera::{Camera, Lens, View};

use super::Ware;
use crate::App;

/// Twice a tile's size, which smooths its edges.
const SIDE_PIXELS: f64 = 160.0;
/// About 50 MB of them. Past this they are all made again as they are needed.
const MOST_KEPT: usize = 512;

#[derive(Default)]
pub struct Thumbnails(Option<Studio>);

struct Studio {
    game: Arc<Game>,
    palette: Palette,
    /// `None` for one that is being drawn, or cannot be.
    pictures: HashMap<String, Option<TextureHandle>>,
    /// One at a time, so that what has scrolled out of view is never waited for.
    job: Option<(String, mpsc::Receiver<ColorImage>)>,
    jobs: Option<mpsc::Sender<(Ware, mpsc::Sender<ColorImage>)>>,
    worker: Option<JoinHandle<()>>,
}

impl Thumbnails {
    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|studio| studio.pictures.clear());
    }

    /// `None` until it is drawn; the window is then woken.
    pub fn get(app: &mut App, ware: &Ware) -> Option<TextureHandle> {
        app.with_state(|Self(studio), app| {
            let (game, palette) = (app.editor.game(), app.theme().palette);
            studio.take_if(|it| !Arc::ptr_eq(&it.game, game) || it.palette != palette);
            if studio.is_none() {
                *studio = Studio::new(app);
            }
            studio.as_mut()?.picture(&app.ctx, ware)
        })
    }
}

impl Studio {
    fn new(app: &App) -> Option<Self> {
        let Gpu { device, queue, .. } = app.views.graphics.as_ref()?.scene.gpu().clone();
        let (game, palette, wake) = (app.editor.game().clone(), app.theme().palette, app.waker());
        let (jobs, wanted) = mpsc::channel::<(Ware, mpsc::Sender<_>)>();
        let own_game = game.clone();
        let worker = std::thread::spawn(move || {
            let mut scene = Scene::new(SceneCache::new(Gpu::new(device, queue)));
            for (ware, reply) in wanted {
                draw(&mut scene, &own_game, palette, &ware).map(|picture| reply.send(picture));
                drop(reply);
                wake();
            }
        });
        let (pictures, jobs, worker) = (HashMap::new(), Some(jobs), Some(worker));
        Some(Self { game, palette, pictures, job: None, jobs, worker })
    }

    fn picture(&mut self, ctx: &egui::Context, ware: &Ware) -> Option<TextureHandle> {
        if let Some((key, answer)) = self.job.take() {
            match answer.try_recv() {
                Err(mpsc::TryRecvError::Empty) => self.job = Some((key, answer)),
                drawn => {
                    let load = |image| ctx.load_texture(&key, image, egui::TextureOptions::LINEAR);
                    let texture = drawn.ok().map(load);
                    self.pictures.insert(key, texture);
                    // Tiles that were drawn earlier in this frame have yet to ask.
                    ctx.request_repaint();
                }
            }
        }
        let key = ware.key();
        if self.job.is_none() && !self.pictures.contains_key(&key) {
            if self.pictures.len() >= MOST_KEPT {
                self.pictures.clear();
            }
            let (reply, answer) = mpsc::channel();
            self.jobs.as_ref()?.send((ware.clone(), reply)).ok()?;
            self.job = Some((key, answer));
            return None;
        }
        self.pictures.get(&key)?.clone()
    }
}

impl Drop for Studio {
    /// A driver may crash if the program ends while another thread is drawing.
    fn drop(&mut self) {
        self.jobs = None;
        self.worker.take().map(JoinHandle::join);
    }
}

/// A map of one entity, the box to frame, and whether a model stands for it.
fn stage_entity(game: &Game, class: &str, model: Option<&str>) -> Option<(Document, Aabb, bool)> {
    let (mut document, mut entity) =
        (Document::new(game.profile.dialect, None), Entity::new(class).ok()?);
    if let Some(path) = model {
        entity.set("model", path).ok()?;
    }
    let shape = EntityModel::of(game, class, &entity.keys()).and_then(|it| model_bounds(game, &it));
    document.add_entity(entity);
    match shape {
        Some(shape) => Some((document, shape, true)),
        None if model.is_some() => None,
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

fn draw(scene: &mut Scene, game: &Arc<Game>, palette: Palette, ware: &Ware) -> Option<ColorImage> {
    let (document, bounds, is_playing) = match ware {
        Ware::Point(class) => stage_entity(game, class, None)?,
        Ware::Model(path) => stage_entity(game, "misc_model", Some(path))?,
        Ware::Solid(_) => return None,
        Ware::BuiltIn(_) | Ware::File(_) => {
            let prefab = ware.prefab(game).ok()??;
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
    let shot =
        ViewParams { options, ..ViewParams::new(View { camera, size: DVec2::splat(SIDE_PIXELS) }) };
    let image = scene.render_image(&shot).ok()?;
    Some(ColorImage::from_rgba_unmultiplied([SIDE_PIXELS as usize; 2], &image.rgba))
}

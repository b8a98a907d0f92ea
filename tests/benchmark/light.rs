//! Times the lit view of a Quake III map, and prints the figures as JSON.
//! `tests/benchmark/run` calls it as `light-benchmark MAP GAME_DIR...`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::Profile;
use jamb_document::{Document, Selection, objects};
use jamb_geometry::{Aabb, TextureLock, Transform};
use jamb_light::{Baker, Event, Focus, LightError, Options, Pass, SurfaceLight};
use jamb_scene::{
    Content, FaceMode, LightRequest, LightStatus, Scene, ViewParams, Visibility, opening_camera,
};
use jamb_view::camera::View;

const SIZE: [u32; 2] = [712, 444];
/// Lights and brushes that are each moved once.
const MOVES: usize = 15;
/// What is within this many units of a light is its surroundings.
const SURROUNDINGS: f64 = 256.0;
const STEP: DVec3 = DVec3::new(8.0, 0.0, 0.0);

struct Bench {
    document: Document,
    game: Arc<Game>,
    scene: Scene,
    request: LightRequest,
}

impl Bench {
    fn sync(&mut self) {
        let Self { document, game, scene, .. } = self;
        let selection = &Selection::default();
        scene.sync(&Content { document, game, selection, visibility: Visibility::ALL });
    }

    /// Milliseconds from an edit until all the light that it changes is exact and on the device.
    fn relight(&mut self) -> f64 {
        let start = Instant::now();
        self.sync();
        self.scene.finish_light(&self.request);
        milliseconds(start)
    }

    /// Milliseconds until `baker`, looking from a light that has moved, has relit its surroundings.
    fn relight_around(&self, baker: &mut Baker, light: DVec3) -> Result<f64, LightError> {
        let region = Aabb::around(light, DVec3::splat(SURROUNDINGS));
        let mut near = HashSet::new();
        for (key, surface) in &baker.layout().surfaces {
            let bounds = objects::bounds(&self.document, &self.game, key.object());
            if let SurfaceLight::Baked(chart) = surface
                && bounds.is_some_and(|bounds| bounds.intersects(region))
            {
                near.insert(chart.lightmap);
            }
        }
        let never = AtomicBool::new(false);
        let latest = Mutex::new(0.0);
        let start = Instant::now();
        baker.follow(&self.document, &never)?;
        baker.bake(Focus { eye: light, forward: DVec3::ZERO }, &never, |event| {
            if matches!(event, Event::Lightmap(image) if near.contains(&image.id)) {
                *latest.lock().unwrap() = milliseconds(start);
            }
        })?;
        Ok(latest.into_inner().unwrap())
    }

    /// Returns once every lightmap has at least its coarse light.
    fn wait_for_first_light(&mut self) {
        loop {
            self.scene.sync_light(Some(&self.request));
            match self.scene.light_status() {
                Some(LightStatus::Baking(None | Some((Pass::Coarse, _)))) => {
                    std::thread::sleep(Duration::from_millis(2));
                }
                Some(LightStatus::Baking(_) | LightStatus::Done) => return,
                other => panic!("the map was not lit: {other:?}"),
            }
        }
    }
}

fn milliseconds(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

/// [`MOVES`] of them, evenly spread.
fn some<T>(all: Vec<T>) -> Vec<T> {
    let stride = all.len().div_ceil(MOVES).max(1);
    all.into_iter().step_by(stride).collect()
}

fn median_and_worst(mut times: Vec<f64>) -> [f64; 2] {
    times.sort_by(f64::total_cmp);
    [times.len() / 2, times.len().saturating_sub(1)].map(|at| times.get(at).copied().unwrap_or(0.0))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let paths = Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from));
    let (map, game_dirs) = paths.split_first().ok_or("usage: light-benchmark MAP GAME_DIR...")?;
    let profile = Profile::built_in("quake3").ok_or("no Quake III profile")?;
    let game = Arc::new(Game::load(profile, game_dirs, &[])?);
    let document = Document::open(map)?;
    let camera = opening_camera(&document, &game, SIZE.map(f64::from).into());
    let focus = Focus { eye: camera.position, forward: camera.forward() };
    let request = LightRequest { options: Options::of_game(&game.profile, None)?, focus };
    let mut bench = Bench { document, game, scene: Scene::headless()?, request };
    let mut view = ViewParams::new(View { camera, size: SIZE.map(f64::from).into() });
    bench.sync();
    bench.scene.render_image(&view)?;

    let start = Instant::now();
    // As in the window, frames go on while the bake starts.
    view.options.faces = FaceMode::Lit;
    bench.scene.sync_light(Some(&bench.request));
    bench.scene.render_image(&view)?;
    bench.wait_for_first_light();
    bench.scene.render_image(&view)?;
    let first_view = milliseconds(start);
    bench.scene.finish_light(&bench.request);
    let exact_view = milliseconds(start);

    let lights = bench.document.entities().filter(|(_, entity)| entity.is_light());
    let lights = some(lights.map(|(id, _)| id).collect());
    let mut baker = Baker::new(bench.game.clone(), bench.request.options.clone());
    if !lights.is_empty() {
        bench.relight_around(&mut baker, camera.position)?;
    }
    let mut near_times = Vec::new();
    let mut light_times = Vec::new();
    for id in lights {
        let origin = bench.document[id].origin() + STEP;
        bench.document.update_entity(id, |light| light.set_vector("origin", origin))?;
        near_times.push(bench.relight_around(&mut baker, origin)?);
        light_times.push(bench.relight());
    }

    // Copies, since moving a wall would open a leak.
    let world = bench.document.world();
    let brushes = bench.document.primitives_of(world).filter_map(|(_, it)| it.brush().cloned());
    let mut brush_times = Vec::new();
    for brush in some(brushes.collect()).into_iter().step_by(3) {
        let moved = brush.transformed(&Transform::translation(STEP), TextureLock::On)?;
        bench.document.add_primitive(world, moved);
        brush_times.push(bench.relight());
    }

    let [near_median, near_worst] = median_and_worst(near_times);
    let [light_median, _] = median_and_worst(light_times);
    let [brush_median, _] = median_and_worst(brush_times);
    println!(
        "{{\"first_view_ms\": {first_view}, \"exact_view_ms\": {exact_view}, \
         \"near_ms\": {near_median}, \"worst_near_ms\": {near_worst}, \
         \"light_ms\": {light_median}, \"brush_ms\": {brush_median}}}"
    );
    Ok(())
}

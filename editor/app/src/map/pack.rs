//! Packing a built map, with a level shot drawn for one that has none.

use std::sync::Arc;

use anyhow::Result;
use glam::{DVec2, DVec3};
use image::codecs::jpeg::JpegEncoder;
use jamb_assets::Game;
use jamb_assets::profile::spawn_angles;
use jamb_document::export::without_omitted;
use jamb_document::{Document, Selection};
use jamb_light::Focus;
use jamb_scene::{
    Content, FaceMode, Gpu, LightRequest, Scene, SceneCache, ViewParams, Visibility, opening_camera,
};
use jamb_view::camera::{Camera, View};
use jamb_workspace::build::pack::{Pack, PackError, PackReport, PackRequest};

/// The games stretch it over a 4:3 screen.
const SHOT_SIZE: DVec2 = DVec2::new(1024.0, 768.0);
const JPEG_QUALITY: u8 = 88;

/// Without `gpu`, an adapter is sought if a level shot has to be drawn.
pub fn pack_map(request: PackRequest<'_>, gpu: Option<Gpu>) -> Result<PackReport, PackError> {
    let game = request.game.clone();
    let document = without_omitted(request.document);
    let mut pack = Pack::gather(request)?;
    if pack.lacks_level_shot() {
        match level_shot(&document, &game, gpu) {
            Ok(jpeg) => pack.add_level_shot(jpeg),
            Err(cause) => pack.note(format!("No level shot could be drawn: {cause}")),
        }
    }
    pack.write()
}

fn level_shot(document: &Document, game: &Arc<Game>, gpu: Option<Gpu>) -> Result<Vec<u8>> {
    let gpu = gpu.map_or_else(Gpu::headless, Ok)?;
    let mut scene = Scene::new(SceneCache::new(gpu.with_full_quality()));
    let selection = &Selection::default();
    scene.sync(&Content { document, game, selection, visibility: Visibility::ALL });
    scene.finish_light(&LightRequest { options: Default::default(), focus: Focus::default() });
    let camera =
        intermission_camera(document).unwrap_or_else(|| opening_camera(document, game, SHOT_SIZE));
    let mut params = ViewParams::new(View { camera, size: SHOT_SIZE });
    params.options.is_playing = true;
    params.options.faces = FaceMode::Lit;
    let shot = scene.render_image(&params)?;
    let rgb =
        Vec::from_iter(shot.pixels().iter().flat_map(|&[red, green, blue, _]| [red, green, blue]));
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    encoder.encode(&rgb, shot.width, shot.height, image::ExtendedColorType::Rgb8)?;
    Ok(jpeg)
}

/// The view that the mapper chose for the end of a match.
fn intermission_camera(document: &Document) -> Option<Camera> {
    let mut entities = document.entities().map(|(_, entity)| entity);
    let spot = entities.find(|it| it.class().to_lowercase().ends_with("_player_intermission"))?;
    let target = spot.get("target").and_then(|name| document.with_name(name).next());
    let Some(target) = target else {
        let angles = spawn_angles(&spot.keys());
        return Some(Camera::perspective(spot.origin(), angles.y, angles.x));
    };
    let way = (document[target].origin() - spot.origin()).normalize_or(DVec3::X);
    Some(Camera::perspective(
        spot.origin(),
        way.y.atan2(way.x).to_degrees(),
        -way.z.asin().to_degrees(),
    ))
}

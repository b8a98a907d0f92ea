//! `jamb render`: draw a map into a PNG file.

use std::panic::resume_unwind;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use glam::{DVec2, DVec3};
use jamb_document::Selection;
use jamb_light::Focus;
use jamb_scene::{
    Content, FaceMode, Gpu, LightRequest, LightStatus, Scene, SceneCache, ViewParams, Visibility,
    opening_camera,
};
use jamb_sim::Timeline;
use jamb_tools::command::parse_number;
use jamb_tools::preview::draw_run;
use jamb_view::camera::{Camera, View};
use jamb_view::moment::{Moment, Viewpoint};
use jamb_view::overlay::Overlay;
use jamb_workspace::{GameRequest, Naming};

use super::common::{Verdict, open, plain, tell};
use super::light::{light_stage, tell_ignored};
use super::simulate::{RunOptions, milliseconds};

#[derive(clap::Args)]
pub struct Options {
    /// The map to draw
    map: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_size)]
    size: DVec2,
    /// Positive pitch looks down. By default the first player start, or else the whole map
    #[arg(long, value_name = "X Y Z YAW PITCH", allow_hyphen_values = true, value_parser = parse_camera)]
    camera: Option<Camera>,
    /// Show the movers, shaders and lights as they are at this time
    #[arg(long, value_name = "MS", value_parser = milliseconds())]
    at: Option<i32>,
    /// Show what a player sees: no grid, edges, tool brushes or entity boxes
    #[arg(long)]
    clean: bool,
    /// Show the map's light: baked as its build would bake it, or id Tech 4's light volumes
    #[arg(long, group = "light")]
    lit: bool,
    /// Show the baked light alone, each luxel as a square
    #[arg(long, group = "light")]
    lightmap: bool,
    /// The build preset whose light stage to follow. By default the game's first
    #[arg(long, value_name = "NAME", requires = "light")]
    preset: Option<String>,
    /// Look through the run's player, or the script's camera
    #[arg(long, conflicts_with = "camera")]
    first_person: bool,
    #[command(flatten)]
    run: RunOptions,
}

fn parse_size(text: &str) -> Result<DVec2, &'static str> {
    let side = |text: &str| text.parse::<u16>().ok().filter(|&side| side > 0).map(f64::from);
    let sides = text.split_once(['x', 'X']);
    sides
        .and_then(|(width, height)| Some(DVec2::new(side(width)?, side(height)?)))
        .ok_or("write a width and a height, such as 1280x720")
}

fn parse_camera(text: &str) -> Result<Camera, &'static str> {
    match text.split_whitespace().map(parse_number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, z, yaw, pitch]) => Ok(Camera::perspective(DVec3::new(x, y, z), yaw, pitch)),
        _ => Err("write five numbers in quotes, such as \"0 -128 64 90 10\""),
    }
}

pub fn run(options: Options, request: &GameRequest) -> Result<Verdict> {
    let mut guard = options.run.guard(&options.map, None);
    // The graphics driver loads while the map is read.
    let (gpu, opened) = thread::scope(|scope| {
        let gpu = scope.spawn(|| {
            let cache = SceneCache::new(Gpu::headless()?.with_full_quality());
            if !(options.clean || options.first_person || options.lit || options.lightmap) {
                cache.warm_up();
            }
            anyhow::Ok(cache)
        });
        let opened = open(&options.map, request);
        (gpu.join().unwrap_or_else(|panic| resume_unwind(panic)), opened)
    });
    let opened = opened?;
    let has_volumes = opened.game.profile.engine.lights_by_volumes();
    let stage = if (options.lit && !has_volumes) || options.lightmap {
        Some(light_stage(&opened.game.profile, options.preset.as_deref(), &options.map)?)
    } else {
        None
    };
    let (mut moment, mut overlay, mut viewpoint) = (Moment::default(), Overlay::default(), None);
    if options.first_person || options.at.is_some() || options.run.events.is_some() {
        let run = options.run.prepare(&options.map, &opened)?;
        let (level, events) = run.context("the map's script does not compile")?;
        guard = options.run.guard(&options.map, Some(&level));
        let mut timeline = Timeline::new(level, events);
        timeline.seek(options.at.unwrap_or(0).into());
        moment = Moment::of(&timeline);
        if options.first_person {
            let missing = "at that time the run has no player and no camera to look through";
            viewpoint = Some(Viewpoint::of(&timeline).context(missing)?);
        } else if !options.clean {
            draw_run(&timeline, &mut overlay);
        }
    }
    let (document, game, size) = (&opened.document, &Arc::new(opened.game), options.size);
    let guard = guard.with_game(game);
    // Now, so that a refusal is quick, and again when the textures have been read.
    guard.check(&options.output, Naming::ByUser).map_err(plain)?;
    let camera = options.camera.unwrap_or_else(|| opening_camera(document, game, size));
    let mut shot = ViewParams {
        overlay: Some(&overlay),
        ..ViewParams::new(View { camera, size }).at(&moment)
    };
    shot.options.is_playing = options.clean;
    shot.options.seconds = f64::from(options.at.unwrap_or(0)) / 1000.0;
    if options.lit || options.lightmap {
        shot.options.faces = if options.lit { FaceMode::Lit } else { FaceMode::Lightmap };
    }
    let shot = viewpoint.into_iter().fold(shot, ViewParams::through);

    let mut scene = Scene::new(gpu?);
    let selection = &Selection::default();
    scene.sync(&Content { document, game, selection, visibility: Visibility::ALL });
    if let Some(stage) = stage {
        scene.finish_light(&LightRequest { options: stage, focus: Focus::default() });
        tell_ignored(scene.ignored_light_keys());
        match scene.light_status() {
            Some(LightStatus::Failed(failure)) => return Err(plain(failure)),
            Some(LightStatus::NoLights) => {
                tell("warning: the map has no lights, so it is drawn unlit")
            }
            _ => {}
        }
    }
    let png = scene.render_image(&shot)?.to_png()?;
    if scene.lacks_light_volumes() {
        tell("warning: the map has no lights, so it is drawn unlit");
    }
    scene.texture_failures().iter().for_each(|failure| tell(format_args!("warning: {failure}")));
    guard.write(&options.output, Naming::ByUser, &png).map_err(plain)?;
    // The program ends here, and freeing a large map piece by piece takes a tenth of its time.
    std::mem::forget(scene);
    Ok(Verdict::Passed)
}

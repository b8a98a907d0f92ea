//! Draws small maps as the game would, and compares pixels with values worked out from the game's rules.

mod shaders;
mod volumes;

use std::fs;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_assets::materials::Image;
use jamb_assets::profile::Profile;
use jamb_document::{Document, Selection};
use jamb_scene::{Content, Palette, Scene, Target, ViewParams, Visibility};
use jamb_view::camera::{Camera, View};
use tempfile::TempDir;

/// Allows for a pixel's width on the ramp, and for rounding between passes.
const TOLERANCE: u8 = 3;
const BACKGROUND: [u8; 3] = {
    let [red, green, blue, _] = Palette::DARK.background.0;
    [red, green, blue]
};

struct Studio {
    scene: Scene,
    /// The same for every picture, as in a window, so that a stale shadow map would show.
    target: Target,
    game: Arc<Game>,
    document: Document,
    selection: Selection,
    params: ViewParams<'static>,
    _data: TempDir,
}

impl Studio {
    /// The game has these text files, and these images in `textures/t/`:
    /// - `ramp`, whose red is 256 s and whose green is 256 t;
    /// - `rust`, all of 200 100 50 with an alpha of 64;
    /// - `grey`, all of 128.
    fn new(profile: &str, texts: &[(&str, &str)], camera: Camera) -> Self {
        let data = TempDir::new().unwrap();
        let write = |path: &str, bytes: &[u8]| {
            let path = data.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        };
        for (path, text) in texts {
            write(path, text.as_bytes());
        }
        for (name, image) in [
            ("ramp", Image::from_fn(64, 64, |x, y| [x as u8 * 4 + 2, y as u8 * 4 + 2, 0, 255])),
            ("rust", Image::from_fn(64, 64, |_, _| [200, 100, 50, 64])),
            ("grey", Image::from_fn(64, 64, |_, _| [128, 128, 128, 255])),
        ] {
            write(&format!("textures/t/{name}.tga"), &image.to_tga().unwrap());
        }
        let game = Game::load(Profile::built_in(profile).unwrap(), &[data.path().into()], &[]);
        let game = Arc::new(game.unwrap());
        let mut params = ViewParams::new(View { camera, size: DVec2::splat(400.0) });
        params.options.is_playing = true;
        Self {
            scene: Scene::headless().unwrap(),
            target: Target::default(),
            document: Document::new(game.profile.dialect, None),
            game,
            selection: Selection::default(),
            params,
            _data: data,
        }
    }

    fn open(&mut self, map: String) {
        self.document = Document::from_bytes(map).unwrap();
        self.scene.clear();
        assert!(self.document.damage().is_empty());
        self.sync();
    }

    fn sync(&mut self) {
        let Self { scene, document, game, selection, .. } = self;
        scene.sync(&Content { document, game, selection, visibility: Visibility::ALL });
    }

    fn colour_at(&mut self, params: &ViewParams, place: [f64; 3]) -> [u8; 3] {
        self.scene.draw_within(&mut self.target, params, std::time::Duration::MAX);
        let [width, height] = params.size_pixels();
        let picture =
            Image { width, height, rgba: self.target.read_pixels(self.scene.gpu()).unwrap() };
        let point = params.view.project(DVec3::from(place)).unwrap();
        let [red, green, blue, alpha] = picture.pixel(point.x as u32, point.y as u32);
        assert_eq!(alpha, 255);
        [red, green, blue]
    }

    #[track_caller]
    fn expect(&mut self, place: [f64; 3], wanted: [u8; 3], case: &str) {
        let params = self.params;
        assert_near(self.colour_at(&params, place), wanted, case);
    }
}

#[track_caller]
fn assert_near(found: [u8; 3], wanted: [u8; 3], case: &str) {
    let is_near =
        found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= TOLERANCE);
    assert!(is_near, "{case}: {found:?} is not {wanted:?}");
}

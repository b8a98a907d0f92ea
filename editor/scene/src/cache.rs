//! What scenes share: one device's pipelines, and each game's textures and models.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use jamb_assets::Game;
use jamb_job::{Wake, no_wake};
use jamb_render::{Colour, Gpu, Renderer};

use crate::materials::MaterialCache;
use crate::models::Models;
use crate::texture_loader::TextureLoader;
use crate::view_params::Options;

/// A handle: clones refer to the same cache. Make one for a window, and give each scene a clone.
#[derive(Clone)]
pub struct SceneCache {
    /// Holds the pipelines, and never a texture.
    renderer: Arc<Renderer>,
    wake: Wake,
    /// A game's assets are freed with the last scene that shows it.
    games: Arc<Mutex<Vec<Weak<SharedAssets>>>>,
}

/// One game's textures and models on the device.
pub(crate) struct GameAssets {
    pub renderer: Renderer,
    pub materials: MaterialCache,
    pub textures: TextureLoader,
    pub models: Models,
}

pub(crate) struct SharedAssets {
    pub game: Arc<Game>,
    assets: Mutex<GameAssets>,
}

impl SharedAssets {
    pub fn lock(&self) -> MutexGuard<'_, GameAssets> {
        self.assets.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl SceneCache {
    pub fn new(gpu: Gpu) -> Self {
        Self { renderer: Arc::new(Renderer::new(gpu)), wake: no_wake(), games: Arc::default() }
    }

    /// `wake` is called from a worker thread whenever a texture is ready for the next sync.
    pub fn with_waker(self, wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self { wake: Arc::new(wake), ..self }
    }

    /// Compiles what a textured 3D view nearly always needs, for which a map need not be read yet.
    pub fn warm_up(&self) {
        let mut style = Options::default().style();
        // Indoors no backdrop shows.
        style.grid.iter_mut().for_each(|grid| grid.backdrop = Colour::CLEAR);
        self.renderer.warm_up(style);
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    pub(crate) fn wake(&self) -> Wake {
        self.wake.clone()
    }

    pub(crate) fn empty_renderer(&self) -> Renderer {
        self.renderer.sibling()
    }

    pub(crate) fn assets_of(&self, game: &Arc<Game>) -> Arc<SharedAssets> {
        let mut games = self.games.lock().unwrap_or_else(PoisonError::into_inner);
        games.retain(|assets| assets.strong_count() > 0);
        let mut in_use = games.iter().filter_map(Weak::upgrade);
        if let Some(shared) = in_use.find(|shared| Arc::ptr_eq(&shared.game, game)) {
            return shared;
        }
        let assets = Mutex::new(GameAssets {
            renderer: self.empty_renderer(),
            materials: MaterialCache::default(),
            textures: TextureLoader::new(game.clone(), self.wake.clone()),
            models: Models::default(),
        });
        let shared = Arc::new(SharedAssets { game: game.clone(), assets });
        games.push(Arc::downgrade(&shared));
        shared
    }
}

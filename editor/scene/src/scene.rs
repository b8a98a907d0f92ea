//! The scene as a window sees it: sync, then draw.

use std::sync::Arc;
use std::time::Duration;

use jamb_assets::materials::Image;
use jamb_light::Probe;
use jamb_render::{Error, Frame, FrameReport, Gpu, Target, TextureSlot};

use crate::baked_light::BakedLight;
use crate::cache::{GameAssets, SceneCache, SharedAssets};
use crate::compose::{Prepared, with_frame};
use crate::culling::Culling;
use crate::game_view::GameView;
use crate::label::Label;
use crate::light_job::{LightFailure, LightJob, LightRequest, LightStatus, LightUpdate};
use crate::retained::{Content, Retained};
use crate::texture_loader::Progress;
use crate::view_params::ViewParams;
use crate::volumes::Volumes;

/// What drawing a view gives besides the image in its target.
pub struct Drawn {
    pub labels: Vec<Label>,
    pub report: FrameReport,
}

/// One map's meshes, shared by all its views.
pub struct Scene {
    cache: SceneCache,
    /// `None` until the first [`Self::sync`].
    loaded: Option<Loaded>,
}

struct Loaded {
    retained: Retained,
    shared: Arc<SharedAssets>,
    /// The count of uploaded textures when this scene last took some in.
    textures_seen: usize,
    /// Whether a view that was drawn since then lacked one.
    lacks_textures: bool,
    /// What walls hid from the views that were last drawn. It is decoded once all else is.
    upcoming: Vec<TextureSlot>,
    light_job: Option<LightJob>,
    game_view: GameView,
}

impl Loaded {
    /// Asks for the textures that the view lacks, and waits that long for them before it draws.
    fn draw(&mut self, target: &mut Target, params: &ViewParams, patience: Duration) -> Drawn {
        let Self { retained, shared, light_job, game_view, .. } = self;
        let assets = &mut *shared.lock();
        let is_baked = light_job.as_ref().is_some_and(LightJob::has_light)
            && !retained.light.as_ref().is_some_and(BakedLight::is_full);
        let effects = &game_view.effects(retained, assets, params, is_baked);
        let is_software = assets.renderer.gpu().is_software();
        let culling = &Culling::new(retained, &assets.materials, params, is_software, patience);
        let lights = effects.lights.as_deref().unwrap_or_default();
        retained.prepare(assets, params, lights, |chunk, is_selected| {
            culling.hides_part(chunk, is_selected)
        });
        let lightmaps = retained.light.as_ref().map(|light| &light.atlas);
        let lightmaps = if is_baked { lightmaps } else { None };
        let GameAssets { renderer, materials, textures, models } = assets;
        let map = Prepared {
            retained,
            materials,
            models,
            effects,
            culling,
            volumes: game_view.volumes.as_ref(),
            lightmaps,
        };
        let (report, labels) = with_frame(Some(map), params, |frame| {
            if !patience.is_zero() {
                renderer.rehearse(frame, |lacking| textures.request_all(materials, lacking));
                textures.receive(renderer, patience);
            }
            renderer.draw(target, frame)
        });
        textures.request_all(materials, &report.waiting);
        self.lacks_textures |= !report.waiting.is_empty();
        if !report.upcoming.is_empty() {
            self.upcoming.clone_from(&report.upcoming);
        }
        Drawn { labels, report }
    }
}

impl Scene {
    pub fn new(cache: SceneCache) -> Self {
        Self { cache, loaded: None }
    }

    /// A scene that needs no display.
    pub fn headless() -> Result<Self, Error> {
        Ok(Self::new(SceneCache::new(Gpu::headless()?)))
    }

    /// Catches up with the content and takes in decoded textures. Returns whether views need drawing again.
    pub fn sync(&mut self, content: &Content) -> bool {
        self.loaded.take_if(|loaded| !Arc::ptr_eq(&loaded.shared.game, content.game));
        let Some(loaded) = &mut self.loaded else {
            let shared = self.cache.assets_of(content.game);
            let retained = Retained::new(&mut shared.lock(), content);
            let textures_seen = shared.lock().textures.uploaded;
            self.loaded = Some(Loaded {
                retained,
                shared,
                textures_seen,
                lacks_textures: false,
                upcoming: Vec::new(),
                light_job: None,
                game_view: GameView::default(),
            });
            return true;
        };
        let assets = &mut *loaded.shared.lock();
        let has_changed = loaded.retained.follow(assets, content);
        assets.textures.receive(&mut assets.renderer, Duration::ZERO);
        let has_new_textures = loaded.textures_seen != assets.textures.uploaded;
        loaded.textures_seen = assets.textures.uploaded;
        if assets.textures.progress().is_none() {
            assets.textures.request_all(&assets.materials, &std::mem::take(&mut loaded.upcoming));
        }
        has_changed || (has_new_textures && std::mem::take(&mut loaded.lacks_textures))
    }

    /// Takes in what has been baked, and keeps a bake running for the content that was last synced.
    /// `None` pauses it. Never waits. Returns whether views need drawing again.
    pub fn sync_light(&mut self, request: Option<&LightRequest>) -> bool {
        self.advance_light(request, Duration::ZERO)
    }

    /// As [`Self::sync_light`], but waits until the light is whole.
    pub fn finish_light(&mut self, request: &LightRequest) {
        self.sync_light(Some(request));
        while self
            .loaded
            .as_ref()
            .and_then(|it| it.light_job.as_ref())
            .is_some_and(LightJob::is_running)
        {
            self.advance_light(Some(request), Duration::MAX);
        }
    }

    fn advance_light(&mut self, request: Option<&LightRequest>, patience: Duration) -> bool {
        let Some(Loaded { retained, shared, light_job, .. }) = &mut self.loaded else {
            return false;
        };
        if let Some(LightRequest { options, .. }) = request
            && light_job.as_ref().is_none_or(|job| job.options != *options)
        {
            *light_job =
                Some(LightJob::new(shared.game.clone(), options.clone(), self.cache.wake()));
        }
        let Some(job) = light_job else { return false };
        let was_shown = job.has_light();
        let updates = job.receive(patience);
        match request {
            Some(request) => job.follow(&retained.document, request.focus),
            None => job.pause(),
        }
        let has_changed = !updates.is_empty() || job.has_light() != was_shown;
        let assets = &*shared.lock();
        for update in updates {
            let light = retained.light.get_or_insert_with(|| {
                let overbright = shared.game.profile.engine.overbright();
                BakedLight::new(assets.renderer.new_lightmaps(), overbright)
            });
            match update {
                LightUpdate::Layout(layout) => light.receive_layout(layout),
                LightUpdate::Image(image) => light.receive_image(image),
            }
        }
        retained.settle_light(assets) || has_changed
    }

    /// `None` until light has been asked for.
    pub fn light_status(&self) -> Option<LightStatus> {
        let Loaded { retained, light_job, .. } = self.loaded.as_ref()?;
        if retained.light.as_ref().is_some_and(BakedLight::is_full) {
            return Some(LightStatus::Failed(Arc::new(LightFailure::AtlasFull)));
        }
        light_job.as_ref().map(LightJob::status)
    }

    /// Whether a view was to be lit by volumes, and was drawn unlit because the map has none.
    pub fn lacks_light_volumes(&self) -> bool {
        let volumes = self.loaded.as_ref().and_then(|loaded| loaded.game_view.volumes.as_ref());
        volumes.is_some_and(Volumes::is_empty)
    }

    /// The map's keys that its light does not follow.
    pub fn ignored_light_keys(&self) -> &[&'static str] {
        let job = self.loaded.as_ref().and_then(|loaded| loaded.light_job.as_ref());
        job.map_or(&[], |job| &job.ignored_keys)
    }

    /// Reads single luxels. `None` while a bake runs.
    pub fn light_probe(&self) -> Option<Probe<'_>> {
        self.loaded.as_ref()?.light_job.as_ref()?.baker.as_ref()?.probe()
    }

    /// Frees the meshes, and the textures and models too unless another scene shares them.
    pub fn clear(&mut self) {
        self.loaded = None;
    }

    /// `None` when no texture is being decoded.
    pub fn progress(&self) -> Option<Progress> {
        self.loaded.as_ref()?.shared.lock().textures.progress()
    }

    /// Whether a view was drawn without a texture that is still being decoded.
    pub fn awaits_textures(&self) -> bool {
        self.progress().is_some() && self.loaded.as_ref().is_some_and(|it| it.lacks_textures)
    }

    /// Why textures that exist could not be decoded.
    pub fn texture_failures(&self) -> Vec<String> {
        self.loaded.as_ref().map_or_else(Vec::new, |it| it.shared.lock().textures.failures.clone())
    }

    /// How many objects have been turned into triangles since the scene was last cleared.
    pub fn objects_meshed(&self) -> usize {
        self.loaded.as_ref().map_or(0, |loaded| loaded.retained.meshed)
    }

    /// Draws into `target`, whose [`view`](Target::view) is then ready to show. Faces whose textures are not
    /// decoded yet are grey, and decoding starts.
    pub fn draw(&mut self, target: &mut Target, params: &ViewParams) -> Drawn {
        self.draw_within(target, params, Duration::ZERO)
    }

    /// As [`Self::draw`], after waiting that long at most for the textures that the view shows.
    pub fn draw_within(
        &mut self,
        target: &mut Target,
        params: &ViewParams,
        patience: Duration,
    ) -> Drawn {
        let Some(loaded) = &mut self.loaded else {
            let draw = |frame: &Frame| self.cache.empty_renderer().draw(target, frame);
            let (report, labels) = with_frame(None, params, draw);
            return Drawn { labels, report };
        };
        loaded.draw(target, params, patience)
    }

    /// Draws a view with all its textures, and reads it back. Labels are not painted.
    pub fn render_image(&mut self, params: &ViewParams) -> Result<Image, Error> {
        let [width, height] = params.size_pixels();
        let limit = self.gpu().max_target_side();
        if !(1..=limit).contains(&width) || !(1..=limit).contains(&height) {
            return Err(Error::BadSize { width, height, limit });
        }
        let mut target = Target::default();
        self.draw_within(&mut target, params, Duration::MAX);
        Ok(Image { width, height, rgba: target.read_pixels(self.gpu())? })
    }

    pub fn gpu(&self) -> &Gpu {
        self.cache.gpu()
    }
}

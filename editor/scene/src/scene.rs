//! The scene as a window sees it: sync, then draw.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use jamb_assets::materials::Image;
use jamb_document::EntityId;
use jamb_geometry::Aabb;
use jamb_light::Probe;
use jamb_render::{
    Colour, Error, Frame, FrameReport, Glow, Gpu, Instance, Lightmaps, Overlay, Renderer, Target,
};

use crate::baked_light::BakedLight;
use crate::cache::{GameAssets, SceneCache, SharedAssets};
use crate::chunks::Highlight;
use crate::culling::Culling;
use crate::entity_names;
use crate::game_view::{Effects, GameView};
use crate::label::Label;
use crate::light_job::{LightFailure, LightJob, LightRequest, LightStatus, LightUpdate};
use crate::marks::Marks;
use crate::palette::{LOCKED_TINT, SELECTION_TINT};
use crate::retained::{Content, Retained};
use crate::shapes::ARROW_REACH;
use crate::texture_loader::Progress;
use crate::view_params::ViewParams;
use crate::volumes::{Volumes, may_cast_shadow};

const GHOST_OPACITY: f32 = 0.45;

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
    light_job: Option<LightJob>,
    game_view: GameView,
}

/// A map that is ready to be drawn in one view.
#[derive(Clone, Copy)]
struct Prepared<'a> {
    retained: &'a Retained,
    assets: &'a GameAssets,
    effects: &'a Effects,
    culling: &'a Culling,
    volumes: Option<&'a Volumes>,
    lightmaps: Option<&'a Lightmaps>,
}

impl Loaded {
    /// Hands the view's frame to the renderer through `consume`, and asks for the textures that it lacks.
    fn show(
        &mut self,
        params: &ViewParams,
        consume: impl FnOnce(&Renderer, &Frame) -> FrameReport,
    ) -> Drawn {
        let Self { retained, shared, light_job, game_view, .. } = self;
        let assets = &mut *shared.lock();
        let is_baked = light_job.as_ref().is_some_and(LightJob::has_light)
            && !retained.light.as_ref().is_some_and(BakedLight::is_full);
        let effects = &game_view.effects(retained, assets, params, is_baked);
        let culling = &Culling::new(retained, &assets.materials, params);
        let lights = effects.lights.as_deref().unwrap_or_default();
        retained.prepare(assets, params, lights, |chunk| culling.hides_chunk(chunk));
        let lightmaps = retained.light.as_ref().map(|light| &light.atlas);
        let lightmaps = if is_baked { lightmaps } else { None };
        let map = Prepared {
            retained,
            assets,
            effects,
            culling,
            volumes: game_view.volumes.as_ref(),
            lightmaps,
        };
        let (report, labels) =
            with_frame(Some(map), params, |frame| consume(&assets.renderer, frame));
        for &slot in &report.waiting {
            if let Some(source) = assets.materials.source_of(slot) {
                assets.textures.request(slot, source);
            }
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
            let game_view = GameView::default();
            self.loaded =
                Some(Loaded { retained, shared, textures_seen, light_job: None, game_view });
            return true;
        };
        let assets = &mut *loaded.shared.lock();
        let has_changed = loaded.retained.follow(assets, content);
        assets.textures.receive(&mut assets.renderer, Duration::ZERO);
        let has_new_textures = loaded.textures_seen != assets.textures.uploaded;
        loaded.textures_seen = assets.textures.uploaded;
        has_changed || has_new_textures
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
        let Some(loaded) = &mut self.loaded else {
            let draw = |frame: &Frame| self.cache.empty_renderer().draw(target, frame);
            let (report, labels) = with_frame(None, params, draw);
            return Drawn { labels, report };
        };
        loaded.show(params, |renderer, frame| renderer.draw(target, frame))
    }

    /// Decodes the textures that a view needs, and waits for them.
    pub fn load_textures(&mut self, params: &ViewParams) {
        self.load_textures_within(params, Duration::MAX);
    }

    /// As [`Self::load_textures`], but those that take longer arrive with a later [`Self::sync`].
    pub fn load_textures_within(&mut self, params: &ViewParams, patience: Duration) {
        let Some(loaded) = &mut self.loaded else { return };
        loaded.show(params, Renderer::dry_run);
        let assets = &mut *loaded.shared.lock();
        assets.textures.receive(&mut assets.renderer, patience);
        loaded.textures_seen = assets.textures.uploaded;
    }

    /// Draws a view with all its textures, and reads it back. Labels are not painted.
    pub fn render_image(&mut self, params: &ViewParams) -> Result<Image, Error> {
        let [width, height] = params.size_pixels();
        let limit = self.gpu().max_target_side();
        if !(1..=limit).contains(&width) || !(1..=limit).contains(&height) {
            return Err(Error::BadSize { width, height, limit });
        }
        self.load_textures(params);
        let mut target = Target::default();
        self.draw(&mut target, params);
        Ok(Image { width, height, rgba: target.read_pixels(self.gpu())? })
    }

    pub fn gpu(&self) -> &Gpu {
        self.cache.gpu()
    }
}

/// Composes a view's frame and lends it to `consume`.
fn with_frame<T>(
    map: Option<Prepared>,
    params: &ViewParams,
    consume: impl FnOnce(&Frame) -> T,
) -> (T, Vec<Label>) {
    let projector = params.projector();
    let mut marks = Marks {
        projector: &projector,
        palette: &params.options.palette,
        overlay: Overlay::default(),
        labels: Vec::new(),
    };
    let shows_aids = !params.options.is_playing;
    if shows_aids && let Some(Prepared { retained, .. }) = map {
        add_guides(&mut marks, retained, params);
    }
    if let Some(overlay) = params.overlay {
        marks.add_tool_overlay(overlay);
    }
    if shows_aids && let Some(Prepared { retained, assets, .. }) = map {
        entity_names::add_names(&mut marks.labels, retained, &assets.materials, params, &projector);
    }
    if params.viewpoint.is_some()
        && let Some(moment) = params.moment
    {
        marks.fade(moment.fade);
    }
    let (instances, glows) = map.map(|map| gather(map, params)).unwrap_or_default();
    let frame = Frame {
        camera: *projector.camera(),
        size_pixels: params.size_pixels(),
        pixels_per_point: params.pixels_per_point,
        style: params.style(),
        instances: &instances,
        glows: &glows,
        overlay: &marks.overlay,
        lightmaps: map.and_then(|map| map.lightmaps),
        shader_time: params.shows_shaders().then_some(params.options.seconds),
        fogs: map.map_or(&[], |map| &map.effects.fogs),
        lights: map.and_then(|map| map.effects.lights.as_deref()),
    };
    (consume(&frame), marks.labels)
}

fn add_guides(marks: &mut Marks, retained: &Retained, params: &ViewParams) {
    let centre = |id: EntityId| -> Option<DVec3> {
        if retained.hidden.contains(&id) {
            return None;
        }
        let visual = retained.visuals.get(&id)?;
        Some(
            params
                .world_from_drawn(Some(id), retained.selected.contains(&id))
                .transform_point3(visual.bounds.center()),
        )
    };
    for link in &retained.links {
        if let (Some(from), Some(to)) = (centre(link.from), centre(link.to)) {
            marks.link(from, to);
        }
    }
    for (&id, visual) in retained.guided.iter().filter_map(|id| retained.visuals.get_key_value(id))
    {
        if let Some(direction) = visual.facing
            && !visual.is_point
        {
            let moved = params.world_from_drawn(Some(id), true);
            let reach = direction.abs().dot(visual.bounds.size()) / 2.0 + ARROW_REACH;
            let ends = [0.0, reach].map(|along| visual.bounds.center() + direction * along);
            marks.arrow(ends.map(|end| moved.transform_point3(end)), visual.colour);
        }
    }
    for door in &retained.doors {
        door.mark(marks, &params.options, &params.world_from_selection);
    }
}

fn gather<'a>(map: Prepared<'a>, params: &ViewParams) -> (Vec<Instance<'a>>, Vec<Glow>) {
    let Prepared { retained, assets, effects, culling, volumes, .. } = map;
    let lights = effects.lights.as_deref().unwrap_or_default();
    let options = &params.options;
    let selection = options.palette.selection;
    let placed = |mesh, entity: Option<EntityId>, is_selected: bool| {
        let is_marked = is_selected && !options.is_playing;
        Instance {
            world_from_mesh: params.world_from_drawn(entity, is_selected),
            tint: if is_marked { selection.faded(SELECTION_TINT) } else { Colour::CLEAR },
            highlight: is_marked.then_some(selection),
            casts_shadows: entity.zip(volumes).is_none_or(|(id, it)| it.casts_shadows(id)),
            ..Instance::new(mesh)
        }
    };
    let mut instances = Vec::new();
    let mut glows = Vec::new();
    let surrounds_eye = |id| {
        retained.visuals.get(&id).is_some_and(|visual| visual.surrounds_eye(&params.view.camera))
    };
    let is_left_out = |id| surrounds_eye(id) || params.hides(id);
    let doors = if options.is_playing { &[][..] } else { &retained.doors };
    let meshed =
        retained.chunks.iter().filter(|it| it.parts.iter().any(|part| part.mesh.is_some()));
    for chunk in meshed.filter(|chunk| !chunk.mover().is_some_and(is_left_out)) {
        let door = chunk.mover().and_then(|id| doors.iter().find(|door| door.entity == id));
        let posed = || chunk.bounds.transformed(&params.world_from_drawn(chunk.mover(), false));
        let is_culled =
            culling.hides_chunk(chunk) && door.is_none() && !may_cast_shadow(lights, posed());
        for (part, highlight) in chunk.parts.iter().zip(Highlight::ALL) {
            let Some(mesh) = &part.mesh else { continue };
            if is_culled && highlight != Highlight::Selected {
                continue;
            }
            let mut instance = placed(mesh, chunk.mover(), highlight == Highlight::Selected);
            if highlight == Highlight::Locked && !options.is_playing {
                instance.tint = options.palette.locked.faded(LOCKED_TINT);
            }
            instances.push(instance);
            let Some(door) = door else { continue };
            instances.extend(door.open_poses().map(|open_from_drawn| Instance {
                world_from_mesh: params.world_from_selection * open_from_drawn,
                tint: door.colour(options).faded(0.45),
                opacity: GHOST_OPACITY,
                highlight: Some(door.colour(options).faded(0.7)),
                ..Instance::new(mesh)
            }));
        }
    }
    let projector = params.projector();
    let may_show = |bounds: Aabb| {
        let bounds = bounds.grown(retained.widest_reach);
        projector.sees_box(bounds.center(), bounds.size() / 2.0) || may_cast_shadow(lights, bounds)
    };
    for (id, visual) in retained.visuals_near(params, may_show).filter(|&(id, _)| !params.hides(id))
    {
        let is_selected = retained.selected.contains(&id);
        if let Some((key, drawn_from_model)) = &visual.model
            && !visual.surrounds_eye(&params.view.camera)
            && let Some(model) = assets.models.mesh(key)
        {
            let lit = retained.lit_models.get(&id).filter(|(lit_key, _)| lit_key == key);
            let instance = placed(lit.map_or(&model.mesh, |(_, mesh)| mesh), Some(id), is_selected);
            let world_from_model = instance.world_from_mesh * *drawn_from_model;
            let bounds = model.bounds(&world_from_model);
            if is_selected || !culling.hides_box(bounds) || may_cast_shadow(lights, bounds) {
                instances.push(Instance {
                    world_from_mesh: model.as_seen(world_from_model, &params.view.camera),
                    is_model: true,
                    ..instance
                });
            }
        }
        let moved =
            |position| params.world_from_drawn(Some(id), is_selected).transform_point3(position);
        glows.extend(visual.glow.map(|glow| Glow { position: moved(glow.position), ..glow }));
    }
    // Where volumes light the view, these are among them.
    let scripted = if effects.lights.is_none() { params.moment } else { None };
    glows.extend(scripted.iter().flat_map(|moment| &moment.lights).map(|light| Glow {
        position: light.position.as_dvec3(),
        radius: f64::from(light.radius),
        colour: Colour::from_unit(light.colour.into()),
    }));
    if !options.is_playing {
        for (id, mesh) in &retained.face_markers {
            instances.push(Instance { tint: selection, ..placed(mesh, Some(*id), true) });
        }
    }
    (instances, glows)
}

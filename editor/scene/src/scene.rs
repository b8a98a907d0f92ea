//! The scene as a window sees it: sync, then draw.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use jamb_assets::materials::Image;
use jamb_document::EntityId;
use jamb_geometry::Aabb;
use jamb_light::Probe;
use jamb_render::{Colour, Error, Frame, FrameReport, Glow, Gpu, Instance, Overlay, Target};

use crate::baked_light::BakedLight;
use crate::cache::{GameAssets, SceneCache, SharedAssets};
use crate::chunks::Highlight;
use crate::entity_names;
use crate::label::Label;
use crate::light_job::{LightFailure, LightJob, LightRequest, LightStatus, LightUpdate};
use crate::marks::Marks;
use crate::palette::{LOCKED_TINT, SELECTION_TINT};
use crate::retained::{Content, Retained};
use crate::shapes::ARROW_REACH;
use crate::texture_loader::Progress;
use crate::view_params::ViewParams;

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
            self.loaded = Some(Loaded { retained, shared, textures_seen, light_job: None });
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
        let Some(Loaded { retained, shared, light_job, .. }) = &mut self.loaded else {
            let draw = |frame: &Frame| self.cache.empty_renderer().draw(target, frame);
            let (report, labels) = with_frame(None, params, draw);
            return Drawn { labels, report };
        };
        let assets = &mut *shared.lock();
        retained.prepare(assets, params);
        let is_lit = light_job.as_ref().is_some_and(LightJob::has_light);
        let lightmaps = retained.light.as_ref().map(|light| &light.atlas);
        let lightmaps = if is_lit { lightmaps } else { None };
        let draw = |frame: &Frame| assets.renderer.draw(target, &Frame { lightmaps, ..*frame });
        let (report, labels) = with_frame(Some((retained, assets)), params, draw);
        request_textures(assets, &report);
        Drawn { labels, report }
    }

    /// Decodes the textures that a view needs, and waits for them.
    pub fn load_textures(&mut self, params: &ViewParams) {
        self.load_textures_within(params, Duration::MAX);
    }

    /// As [`Self::load_textures`], but those that take longer arrive with a later [`Self::sync`].
    pub fn load_textures_within(&mut self, params: &ViewParams, patience: Duration) {
        let Some(Loaded { retained, shared, textures_seen, .. }) = &mut self.loaded else { return };
        let assets = &mut *shared.lock();
        retained.prepare(assets, params);
        let (report, _) =
            with_frame(Some((retained, assets)), params, |frame| assets.renderer.dry_run(frame));
        request_textures(assets, &report);
        assets.textures.receive(&mut assets.renderer, patience);
        *textures_seen = assets.textures.uploaded;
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

fn request_textures(assets: &mut GameAssets, report: &FrameReport) {
    for &slot in &report.waiting {
        if let Some(name) = assets.materials.material_in(slot) {
            assets.textures.request(slot, name);
        }
    }
}

/// Composes a view's frame and lends it to `consume`.
fn with_frame<T>(
    map: Option<(&Retained, &GameAssets)>,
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
    if shows_aids && let Some((retained, _)) = map {
        add_guides(&mut marks, retained, params);
    }
    if let Some(overlay) = params.overlay {
        marks.add_tool_overlay(overlay);
    }
    if shows_aids && let Some((retained, assets)) = map {
        entity_names::add_names(&mut marks.labels, retained, &assets.materials, params, &projector);
    }
    if params.viewpoint.is_some()
        && let Some(moment) = params.moment
    {
        marks.fade(moment.fade);
    }
    let (instances, glows) =
        map.map(|(retained, assets)| gather(retained, assets, params)).unwrap_or_default();
    let frame = Frame {
        camera: *projector.camera(),
        size_pixels: params.size_pixels(),
        pixels_per_point: params.pixels_per_point,
        style: params.style(),
        instances: &instances,
        glows: &glows,
        overlay: &marks.overlay,
        lightmaps: None,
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

fn gather<'a>(
    retained: &'a Retained,
    assets: &'a GameAssets,
    params: &ViewParams,
) -> (Vec<Instance<'a>>, Vec<Glow>) {
    let options = &params.options;
    let selection = options.palette.selection;
    let placed = |mesh, entity, is_selected: bool| {
        let is_marked = is_selected && !options.is_playing;
        Instance {
            world_from_mesh: params.world_from_drawn(entity, is_selected),
            tint: if is_marked { selection.faded(SELECTION_TINT) } else { Colour::CLEAR },
            highlight: is_marked.then_some(selection),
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
        for (part, highlight) in chunk.parts.iter().zip(Highlight::ALL) {
            let Some(mesh) = &part.mesh else { continue };
            let mut instance = placed(mesh, chunk.mover(), highlight == Highlight::Selected);
            if highlight == Highlight::Locked && !options.is_playing {
                instance.tint = options.palette.locked.faded(LOCKED_TINT);
            }
            instances.push(instance);
            let Some(door) = door else { continue };
            instances.extend(door.open_poses().map(|open_from_drawn| Instance {
                mesh,
                world_from_mesh: params.world_from_selection * open_from_drawn,
                tint: door.colour(options).faded(0.45),
                opacity: GHOST_OPACITY,
                highlight: Some(door.colour(options).faded(0.7)),
            }));
        }
    }
    let projector = params.projector();
    let may_show =
        |it: Aabb| projector.sees_box(it.center(), it.size() / 2.0 + retained.widest_reach);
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
            instances.push(Instance {
                world_from_mesh: model.as_seen(world_from_model, &params.view.camera),
                ..instance
            });
        }
        let moved =
            |position| params.world_from_drawn(Some(id), is_selected).transform_point3(position);
        glows.extend(visual.glow.map(|glow| Glow { position: moved(glow.position), ..glow }));
    }
    glows.extend(params.moment.iter().flat_map(|moment| &moment.lights).map(|light| Glow {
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

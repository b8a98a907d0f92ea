//! The scene as a window sees it: sync, then draw.

use std::sync::Arc;
use std::time::Duration;

use glam::DVec3;
use jamb_assets::materials::Image;
use jamb_document::EntityId;
use jamb_geometry::Aabb;
use jamb_render::{Colour, Error, Frame, FrameReport, Glow, Gpu, Instance, Renderer, Target, wgpu};

use crate::chunks::Standing;
use crate::marks::Marks;
use crate::palette::{LOCKED_TINT, SELECTION_TINT};
use crate::pictures::Waker;
use crate::retained::Retained;
use crate::{Content, Label, Progress, Shot, labels};

const GHOST_OPACITY: f32 = 0.45;

/// What drawing a view gives besides the picture in its target.
pub struct Drawn {
    pub labels: Vec<Label>,
    pub report: FrameReport,
}

/// A map's meshes and pictures on one device, shared by all its views.
pub struct Scene {
    renderer: Renderer,
    waker: Option<Waker>,
    retained: Option<Retained>,
}

impl Scene {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        Self::on(Gpu::new(device, queue))
    }

    pub fn on(gpu: Gpu) -> Self {
        Self { renderer: Renderer::new(gpu), waker: None, retained: None }
    }

    /// A scene that needs no display.
    pub fn headless() -> Result<Self, Error> {
        Gpu::headless().map(Self::on)
    }

    /// `wake` is called from a worker thread whenever a picture is ready for the next [`sync`](Self::sync).
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.waker = Some(Arc::new(wake));
    }

    /// Catches up with the content and takes in decoded pictures. Returns whether views need drawing again.
    pub fn sync(&mut self, content: &Content) -> bool {
        self.retained.take_if(|retained| !Arc::ptr_eq(&retained.game, content.game));
        let Some(retained) = &mut self.retained else {
            self.retained = Some(Retained::new(&mut self.renderer, content));
            return true;
        };
        retained.follow(&mut self.renderer, content)
            | retained.pictures.receive(&mut self.renderer, Duration::ZERO)
    }

    /// Frees all meshes and pictures: for opening another map, or when the game's materials changed in place.
    pub fn clear(&mut self) {
        self.retained = None;
    }

    /// `None` when no picture is being decoded.
    pub fn progress(&self) -> Option<Progress> {
        self.retained.as_ref()?.pictures.progress()
    }

    /// Why pictures that exist could not be decoded.
    pub fn picture_failures(&self) -> &[String] {
        self.retained.as_ref().map_or(&[], |retained| &retained.pictures.failures)
    }

    /// How many objects have been turned into triangles since the scene was last cleared.
    pub fn objects_meshed(&self) -> usize {
        self.retained.as_ref().map_or(0, |retained| retained.meshed)
    }

    /// Draws into `target`, whose [`view`](Target::view) is then ready to show. Faces whose pictures are not
    /// decoded yet are grey, and decoding starts.
    pub fn draw(&mut self, target: &mut Target, shot: &Shot) -> Drawn {
        self.prepare(shot);
        let (report, labels) =
            with_frame(self.retained.as_ref(), shot, |frame| self.renderer.draw(target, frame));
        self.ask_for_pictures(&report);
        Drawn { labels, report }
    }

    /// Decodes the pictures that a shot needs, and waits for them.
    pub fn load_pictures(&mut self, shot: &Shot) {
        self.load_pictures_within(shot, Duration::MAX);
    }

    /// As [`Self::load_pictures`], but those that take longer arrive with a later [`Self::sync`].
    pub fn load_pictures_within(&mut self, shot: &Shot, patience: Duration) {
        self.prepare(shot);
        let (report, _) =
            with_frame(self.retained.as_ref(), shot, |frame| self.renderer.survey(frame));
        self.ask_for_pictures(&report);
        if let Some(retained) = &mut self.retained {
            retained.pictures.receive(&mut self.renderer, patience);
        }
    }

    /// Draws a shot with all its pictures, and reads it back. Labels are not painted.
    pub fn render_image(&mut self, shot: &Shot) -> Result<Image, Error> {
        let ([width, height], limit) = (shot.size_pixels(), self.renderer.gpu().max_target_side());
        if !(1..=limit).contains(&width) || !(1..=limit).contains(&height) {
            return Err(Error::BadSize { width, height, limit });
        }
        self.load_pictures(shot);
        let mut target = Target::default();
        self.draw(&mut target, shot);
        Ok(Image { width, height, rgba: target.read_pixels(self.renderer.gpu())? })
    }

    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    fn prepare(&mut self, shot: &Shot) {
        self.retained.iter_mut().for_each(|retained| retained.prepare(self.renderer.gpu(), shot));
    }

    fn ask_for_pictures(&mut self, report: &FrameReport) {
        let Some(Retained { paints, pictures, .. }) = &mut self.retained else { return };
        for &slot in &report.waiting {
            if let Some(name) = paints.material_in(slot) {
                pictures.ask(slot, name, self.waker.as_ref());
            }
        }
    }
}

/// Composes a shot's frame and lends it to `consume`.
fn with_frame<T>(
    retained: Option<&Retained>,
    shot: &Shot,
    consume: impl FnOnce(&Frame) -> T,
) -> (T, Vec<Label>) {
    let projector = shot.projector();
    let (overlay, labels) = Default::default();
    let mut marks =
        Marks { projector: &projector, palette: &shot.options.palette, overlay, labels };
    if let Some(retained) = retained.filter(|_| !shot.options.is_playing) {
        add_guides(&mut marks, retained, shot);
    }
    if let Some(overlay) = shot.overlay {
        marks.add_tool_overlay(overlay);
    }
    if let Some(retained) = retained.filter(|_| !shot.options.is_playing) {
        labels::add_names(&mut marks.labels, retained, shot, &projector);
    }
    if let Some(moment) = shot.moment.filter(|_| shot.viewpoint.is_some()) {
        marks.fade(moment.fade);
    }
    let (instances, glows) = retained.map(|retained| gather(retained, shot)).unwrap_or_default();
    let frame = Frame {
        camera: *projector.camera(),
        size_pixels: shot.size_pixels(),
        pixels_per_point: shot.pixels_per_point,
        style: shot.style(),
        instances: &instances,
        glows: &glows,
        overlay: &marks.overlay,
    };
    (consume(&frame), marks.labels)
}

fn add_guides(marks: &mut Marks, retained: &Retained, shot: &Shot) {
    let centre = |id: EntityId| -> Option<DVec3> {
        let figure = retained.figures.get(&id).filter(|_| !retained.hidden.contains(&id))?;
        Some(
            shot.world_from_drawn(Some(id), retained.selected.contains(&id))
                .transform_point3(figure.bounds.center()),
        )
    };
    for link in &retained.links {
        if let (Some(from), Some(to)) = (centre(link.from), centre(link.to)) {
            marks.link(from, to);
        }
    }
    for door in &retained.doors {
        door.mark(marks, &shot.options, &shot.world_from_selection);
    }
}

fn gather<'a>(retained: &'a Retained, shot: &Shot) -> (Vec<Instance<'a>>, Vec<Glow>) {
    let options = &shot.options;
    let selection = options.palette.selection;
    let placed = |mesh, entity, is_selected: bool| {
        let is_marked = is_selected && !options.is_playing;
        Instance {
            world_from_mesh: shot.world_from_drawn(entity, is_selected),
            tint: if is_marked { selection.faded(SELECTION_TINT) } else { Colour::CLEAR },
            highlight: is_marked.then_some(selection),
            ..Instance::new(mesh)
        }
    };
    let (mut instances, mut glows) = (Vec::new(), Vec::new());
    let surrounds_eye = |id| {
        retained.figures.get(&id).is_some_and(|figure| figure.surrounds_eye(&shot.view.camera))
    };
    let is_left_out = |id| surrounds_eye(id) || shot.hides(id);
    let meshed =
        retained.chunks.iter().filter(|it| it.parts.iter().any(|part| part.mesh.is_some()));
    for chunk in meshed.filter(|chunk| !chunk.mover().is_some_and(is_left_out)) {
        let door = chunk
            .mover()
            .filter(|_| !options.is_playing)
            .and_then(|id| retained.doors.iter().find(|door| door.entity == id));
        for (part, standing) in chunk.parts.iter().zip(Standing::ALL) {
            let Some(mesh) = &part.mesh else { continue };
            let mut instance = placed(mesh, chunk.mover(), standing == Standing::Selected);
            if standing == Standing::Locked && !options.is_playing {
                instance.tint = options.palette.locked.faded(LOCKED_TINT);
            }
            instances.push(instance);
            instances.extend(door.map(|door| Instance {
                mesh,
                world_from_mesh: shot.world_from_selection * door.open_from_drawn(),
                tint: door.colour(options).faded(0.45),
                opacity: GHOST_OPACITY,
                highlight: Some(door.colour(options).faded(0.7)),
            }));
        }
    }
    let projector = shot.projector();
    let may_show =
        |it: Aabb| projector.sees_box(it.center(), it.size() / 2.0 + retained.widest_reach);
    for (id, figure) in retained.figures_near(shot, may_show).filter(|&(id, _)| !shot.hides(id)) {
        let is_selected = retained.selected.contains(&id);
        if let Some((key, drawn_from_model)) = &figure.model
            && !figure.surrounds_eye(&shot.view.camera)
            && let Some(mesh) = retained.models.mesh(key)
        {
            let instance = placed(mesh, Some(id), is_selected);
            instances.push(Instance {
                world_from_mesh: instance.world_from_mesh * *drawn_from_model,
                ..instance
            });
        }
        let moved =
            |position| shot.world_from_drawn(Some(id), is_selected).transform_point3(position);
        glows.extend(figure.glow.map(|glow| Glow { position: moved(glow.position), ..glow }));
    }
    glows.extend(shot.moment.iter().flat_map(|moment| &moment.lights).map(|light| Glow {
        position: light.position.as_dvec3(),
        radius: f64::from(light.radius),
        colour: Colour::from_unit(light.colour.into()),
    }));
    for (id, mesh) in retained.face_markers.iter().filter(|_| !options.is_playing) {
        instances.push(Instance { tint: selection, ..placed(mesh, Some(*id), true) });
    }
    (instances, glows)
}

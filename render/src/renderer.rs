//! Draws a frame into a target: the one path for windows, files and tests.

use std::collections::{BTreeSet, HashSet};
use std::sync::{Arc, OnceLock};

use glam::{DVec3, Vec2, Vec3};

use crate::bindings::{FrameBindings, GameResources, upload, view_bindings};
use crate::draw::{Draw, Stage};
use crate::interactions::LightPlan;
use crate::overlay::Flattened;
use crate::pipelines::Pipelines;
use crate::plan::Plan;
use crate::variants::{DepthTest, Pipeline};
use crate::{
    Camera, Colour, Frame, Gpu, Instance, Lens, Lightmaps, MeshBuilder, Occluder, Overlay, Paint,
    Shaders, Style, Target, TextureSlot, Textures, shadow_maps,
};

/// What a frame held.
#[derive(Clone, Debug, Default)]
pub struct FrameReport {
    /// The slots that the picture shows and that are still waiting for their pixels, in order.
    pub waiting: Vec<TextureSlot>,
    /// Likewise those of the meshes in view that walls hide, which a step may bring into sight.
    pub upcoming: Vec<TextureSlot>,
    pub draw_calls: usize,
}

/// The state that all views of one device share.
pub struct Renderer {
    gpu: Gpu,
    pipelines: Arc<Pipelines>,
    resources: OnceLock<GameResources>,
    pub textures: Textures,
    pub shaders: Shaders,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        Self::with_pipelines(Arc::new(Pipelines::new(&gpu)), gpu)
    }

    /// A renderer with no textures yet, which shares this one's pipelines.
    pub fn sibling(&self) -> Self {
        Self::with_pipelines(self.pipelines.clone(), self.gpu.clone())
    }

    fn with_pipelines(pipelines: Arc<Pipelines>, gpu: Gpu) -> Self {
        let textures = Textures::new(&gpu, &pipelines.page_layout);
        Self { gpu, pipelines, resources: OnceLock::new(), textures, shaders: Shaders::default() }
    }

    /// An empty atlas, for the frames of this renderer and its siblings.
    pub fn new_lightmaps(&self) -> Lightmaps {
        Lightmaps::new(&self.gpu, &self.pipelines.lightmap_layout)
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Queues the drawing and returns without waiting for it. The size is kept within what the device allows.
    pub fn draw(&self, target: &mut Target, frame: &Frame) -> FrameReport {
        let size = frame.size_pixels.map(|side| side.clamp(1, self.gpu.max_target_side()));
        let plan = Plan::new(frame, &self.shaders, &self.textures);
        self.submit(&plan, frame, target, size);
        self.report(&plan, frame)
    }

    /// Gives `request` the slots that the frame is waiting for, and then has the driver compile what
    /// the frame needs. A software driver does that at a pipeline's first use, on one core.
    pub fn rehearse(&self, frame: &Frame, request: impl FnOnce(&[TextureSlot])) {
        let mut plan = Plan::new(frame, &self.shaders, &self.textures);
        request(&self.report(&plan, frame).waiting);
        let mut tried = HashSet::new();
        plan.list.draws.retain(|draw| tried.insert(draw.pipeline));
        for Draw { indices, .. } in &mut plan.list.draws {
            // Whole triangles, and whole lines.
            indices.end = indices.end.min(indices.start + 6);
        }
        // Lights would draw their whole shadow maps.
        plan.list.draws.retain(|draw| draw.stage != Stage::Interactions);
        plan.lights = LightPlan::default();
        // Its code for reading a target depends on whether the sides are powers of two.
        let size = frame.size_pixels.map(|side| if side.is_power_of_two() { 2 } else { 3 });
        self.submit(&plan, frame, &mut Target::default(), size);
    }

    /// Has the driver compile what nearly every 3D view needs, before there is a map to draw.
    pub fn warm_up(&self, style: Style) {
        let corners = [Vec3::X, Vec3::Y, Vec3::Z];
        let mut mesh = MeshBuilder::default();
        for colour in [Colour::WHITE, Colour::WHITE.faded(0.5)] {
            mesh.polygon(Paint::plain(colour), Vec3::ONE, corners.map(|it| (it, Vec2::ZERO)));
        }
        mesh.edges(None, corners, [[0, 1]]);
        let Some(mesh) = mesh.finish(&self.gpu) else { return };
        let lens = Lens::Perspective { vertical_fov_degrees: 90.0, far: f64::INFINITY };
        let frame = Frame {
            camera: Camera { eye: DVec3::X * 8.0, forward: DVec3::NEG_X, up: DVec3::Z, lens },
            size_pixels: [3, 3],
            pixels_per_point: 1.0,
            style,
            instances: &[Instance::new(&mesh)],
            occluder: None,
            glows: &[],
            overlay: &Overlay::default(),
            lightmaps: None,
            shader_time: None,
            fogs: &[],
            lights: None,
        };
        self.draw(&mut Target::default(), &frame);
    }

    fn submit(&self, plan: &Plan, frame: &Frame, target: &mut Target, size: [u32; 2]) {
        let list = &plan.list;
        let placements = (!list.placements.is_empty())
            .then(|| upload(&self.gpu, &list.placements, wgpu::BufferUsages::VERTEX));
        let mut encoder =
            self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let shadows = shadow_maps::update(
            &self.gpu,
            &self.pipelines,
            &plan.lights.shadows,
            placements.as_ref(),
            &mut target.shadow_maps,
            &mut encoder,
        );
        let resources =
            || self.resources.get_or_init(|| GameResources::new(&self.gpu, &self.pipelines));
        let mut bindings = FrameBindings::default();
        let mut lightmaps = frame.lightmaps;
        if !plan.passes.uniforms.is_empty() {
            bindings.passes = resources().pass_bindings(&self.pipelines, &plan.passes.uniforms);
            lightmaps.get_or_insert(&resources().no_lightmaps);
        }
        for light in &plan.lights.layers {
            let shadow_map = light.shadow.map(|index| &shadows[index]);
            let group =
                resources().light_bindings(&self.pipelines, &self.textures, light, shadow_map);
            bindings.lights.push((group, light.scissor(size)));
        }
        bindings.lightmaps = lightmaps.map(|lightmaps| &lightmaps.bindings);

        let attachments = target.fit(&self.gpu, size);
        let resolver = self.pipelines.resolver.as_ref();
        let [r, g, b, _] = frame.style.background.to_unit().map(f64::from);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("view"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: attachments.multisampled.as_ref().unwrap_or(&attachments.colour),
                depth_slice: None,
                resolve_target: (attachments.multisampled.is_some() && resolver.is_none())
                    .then_some(&attachments.colour),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &attachments.depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_bind_group(0, &view_bindings(&self.gpu, &self.pipelines, plan.uniform), &[]);
        if let Some(placements) = &placements {
            pass.set_vertex_buffer(1, placements.slice(..));
        }
        let (solid, rest) = list
            .draws
            .split_at(list.draws.partition_point(|draw| draw.stage <= Stage::Interactions));
        self.draw_meshes(&mut pass, solid, &bindings);
        pass.set_scissor_rect(0, 0, size[0], size[1]);
        // After the solid faces, the backdrop is shaded only where they left the view empty.
        if frame.style.grid.is_some_and(|grid| grid.backdrop != Colour::CLEAR)
            && !frame.occluder.is_some_and(Occluder::hides_backdrop)
        {
            pass.set_pipeline(&self.pipelines.get(Pipeline::Backdrop));
            pass.draw(0..3, 0..1);
        }
        self.draw_meshes(&mut pass, rest, &bindings);
        self.draw_overlay(&mut pass, &frame.overlay.flatten(&plan.projector));
        drop(pass);
        if let Some((resolver, samples)) = resolver.zip(attachments.multisampled.as_ref()) {
            resolver.resolve(&mut encoder, samples, &attachments.colour);
        }
        self.gpu.queue.submit([encoder.finish()]);
    }

    fn draw_meshes(&self, pass: &mut wgpu::RenderPass, draws: &[Draw], bindings: &FrameBindings) {
        bindings.set_lightmaps(pass);
        let mut last: Option<&Draw> = None;
        for draw in draws {
            let is_new_pipeline = last.is_none_or(|last| last.pipeline != draw.pipeline);
            if is_new_pipeline {
                pass.set_pipeline(&self.pipelines.get(draw.pipeline));
            }
            if let Some(page) = draw.page
                && last.is_none_or(|last| last.page != draw.page)
            {
                pass.set_bind_group(1, self.textures.bindings(page), &[]);
            }
            if last.is_none_or(|last| last.bindings != draw.bindings) {
                bindings.set(pass, draw.bindings);
            }
            if is_new_pipeline || last.is_none_or(|last| !std::ptr::eq(last.mesh, draw.mesh)) {
                draw.set_buffers(pass);
            }
            pass.draw_indexed(draw.indices.clone(), 0, draw.placements.clone());
            last = Some(draw);
        }
    }

    fn draw_overlay(&self, pass: &mut wgpu::RenderPass, overlay: &Flattened) {
        for (layer, test) in
            [DepthTest::Behind, DepthTest::InFront, DepthTest::Always].into_iter().enumerate()
        {
            let (fills, strokes) = (&overlay.fills[layer], &overlay.strokes[layer]);
            if !fills.is_empty() {
                pass.set_pipeline(&self.pipelines.get(Pipeline::Fills(test)));
                pass.set_vertex_buffer(
                    0,
                    upload(&self.gpu, fills, wgpu::BufferUsages::VERTEX).slice(..),
                );
                pass.draw(0..fills.len() as u32, 0..1);
            }
            if !strokes.is_empty() {
                pass.set_pipeline(&self.pipelines.get(Pipeline::Strokes(test)));
                pass.set_vertex_buffer(
                    0,
                    upload(&self.gpu, strokes, wgpu::BufferUsages::VERTEX).slice(..),
                );
                pass.draw(0..4, 0..strokes.len() as u32);
            }
        }
    }

    fn report(&self, plan: &Plan, frame: &Frame) -> FrameReport {
        let in_meshes = plan.meshes.iter().flat_map(|mesh| &mesh.textures).copied();
        let mut upcoming =
            BTreeSet::from_iter(in_meshes.filter(|&it| self.textures.is_waiting(it)));
        let shown = plan.waiting.iter().chain(&plan.passes.waiting).chain(&plan.lights.waiting);
        let mut waiting = BTreeSet::from_iter(shown.copied());
        if frame.occluder.is_none() {
            waiting.append(&mut upcoming);
        }
        FrameReport {
            upcoming: upcoming.difference(&waiting).copied().collect(),
            waiting: waiting.into_iter().collect(),
            draw_calls: plan.list.draws.len(),
        }
    }
}

//! Draws a frame into a target: the one path for windows, files and tests.

use std::sync::{Arc, OnceLock};

use crate::bindings::{FrameBindings, GameResources, upload, view_bindings};
use crate::draw::{Draw, Stage};
use crate::overlay::Flattened;
use crate::pipelines::Pipelines;
use crate::plan::Plan;
use crate::uniforms::ViewUniform;
use crate::variants::{DepthTest, Pipeline};
use crate::{
    Colour, Frame, Gpu, Lightmaps, Projector, Shaders, Target, TextureSlot, Textures, shadow_maps,
};

/// What a frame held.
#[derive(Clone, Debug, Default)]
pub struct FrameReport {
    /// Slots of meshes in view that are still waiting for their pictures, in order.
    pub waiting: Vec<TextureSlot>,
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

    /// What [`draw`](Self::draw) would report, without drawing.
    pub fn dry_run(&self, frame: &Frame) -> FrameReport {
        let projector = Projector::new(frame.camera, frame.size_pixels, frame.pixels_per_point);
        self.report(&Plan::new(frame, &projector, &self.shaders, &self.textures, false))
    }

    /// Queues the drawing and returns without waiting for it. The size is kept within what the device allows.
    pub fn draw(&self, target: &mut Target, frame: &Frame) -> FrameReport {
        let size = frame.size_pixels.map(|side| side.clamp(1, self.gpu.max_target_side()));
        let projector = Projector::new(frame.camera, frame.size_pixels, frame.pixels_per_point);
        let uniform = ViewUniform::new(frame, &projector);
        let plan =
            Plan::new(frame, &projector, &self.shaders, &self.textures, uniform.glow_count > 0);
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
        let [r, g, b, _] = frame.style.background.to_unit().map(f64::from);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("view"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: attachments.multisampled.as_ref().unwrap_or(&attachments.colour),
                depth_slice: None,
                resolve_target: attachments.multisampled.as_ref().map(|_| &attachments.colour),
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
        pass.set_bind_group(0, &view_bindings(&self.gpu, &self.pipelines, uniform), &[]);
        if let Some(placements) = &placements {
            pass.set_vertex_buffer(1, placements.slice(..));
        }
        let (solid, rest) = list
            .draws
            .split_at(list.draws.partition_point(|draw| draw.stage <= Stage::Interactions));
        self.draw_meshes(&mut pass, solid, &bindings);
        pass.set_scissor_rect(0, 0, size[0], size[1]);
        // After the solid faces, the backdrop is shaded only where they left the view empty.
        if frame.style.grid.is_some_and(|grid| grid.backdrop != Colour::CLEAR) {
            pass.set_pipeline(&self.pipelines.get(Pipeline::Backdrop));
            pass.draw(0..3, 0..1);
        }
        self.draw_meshes(&mut pass, rest, &bindings);
        self.draw_overlay(&mut pass, &frame.overlay.flatten(&projector));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.report(&plan)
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

    fn report(&self, plan: &Plan) -> FrameReport {
        let used = plan.meshes.iter().flat_map(|mesh| &mesh.textures);
        let used = used.chain(&plan.passes.waiting).chain(&plan.lights.waiting).copied();
        let mut waiting: Vec<TextureSlot> =
            used.filter(|&slot| self.textures.is_waiting(slot)).collect();
        waiting.sort_unstable();
        waiting.dedup();
        FrameReport { waiting, draw_calls: plan.list.draws.len() }
    }
}

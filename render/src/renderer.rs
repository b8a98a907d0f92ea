//! Draws a frame into a target: the one path for windows, files and tests.

use std::sync::Arc;

use wgpu::util::DeviceExt;

use crate::overlay::Flattened;
use crate::pipelines::{DepthTest, Pipeline, Pipelines};
use crate::plan::{Draw, Plan, Stage};
use crate::uniforms::ViewUniform;
use crate::{Colour, Frame, Gpu, Lightmaps, Projector, Target, TextureSlot, Textures};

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
    pub textures: Textures,
}

impl Renderer {
    pub fn new(gpu: Gpu) -> Self {
        let pipelines = Arc::new(Pipelines::new(&gpu));
        Self { textures: Textures::new(&gpu, &pipelines.page_layout), pipelines, gpu }
    }

    /// A renderer with no textures yet, which shares this one's pipelines.
    pub fn sibling(&self) -> Self {
        let textures = Textures::new(&self.gpu, &self.pipelines.page_layout);
        Self { gpu: self.gpu.clone(), pipelines: self.pipelines.clone(), textures }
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
        self.report(&Plan::new(
            frame,
            &Projector::new(frame.camera, frame.size_pixels, frame.pixels_per_point),
            false,
        ))
    }

    /// Queues the drawing and returns without waiting for it. The size is kept within what the device allows.
    pub fn draw(&self, target: &mut Target, frame: &Frame) -> FrameReport {
        let size = frame.size_pixels.map(|side| side.clamp(1, self.gpu.max_target_side()));
        let projector = Projector::new(frame.camera, frame.size_pixels, frame.pixels_per_point);
        let uniform = ViewUniform::new(frame, &projector);
        let plan = Plan::new(frame, &projector, uniform.glow_count > 0);
        let uniform = self.upload(&[uniform], wgpu::BufferUsages::UNIFORM);
        let view_bindings = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("view"),
            layout: &self.pipelines.view_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() }],
        });

        let attachments = target.fit(&self.gpu, size);
        let [r, g, b, _] = frame.style.background.to_unit().map(f64::from);
        let mut encoder =
            self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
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
        pass.set_bind_group(0, &view_bindings, &[]);
        if let Some(lightmaps) = frame.lightmaps {
            pass.set_bind_group(2, &lightmaps.bindings, &[]);
        }
        if !plan.placements.is_empty() {
            pass.set_vertex_buffer(
                1,
                self.upload(&plan.placements, wgpu::BufferUsages::VERTEX).slice(..),
            );
        }
        let (solid, rest) =
            plan.draws.split_at(plan.draws.partition_point(|draw| draw.stage == Stage::Solid));
        self.draw_meshes(&mut pass, solid);
        // After the solid faces, the backdrop is shaded only where they left the view empty.
        if frame.style.grid.is_some_and(|grid| grid.backdrop != Colour::CLEAR) {
            pass.set_pipeline(&self.pipelines.get(Pipeline::Backdrop));
            pass.draw(0..3, 0..1);
        }
        self.draw_meshes(&mut pass, rest);
        self.draw_overlay(&mut pass, &frame.overlay.flatten(&projector));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.report(&plan)
    }

    fn draw_meshes(&self, pass: &mut wgpu::RenderPass, draws: &[Draw]) {
        let mut last: Option<&Draw> = None;
        for draw in draws {
            let is_new_pipeline = last.is_none_or(|last| last.pipeline != draw.pipeline);
            if is_new_pipeline {
                pass.set_pipeline(&self.pipelines.get(draw.pipeline));
            }
            if let Some(page) = draw.page.filter(|_| last.is_none_or(|last| last.page != draw.page))
            {
                pass.set_bind_group(1, self.textures.bindings(page), &[]);
            }
            if is_new_pipeline || last.is_none_or(|last| !std::ptr::eq(last.mesh, draw.mesh)) {
                let offset = if matches!(draw.pipeline, Pipeline::Faces(_)) {
                    draw.mesh.faces_offset
                } else {
                    0
                };
                pass.set_vertex_buffer(0, draw.mesh.vertices.slice_from(offset));
                if matches!(draw.pipeline, Pipeline::Faces(variant) if variant.light.is_baked()) {
                    pass.set_vertex_buffer(
                        2,
                        draw.mesh.vertices.slice_from(draw.mesh.lights_offset),
                    );
                }
                pass.set_index_buffer(draw.mesh.indices.slice_from(0), draw.mesh.index_format);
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
                pass.set_vertex_buffer(0, self.upload(fills, wgpu::BufferUsages::VERTEX).slice(..));
                pass.draw(0..fills.len() as u32, 0..1);
            }
            if !strokes.is_empty() {
                pass.set_pipeline(&self.pipelines.get(Pipeline::Strokes(test)));
                pass.set_vertex_buffer(
                    0,
                    self.upload(strokes, wgpu::BufferUsages::VERTEX).slice(..),
                );
                pass.draw(0..4, 0..strokes.len() as u32);
            }
        }
    }

    fn upload<T: bytemuck::Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let contents = bytemuck::cast_slice(items);
        self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("frame"),
            contents,
            usage,
        })
    }

    fn report(&self, plan: &Plan) -> FrameReport {
        let used = plan.meshes.iter().flat_map(|mesh| &mesh.textures).copied();
        let mut waiting: Vec<TextureSlot> =
            used.filter(|&slot| self.textures.is_waiting(slot)).collect();
        waiting.sort_unstable();
        waiting.dedup();
        FrameReport { waiting, draw_calls: plan.draws.len() }
    }
}

//! Render pipelines, each made when it is first needed: a software driver takes long to compile one.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use wgpu::{
    BlendComponent, BlendFactor, BlendState, CompareFunction, PrimitiveTopology, ShaderStages,
};

use crate::mesh::{EdgeVertex, FaceVertex, LightKind, LightVertex};
use crate::overlay::{FillVertex, Stroke};
use crate::target::{COLOUR_FORMAT, DEPTH_FORMAT};
use crate::uniforms::Placement;
use crate::{Blend, Gpu};

const SHADER: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/faces.wgsl"),
    include_str!("shaders/lit.wgsl"),
    include_str!("shaders/lines.wgsl"),
    include_str!("shaders/backdrop.wgsl"),
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum DepthTest {
    Behind,
    InFront,
    Always,
}

/// Features are compiled in or out, because a software rasteriser pays for both sides of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FaceVariant {
    pub blend: Blend,
    pub is_two_sided: bool,
    pub is_textured: bool,
    pub has_grid: bool,
    pub has_glows: bool,
    pub light: LightKind,
    pub shows_luxels: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pipeline {
    Faces(FaceVariant),
    Edges(DepthTest),
    Backdrop,
    Fills(DepthTest),
    Strokes(DepthTest),
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    pub view_layout: wgpu::BindGroupLayout,
    pub page_layout: wgpu::BindGroupLayout,
    pub lightmap_layout: wgpu::BindGroupLayout,
    made: Mutex<HashMap<Pipeline, wgpu::RenderPipeline>>,
}

const FACE_VERTEX: wgpu::VertexBufferLayout = per_vertex::<FaceVertex>(
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Sint8x4, 3 => Unorm8x4],
);
const LIGHT_VERTEX: wgpu::VertexBufferLayout =
    per_vertex::<LightVertex>(&wgpu::vertex_attr_array![9 => Float32x2, 10 => Uint16x4]);
const EDGE_VERTEX: wgpu::VertexBufferLayout =
    per_vertex::<EdgeVertex>(&wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4]);
const FILL_VERTEX: wgpu::VertexBufferLayout =
    per_vertex::<FillVertex>(&wgpu::vertex_attr_array![0 => Float32x3, 1 => Unorm8x4]);
const STROKE: wgpu::VertexBufferLayout = per_instance::<Stroke>(
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3, 3 => Unorm8x4],
);
const PLACEMENT: wgpu::VertexBufferLayout = per_instance::<Placement>(
    &wgpu::vertex_attr_array![4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Unorm8x4, 8 => Float32x3],
);

const fn per_vertex<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        array_stride: size_of::<T>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes,
    }
}

const fn per_instance<T>(attributes: &[wgpu::VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    wgpu::VertexBufferLayout {
        step_mode: wgpu::VertexStepMode::Instance,
        ..per_vertex::<T>(attributes)
    }
}

impl Pipelines {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = |label, bindings: &[(ShaderStages, wgpu::BindingType)]| {
            let entry = |(binding, &(visibility, ty))| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: Some(label),
                entries: &entries,
            })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = |view_dimension| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        Self {
            gpu: gpu.clone(),
            module: gpu
                .device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("jamb"), source }),
            view_layout: layout("view", &[(ShaderStages::VERTEX_FRAGMENT, uniform)]),
            lightmap_layout: layout(
                "lightmaps",
                &[
                    (ShaderStages::VERTEX_FRAGMENT, texture(wgpu::TextureViewDimension::D2)),
                    (ShaderStages::FRAGMENT, sampler),
                ],
            ),
            page_layout: layout(
                "texture page",
                &[
                    (ShaderStages::FRAGMENT, texture(wgpu::TextureViewDimension::D2Array)),
                    (ShaderStages::FRAGMENT, sampler),
                    (ShaderStages::VERTEX, uniform),
                ],
            ),
            made: Mutex::default(),
        }
    }

    pub fn get(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.entry(pipeline).or_insert_with(|| self.make(pipeline)).clone()
    }

    fn make(&self, pipeline: Pipeline) -> wgpu::RenderPipeline {
        use PrimitiveTopology::{LineList, TriangleList, TriangleStrip};
        let (vertex, fragment, buffers, topology, test): (_, _, &[_], _, _) = match pipeline {
            Pipeline::Faces(variant) if variant.light.is_baked() => (
                "lit_face_vertex",
                "lit_face_fragment",
                &[Some(FACE_VERTEX), Some(PLACEMENT), Some(LIGHT_VERTEX)],
                TriangleList,
                DepthTest::InFront,
            ),
            Pipeline::Faces(_) => (
                "face_vertex",
                "face_fragment",
                &[Some(FACE_VERTEX), Some(PLACEMENT)],
                TriangleList,
                DepthTest::InFront,
            ),
            Pipeline::Edges(test) => (
                "edge_vertex",
                "plain_fragment",
                &[Some(EDGE_VERTEX), Some(PLACEMENT)],
                LineList,
                test,
            ),
            Pipeline::Backdrop => {
                ("backdrop_vertex", "backdrop_fragment", &[], TriangleList, DepthTest::InFront)
            }
            Pipeline::Fills(test) => {
                ("fill_vertex", "plain_fragment", &[Some(FILL_VERTEX)], TriangleList, test)
            }
            Pipeline::Strokes(test) => {
                ("stroke_vertex", "stroke_fragment", &[Some(STROKE)], TriangleStrip, test)
            }
        };
        let faces = if let Pipeline::Faces(variant) = pipeline { Some(variant) } else { None };
        let constants = faces.map_or(Vec::new(), |variant| {
            let switches = [
                ("IS_TEXTURED", variant.is_textured),
                ("HAS_GRID", variant.has_grid),
                ("HAS_GLOWS", variant.has_glows),
                ("IS_SOLID", variant.blend.is_solid()),
                ("IS_CUT_OUT", variant.blend == Blend::CutOut),
                ("IS_SKY", variant.blend == Blend::Sky),
                ("IS_SKY_BOX", variant.blend == Blend::SkyBox),
                (
                    "IS_SHADED",
                    variant.light == LightKind::Shaded
                        && matches!(
                            variant.blend,
                            Blend::Opaque | Blend::CutOut | Blend::Translucent
                        ),
                ),
                ("IS_VERTEX_LIT", variant.light == LightKind::Vertices),
                ("SHOWS_LUXELS", variant.shows_luxels),
            ];
            switches.map(|(name, is_on)| (name, f64::from(is_on))).to_vec()
        });
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let blend = faces.map_or(Blend::Translucent, |variant| variant.blend);
        let groups =
            [Some(&self.view_layout), Some(&self.page_layout), Some(&self.lightmap_layout)];
        let group_count = faces.map_or(1, |variant| 2 + usize::from(variant.light.is_baked()));
        let layout = self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups[..group_count],
            immediate_size: 0,
        });
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology,
                cull_mode: faces.filter(|variant| !variant.is_two_sided).map(|_| wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(blend.is_solid()),
                depth_compare: Some(match test {
                    DepthTest::Behind => CompareFunction::Less,
                    DepthTest::InFront => CompareFunction::GreaterEqual,
                    DepthTest::Always => CompareFunction::Always,
                }),
                stencil: wgpu::StencilState::default(),
                // Solid faces step back, so that edges, decals and triggers that lie on them win.
                bias: match blend.is_solid() {
                    true => wgpu::DepthBiasState { constant: -8, slope_scale: -1.0, clamp: 0.0 },
                    false => wgpu::DepthBiasState::default(),
                },
            }),
            multisample: wgpu::MultisampleState {
                count: self.gpu.sample_count(),
                ..Default::default()
            },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: COLOUR_FORMAT,
                    blend: blend_state(blend),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Shaders write premultiplied colours. The target stays opaque.
fn blend_state(blend: Blend) -> Option<BlendState> {
    let component = |src_factor, dst_factor| BlendComponent {
        src_factor,
        dst_factor,
        ..BlendComponent::REPLACE
    };
    let color = match blend {
        Blend::Opaque | Blend::CutOut | Blend::Sky | Blend::SkyBox => return None,
        Blend::Translucent => component(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Additive => component(BlendFactor::One, BlendFactor::One),
        Blend::Multiply => component(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
    };
    Some(BlendState { color, alpha: component(BlendFactor::Zero, BlendFactor::One) })
}

//! Render pipelines, each made when it is first needed: a software driver takes long to compile one.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use jamb_formats::material::program::Factor;
use wgpu::{
    BlendComponent, BlendFactor, BlendState, CompareFunction, DepthBiasState, PrimitiveTopology,
    ShaderStages,
};

use crate::mesh::{EdgeVertex, FaceVertex};
use crate::overlay::{FillVertex, Stroke};
use crate::paint::{LightKind, LightVertex};
use crate::resolve::Resolver;
use crate::staged::StagedVertex;
use crate::target::{COLOUR_FORMAT, DEPTH_FORMAT};
use crate::uniforms::Placement;
use crate::variants::{DepthLayer, DepthTest, FaceVariant, PassKind, PassVariant, Pipeline};
use crate::{Blend, Gpu};

const SHADER: &str = concat!(
    include_str!("shaders/common.wgsl"),
    include_str!("shaders/faces.wgsl"),
    include_str!("shaders/lit.wgsl"),
    include_str!("shaders/lines.wgsl"),
    include_str!("shaders/backdrop.wgsl"),
);

/// Follows [`SHADER`]. It is compiled only once a view shows what the game would.
const GAME_SHADER: &str =
    concat!(include_str!("shaders/passes.wgsl"), include_str!("shaders/volumes.wgsl"));

/// Solid faces step back, so that edges, decals and triggers that lie on them win.
const SOLID_BIAS: DepthBiasState = DepthBiasState { constant: -8, slope_scale: -1.0, clamp: 0.0 };
const DECAL_BIAS: DepthBiasState = DepthBiasState { constant: -4, slope_scale: -0.5, clamp: 0.0 };

/// All that tells one pipeline from another.
struct Description<'a> {
    module: &'a wgpu::ShaderModule,
    vertex: &'static str,
    /// `None` draws a shadow map.
    fragment: Option<&'static str>,
    buffers: Buffers,
    groups: Vec<&'a wgpu::BindGroupLayout>,
    switches: Vec<(&'static str, bool)>,
    topology: PrimitiveTopology,
    cull: Option<wgpu::Face>,
    blend: Option<[Factor; 2]>,
    writes_depth: bool,
    compare: CompareFunction,
    bias: DepthBiasState,
}

pub(crate) struct Pipelines {
    gpu: Gpu,
    module: wgpu::ShaderModule,
    game_module: OnceLock<wgpu::ShaderModule>,
    /// `None` leaves it to the driver.
    pub resolver: Option<Resolver>,
    pub view_layout: wgpu::BindGroupLayout,
    pub page_layout: wgpu::BindGroupLayout,
    pub lightmap_layout: wgpu::BindGroupLayout,
    pub pass_layout: wgpu::BindGroupLayout,
    pub light_layout: wgpu::BindGroupLayout,
    made: Mutex<HashMap<Pipeline, wgpu::RenderPipeline>>,
}

const FACE_VERTEX: wgpu::VertexBufferLayout = per_vertex::<FaceVertex>(
    &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Sint8x4, 3 => Unorm8x4],
);
const LIGHT_VERTEX: wgpu::VertexBufferLayout =
    per_vertex::<LightVertex>(&wgpu::vertex_attr_array![9 => Float32x2, 10 => Uint16x4]);
const STAGED_VERTEX: wgpu::VertexBufferLayout = per_vertex::<StagedVertex>(
    &wgpu::vertex_attr_array![
        0 => Float32x3, 1 => Float32x2, 2 => Float32x3, 3 => Float32x3, 9 => Float32x2, 10 => Uint16x4,
    ],
);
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

type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];
const FACE_BUFFERS: Buffers = &[Some(FACE_VERTEX), Some(PLACEMENT)];
const LIT_FACE_BUFFERS: Buffers = &[Some(FACE_VERTEX), Some(PLACEMENT), Some(LIGHT_VERTEX)];
const STAGED_BUFFERS: Buffers = &[Some(STAGED_VERTEX), Some(PLACEMENT)];
const EDGE_BUFFERS: Buffers = &[Some(EDGE_VERTEX), Some(PLACEMENT)];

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
        let buffer = |has_dynamic_offset| wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let uniform = buffer(false);
        let texture = |view_dimension| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let shadow_map = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let page = texture(wgpu::TextureViewDimension::D2Array);
        Self {
            gpu: gpu.clone(),
            module: module(gpu, SHADER),
            game_module: OnceLock::new(),
            resolver: (gpu.is_software_vulkan() && gpu.sample_count() > 1)
                .then(|| Resolver::new(&gpu.device)),
            pass_layout: layout(
                "pass",
                &[(ShaderStages::VERTEX_FRAGMENT, buffer(true)), (ShaderStages::FRAGMENT, sampler)],
            ),
            light_layout: layout(
                "light",
                &[uniform, page, page, sampler, shadow_map, comparison]
                    .map(|binding| (ShaderStages::FRAGMENT, binding)),
            ),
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
                    (ShaderStages::FRAGMENT, page),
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
        let over = |vertex, buffers, topology, test| Description {
            topology,
            compare: match test {
                DepthTest::Behind => CompareFunction::Less,
                DepthTest::InFront => CompareFunction::GreaterEqual,
                DepthTest::Always => CompareFunction::Always,
            },
            ..self.translucent(vertex, "plain_fragment", buffers)
        };
        self.create(match pipeline {
            Pipeline::Faces(variant) => self.faces(variant),
            Pipeline::Pass(variant) => self.pass(variant),
            Pipeline::Interaction { is_two_sided } => Description {
                module: self.game_module(),
                groups: vec![&self.view_layout, &self.page_layout, &self.light_layout],
                switches: vec![("IS_TEXTURED", true), ("IS_TWO_SIDED", is_two_sided)],
                cull: cull_unless(is_two_sided),
                blend: Some([Factor::One, Factor::One]),
                compare: CompareFunction::Equal,
                bias: SOLID_BIAS,
                ..self.translucent("interaction_vertex", "interaction_fragment", FACE_BUFFERS)
            },
            // As in the game, it is the faces that look away from a light that stop it.
            Pipeline::Shadow { is_mirrored } => Description {
                module: self.game_module(),
                fragment: None,
                cull: Some(if is_mirrored { wgpu::Face::Back } else { wgpu::Face::Front }),
                writes_depth: true,
                ..self.translucent("shadow_vertex", "", FACE_BUFFERS)
            },
            Pipeline::Edges(test) => {
                over("edge_vertex", EDGE_BUFFERS, PrimitiveTopology::LineList, test)
            }
            Pipeline::Backdrop => self.translucent("backdrop_vertex", "backdrop_fragment", &[]),
            Pipeline::Fills(test) => {
                over("fill_vertex", &[Some(FILL_VERTEX)], PrimitiveTopology::TriangleList, test)
            }
            Pipeline::Strokes(test) => Description {
                fragment: Some("stroke_fragment"),
                ..over("stroke_vertex", &[Some(STROKE)], PrimitiveTopology::TriangleStrip, test)
            },
        })
    }

    fn game_module(&self) -> &wgpu::ShaderModule {
        self.game_module.get_or_init(|| module(&self.gpu, &[SHADER, GAME_SHADER].concat()))
    }

    /// Triangles in premultiplied colours, which leave the depth alone.
    fn translucent(
        &self,
        vertex: &'static str,
        fragment: &'static str,
        buffers: Buffers,
    ) -> Description<'_> {
        Description {
            module: &self.module,
            vertex,
            fragment: Some(fragment),
            buffers,
            groups: vec![&self.view_layout],
            switches: Vec::new(),
            topology: PrimitiveTopology::TriangleList,
            cull: None,
            blend: Some([Factor::One, Factor::OneMinusSourceAlpha]),
            writes_depth: false,
            compare: CompareFunction::GreaterEqual,
            bias: DepthBiasState::default(),
        }
    }

    fn faces(&self, variant: FaceVariant) -> Description<'_> {
        let FaceVariant { blend, light, .. } = variant;
        let mut groups = vec![&self.view_layout, &self.page_layout];
        let usual = if light.is_baked() {
            groups.push(&self.lightmap_layout);
            self.translucent("lit_face_vertex", "lit_face_fragment", LIT_FACE_BUFFERS)
        } else {
            self.translucent("face_vertex", "face_fragment", FACE_BUFFERS)
        };
        let takes_shade = matches!(blend, Blend::Opaque | Blend::CutOut | Blend::Translucent);
        Description {
            groups,
            switches: vec![
                ("IS_TEXTURED", variant.is_textured),
                ("HAS_GRID", variant.has_grid),
                ("HAS_GLOWS", variant.has_glows),
                ("HAS_FOG", variant.has_fog),
                ("IS_SOLID", blend.is_solid()),
                ("IS_CUT_OUT", blend == Blend::CutOut),
                ("IS_SKY", blend == Blend::Sky),
                ("IS_SKY_BOX", blend == Blend::SkyBox),
                ("IS_SHADED", light == LightKind::Shaded && takes_shade),
                ("IS_DARK", light == LightKind::Dark),
                ("IS_VERTEX_LIT", light == LightKind::Vertices),
                ("SHOWS_LUXELS", variant.shows_luxels),
            ],
            cull: cull_unless(variant.is_two_sided),
            blend: match blend {
                Blend::Opaque | Blend::CutOut | Blend::Sky | Blend::SkyBox => None,
                Blend::Translucent => usual.blend,
                Blend::Additive => Some([Factor::One, Factor::One]),
                Blend::Multiply => Some([Factor::Destination, Factor::OneMinusSourceAlpha]),
            },
            writes_depth: blend.is_solid(),
            bias: if blend.is_solid() { SOLID_BIAS } else { usual.bias },
            ..usual
        }
    }

    fn pass(&self, variant: PassVariant) -> Description<'_> {
        let fragment = match variant.kind {
            PassKind::Image => "image_pass",
            PassKind::Lightmap => "lightmap_pass",
            PassKind::SkyBox => "sky_box_pass",
            PassKind::Clouds => "clouds_pass",
            PassKind::Glows => "glows_pass",
            PassKind::Finish => "finish_pass",
        };
        let usual = self.translucent("pass_vertex", fragment, STAGED_BUFFERS);
        Description {
            module: self.game_module(),
            groups: vec![
                &self.view_layout,
                &self.page_layout,
                &self.lightmap_layout,
                &self.pass_layout,
            ],
            switches: vec![
                ("IS_BLENDED", variant.blend.is_some()),
                ("IS_CUT_OUT", variant.has_alpha_test),
                ("HAS_FOG", variant.has_fog),
                ("HAS_GRID", variant.has_grid),
            ],
            cull: cull_unless(variant.is_two_sided),
            blend: variant.blend,
            writes_depth: variant.writes_depth,
            compare: if variant.needs_equal_depth { CompareFunction::Equal } else { usual.compare },
            bias: match variant.layer {
                DepthLayer::Solid => SOLID_BIAS,
                DepthLayer::Decal => DECAL_BIAS,
                DepthLayer::Blended => usual.bias,
            },
            ..usual
        }
    }

    fn create(&self, description: Description<'_>) -> wgpu::RenderPipeline {
        let Description { module, vertex, fragment, buffers, .. } = description;
        let switches = description.switches.iter();
        let constants = Vec::from_iter(switches.map(|&(name, is_on)| (name, f64::from(is_on))));
        let options =
            wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let layout = self.gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &Vec::from_iter(description.groups.into_iter().map(Some)),
            immediate_size: 0,
        });
        let targets = [Some(wgpu::ColorTargetState {
            format: COLOUR_FORMAT,
            blend: description.blend.map(blend_state),
            write_mask: wgpu::ColorWrites::ALL,
        })];
        self.gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: options.clone(),
                buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: description.topology,
                cull_mode: description.cull,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(description.writes_depth),
                depth_compare: Some(description.compare),
                stencil: wgpu::StencilState::default(),
                bias: description.bias,
            }),
            multisample: wgpu::MultisampleState {
                count: if fragment.is_some() { self.gpu.sample_count() } else { 1 },
                ..Default::default()
            },
            fragment: fragment.map(|entry_point| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: options,
                targets: &targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn module(gpu: &Gpu, text: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(text.into());
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("jamb"), source })
}

fn cull_unless(is_two_sided: bool) -> Option<wgpu::Face> {
    (!is_two_sided).then_some(wgpu::Face::Back)
}

/// The target stays opaque.
fn blend_state(factors: [Factor; 2]) -> BlendState {
    let component = |[src_factor, dst_factor]: [BlendFactor; 2]| BlendComponent {
        src_factor,
        dst_factor,
        ..BlendComponent::REPLACE
    };
    let color = component(factors.map(|factor| match factor {
        Factor::Zero => BlendFactor::Zero,
        Factor::One => BlendFactor::One,
        Factor::Source => BlendFactor::Src,
        Factor::OneMinusSource => BlendFactor::OneMinusSrc,
        Factor::SourceAlpha => BlendFactor::SrcAlpha,
        Factor::OneMinusSourceAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::Destination => BlendFactor::Dst,
        Factor::OneMinusDestination => BlendFactor::OneMinusDst,
    }));
    BlendState { color, alpha: component([BlendFactor::Zero, BlendFactor::One]) }
}

//! Puts a frame's values on the device, in the groups that the shaders read.

use wgpu::BindingResource;
use wgpu::util::DeviceExt;

use crate::animation::PassUniform;
use crate::draw::Bindings;
use crate::interactions::LayerPlan;
use crate::pipelines::Pipelines;
use crate::target::DEPTH_FORMAT;
use crate::uniforms::ViewUniform;
use crate::{Gpu, Lightmaps, Textures, textures};

const PASS_BYTES: u32 = size_of::<PassUniform>() as u32;

/// What a frame's draws choose from.
#[derive(Default)]
pub(crate) struct FrameBindings<'a> {
    pub lightmaps: Option<&'a wgpu::BindGroup>,
    /// For images that repeat, and for those that are clamped.
    pub passes: Vec<wgpu::BindGroup>,
    /// Each with its scissor rectangle.
    pub lights: Vec<(wgpu::BindGroup, [u32; 4])>,
}

impl FrameBindings<'_> {
    /// A light takes their place.
    pub fn set_lightmaps(&self, pass: &mut wgpu::RenderPass) {
        if let Some(lightmaps) = self.lightmaps {
            pass.set_bind_group(2, lightmaps, &[]);
        }
    }

    pub fn set(&self, pass: &mut wgpu::RenderPass, bindings: Bindings) {
        if let Bindings::Pass { uniform, is_clamped } = bindings {
            pass.set_bind_group(3, &self.passes[usize::from(is_clamped)], &[uniform * PASS_BYTES]);
        } else if let Bindings::Light(index) = bindings {
            let (group, [left, top, width, height]) = &self.lights[index];
            pass.set_bind_group(2, group, &[]);
            pass.set_scissor_rect(*left, *top, *width, *height);
        }
    }
}

/// What only shaders and light volumes need.
pub(crate) struct GameResources {
    gpu: Gpu,
    /// Repeating, and clamped.
    samplers: [wgpu::Sampler; 2],
    shadow_sampler: wgpu::Sampler,
    no_shadow: wgpu::TextureView,
    pub no_lightmaps: Lightmaps,
}

impl GameResources {
    pub fn new(gpu: &Gpu, pipelines: &Pipelines) -> Self {
        let modes = [wgpu::AddressMode::Repeat, wgpu::AddressMode::ClampToEdge];
        Self {
            gpu: gpu.clone(),
            samplers: modes.map(|mode| textures::sampler(gpu, mode)),
            shadow_sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            no_shadow: shadow_texture(gpu, [1, 1]),
            no_lightmaps: Lightmaps::with_side(gpu, &pipelines.lightmap_layout, 1),
        }
    }

    pub fn pass_bindings(
        &self,
        pipelines: &Pipelines,
        uniforms: &[PassUniform],
    ) -> Vec<wgpu::BindGroup> {
        let buffer = &upload(&self.gpu, uniforms, wgpu::BufferUsages::UNIFORM);
        let size = wgpu::BufferSize::new(PASS_BYTES.into());
        let with_sampler = |sampler| {
            let one = BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
            group(&self.gpu, &pipelines.pass_layout, [one, BindingResource::Sampler(sampler)])
        };
        self.samplers.iter().map(with_sampler).collect()
    }

    pub fn light_bindings(
        &self,
        pipelines: &Pipelines,
        textures: &Textures,
        layer: &LayerPlan,
        shadow_map: Option<&wgpu::TextureView>,
    ) -> wgpu::BindGroup {
        let uniform = upload(&self.gpu, &[layer.uniform], wgpu::BufferUsages::UNIFORM);
        let resources = [
            uniform.as_entire_binding(),
            BindingResource::TextureView(textures.view(layer.pages[0])),
            BindingResource::TextureView(textures.view(layer.pages[1])),
            BindingResource::Sampler(&self.samplers[1]),
            BindingResource::TextureView(shadow_map.unwrap_or(&self.no_shadow)),
            BindingResource::Sampler(&self.shadow_sampler),
        ];
        group(&self.gpu, &pipelines.light_layout, resources)
    }
}

pub(crate) fn view_bindings(
    gpu: &Gpu,
    pipelines: &Pipelines,
    view: ViewUniform,
) -> wgpu::BindGroup {
    let uniform = upload(gpu, &[view], wgpu::BufferUsages::UNIFORM);
    group(gpu, &pipelines.view_layout, [uniform.as_entire_binding()])
}

pub(crate) fn upload<T: bytemuck::Pod>(
    gpu: &Gpu,
    items: &[T],
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(items);
    let descriptor = wgpu::util::BufferInitDescriptor { label: Some("frame"), contents, usage };
    gpu.device.create_buffer_init(&descriptor)
}

pub(crate) fn shadow_texture(gpu: &Gpu, [width, height]: [u32; 2]) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: Some("shadow map"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: DEPTH_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

fn group<const N: usize>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: [BindingResource; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &Vec::from_iter((0..).zip(resources).map(entry));
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

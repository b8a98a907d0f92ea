//! One map's lightmaps, packed into a single texture.

use guillotiere::{AllocId, AtlasAllocator, size2};

use crate::Gpu;

/// The largest that every device allows.
const ATLAS_SIDE: u32 = 2048;

/// The place of one lightmap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightmapSlot {
    id: AllocId,
    pub(crate) corner: [u16; 2],
    pub(crate) size: [u16; 2],
}

pub struct Lightmaps {
    gpu: Gpu,
    allocator: AtlasAllocator,
    texture: wgpu::Texture,
    pub(crate) bindings: wgpu::BindGroup,
}

impl Lightmaps {
    pub(crate) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        Self::with_side(gpu, layout, ATLAS_SIDE)
    }

    pub(crate) fn with_side(gpu: &Gpu, layout: &wgpu::BindGroupLayout, side: u32) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("lightmaps"),
            size: extent([side; 2]),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor::default());
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("lightmaps"),
            layout,
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(&view)),
                entry(1, wgpu::BindingResource::Sampler(&sampler)),
            ],
        });
        let allocator = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { gpu: gpu.clone(), allocator, texture, bindings }
    }

    /// `None` when there is no room.
    pub fn reserve(&mut self, size: [u32; 2]) -> Option<LightmapSlot> {
        let size = [u16::try_from(size[0]).ok()?, u16::try_from(size[1]).ok()?];
        let place = self.allocator.allocate(size2(size[0].into(), size[1].into()))?;
        let corner = place.rectangle.min.to_array().map(|at| at as u16);
        Some(LightmapSlot { id: place.id, corner, size })
    }

    pub fn release(&mut self, slot: LightmapSlot) {
        self.allocator.deallocate(slot.id);
    }

    /// Row by row, what textures are multiplied by: 255 stands for `ceiling`, which is from 1
    /// to 2. Luxels that are missing are black.
    pub fn fill(
        &self,
        slot: LightmapSlot,
        ceiling: f32,
        luxels: impl IntoIterator<Item = [u8; 3]>,
    ) {
        let size = slot.size.map(u32::from);
        let mut texels = vec![[0; 4]; (size[0] * size[1]) as usize];
        for (texel, [red, green, blue]) in texels.iter_mut().zip(luxels) {
            *texel = [red, green, blue, ((ceiling - 1.0) * 255.0).round() as u8];
        }
        self.gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: slot.corner[0].into(), y: slot.corner[1].into(), z: 0 },
                ..self.texture.as_image_copy()
            },
            texels.as_flattened(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size[0] * 4), ..Default::default() },
            extent(size),
        );
    }
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

//! Pictures on the GPU, in texture arrays ("pages") of equal squares so that many materials share a draw call.
//!
//! A slot is reserved from a picture's size alone, so meshes can be built before any pixels are decoded. Until its
//! pixels arrive it is drawn in a neutral grey.

use crate::slot::SMALLEST_SIDE;
use crate::{Gpu, MipChain, TextureSlot};

/// Must match `layers` in the face shader.
const MAX_LAYERS: u32 = 64;
const PAGE_TEXELS: u32 = 1 << 20;
/// GL takes an array of one layer for a plain texture, and one of 6n for cube maps; powers of two from 4 are safe.
const MIN_LAYERS: u32 = 4;

struct Page {
    side: u32,
    is_filled: Vec<bool>,
    /// Made with the first picture, so that pages nobody looks at take no memory.
    storage: Option<Storage>,
}

struct Storage {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    /// For each layer: its mean colour, and 1 once it is filled.
    means: wgpu::Buffer,
    bindings: wgpu::BindGroup,
}

pub struct Textures {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pages: Vec<Page>,
    /// Stands in for pages that have no storage yet.
    blank: Storage,
}

impl Textures {
    pub(crate) fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let sampler = sampler(gpu, wgpu::AddressMode::Repeat);
        let blank = Storage::new(gpu, layout, &sampler, 2, MIN_LAYERS);
        let mut textures =
            Self { gpu: gpu.clone(), layout: layout.clone(), sampler, pages: Vec::new(), blank };
        textures.clear();
        textures
    }

    /// Frees every slot. Meshes that use the old ones show the wrong pictures.
    pub fn clear(&mut self) {
        self.pages.clear();
        let white = self.reserve([1, 1]);
        if let Some(pixels) = MipChain::new(white, [1, 1], vec![u8::MAX; 4]) {
            self.fill(&pixels);
        }
    }

    /// Finds room for a picture of about this size.
    pub fn reserve(&mut self, size: [u32; 2]) -> TextureSlot {
        let largest = if self.gpu.is_frugal() { 512 } else { 1024 };
        let side = size[0].max(size[1]).clamp(SMALLEST_SIDE, largest).next_power_of_two();
        let has_room = |page: &Page| {
            page.side == side && (page.is_filled.len() as u32) < layers_of(&self.gpu, side)
        };
        let page = self.pages.iter().rposition(has_room).unwrap_or_else(|| {
            self.pages.push(Page { side, is_filled: Vec::new(), storage: None });
            self.pages.len() - 1
        });
        let is_filled = &mut self.pages[page].is_filled;
        is_filled.push(false);
        TextureSlot {
            page: page as u16,
            layer: is_filled.len() as u8 - 1,
            side_log2: side.ilog2() as u8,
        }
    }

    /// Uploads a picture into the slot that it was prepared for. Does nothing if there is no such slot any more.
    pub fn fill(&mut self, pixels: &MipChain) {
        let slot = pixels.slot;
        let Some(page) =
            self.pages.get_mut(usize::from(slot.page)).filter(|page| page.side == slot.side())
        else {
            return;
        };
        let Some(is_filled) = page.is_filled.get_mut(usize::from(slot.layer)) else { return };
        *is_filled = true;
        let storage = page.storage.get_or_insert_with(|| {
            Storage::new(
                &self.gpu,
                &self.layout,
                &self.sampler,
                page.side,
                layers_of(&self.gpu, page.side),
            )
        });
        for (level, texels) in (0..).zip(&pixels.levels) {
            let side = page.side >> level;
            self.gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    texture: &storage.texture,
                    mip_level: level,
                    origin: wgpu::Origin3d { x: 0, y: 0, z: slot.layer.into() },
                    aspect: wgpu::TextureAspect::All,
                },
                bytemuck::cast_slice(texels),
                wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(side * 4),
                    rows_per_image: None,
                },
                wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
        let [red, green, blue, _] = pixels.mean();
        let mean = crate::Colour([red, green, blue, u8::MAX]).to_unit();
        self.gpu.queue.write_buffer(
            &storage.means,
            u64::from(slot.layer) * 16,
            bytemuck::bytes_of(&mean),
        );
    }

    pub(crate) fn is_waiting(&self, slot: TextureSlot) -> bool {
        let page = self.pages.get(usize::from(slot.page));
        page.and_then(|page| page.is_filled.get(usize::from(slot.layer))) == Some(&false)
    }

    pub(crate) fn bindings(&self, page: u16) -> &wgpu::BindGroup {
        &self.storage(page).bindings
    }

    pub(crate) fn view(&self, page: u16) -> &wgpu::TextureView {
        &self.storage(page).view
    }

    fn storage(&self, page: u16) -> &Storage {
        let page = self.pages.get(usize::from(page));
        page.and_then(|page| page.storage.as_ref()).unwrap_or(&self.blank)
    }
}

pub(crate) fn sampler(gpu: &Gpu, mode: wgpu::AddressMode) -> wgpu::Sampler {
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: mode,
        address_mode_v: mode,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: if gpu.is_frugal() {
            wgpu::MipmapFilterMode::Nearest
        } else {
            wgpu::MipmapFilterMode::Linear
        },
        // Mesa 22's software filter takes minutes over a face that is seen edge on.
        anisotropy_clamp: if gpu.is_software() { 1 } else { 16 },
        ..Default::default()
    })
}

fn layers_of(gpu: &Gpu, side: u32) -> u32 {
    // There the processor clears every layer of a page before the first is used.
    if gpu.is_software_vulkan() {
        return (PAGE_TEXELS / 4 / (side * side)).clamp(1, MAX_LAYERS);
    }
    (PAGE_TEXELS / (side * side)).clamp(MIN_LAYERS, MAX_LAYERS)
}

impl Storage {
    fn new(
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        sampler: &wgpu::Sampler,
        side: u32,
        layers: u32,
    ) -> Self {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("texture page"),
            size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers },
            mip_level_count: side.ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        });
        let means = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("layer means"),
            size: u64::from(MAX_LAYERS) * 16,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2Array),
            ..Default::default()
        });
        let bindings = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("texture page"),
            layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&view),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(sampler),
                },
                wgpu::BindGroupEntry { binding: 2, resource: means.as_entire_binding() },
            ],
        });
        Self { texture, view, means, bindings }
    }
}

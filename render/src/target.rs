//! The textures that one view is drawn into.

use std::collections::HashMap;

use crate::{Error, Gpu};

pub(crate) const COLOUR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// One view's picture. It starts empty, and takes the size of each frame drawn into it.
#[derive(Default)]
pub struct Target {
    attachments: Option<Attachments>,
    /// Those of the last frame, by what they show.
    pub(crate) shadow_maps: HashMap<u64, wgpu::TextureView>,
}

pub(crate) struct Attachments {
    size: [u32; 2],
    pub colour: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    pub depth: wgpu::TextureView,
}

impl Target {
    /// The last picture, in `Rgba8Unorm`. A new size makes it another texture.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        self.attachments.as_ref().map(|attachments| &attachments.colour)
    }

    /// Waits for the last picture and returns its RGBA rows from the top.
    pub fn read_pixels(&self, gpu: &Gpu) -> Result<Vec<u8>, Error> {
        let failed = |cause: &dyn std::fmt::Display| Error::ReadBack(cause.to_string());
        let texture = self.view().ok_or_else(|| failed(&"nothing has been drawn"))?.texture();
        let row_bytes = texture.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: u64::from(stride) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(stride),
            rows_per_image: None,
        };
        let mut encoder =
            gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        gpu.queue.submit([encoder.finish()]);

        let (sender, receiver) = std::sync::mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| failed(&cause))?;
        receiver.recv().map_err(|cause| failed(&cause))?.map_err(|cause| failed(&cause))?;
        let mapped = buffer.get_mapped_range(..).map_err(|cause| failed(&cause))?;
        Ok(mapped
            .chunks(stride as usize)
            .map(|row| &row[..row_bytes as usize])
            .collect::<Vec<_>>()
            .concat())
    }

    pub(crate) fn fit(&mut self, gpu: &Gpu, size: [u32; 2]) -> &Attachments {
        self.attachments.take_if(|attachments| attachments.size != size);
        self.attachments.get_or_insert_with(|| {
            let make = |format, sample_count, usage| {
                let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
                    label: Some("view"),
                    size: wgpu::Extent3d {
                        width: size[0],
                        height: size[1],
                        depth_or_array_layers: 1,
                    },
                    mip_level_count: 1,
                    sample_count,
                    dimension: wgpu::TextureDimension::D2,
                    format,
                    usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                    view_formats: &[],
                });
                texture.create_view(&wgpu::TextureViewDescriptor::default())
            };
            let (samples, none) = (gpu.sample_count(), wgpu::TextureUsages::empty());
            let to_resolve =
                if gpu.is_software_vulkan() { wgpu::TextureUsages::TEXTURE_BINDING } else { none };
            Attachments {
                size,
                colour: make(
                    COLOUR_FORMAT,
                    1,
                    wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_SRC,
                ),
                multisampled: (samples > 1).then(|| make(COLOUR_FORMAT, samples, to_resolve)),
                depth: make(DEPTH_FORMAT, samples, none),
            }
        })
    }
}

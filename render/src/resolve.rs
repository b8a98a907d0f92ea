//! Resolves a multisampled picture with a shader of our own. Mesa's software driver compiles its
//! shader for that anew in every process, which takes longer than drawing a real map.

use crate::full_screen_pipeline;
use crate::target::COLOUR_FORMAT;

pub(crate) struct Resolver {
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
}

impl Resolver {
    pub fn new(device: &wgpu::Device) -> Self {
        let shader = wgpu::include_wgsl!("shaders/resolve.wgsl");
        let pipeline = full_screen_pipeline(device, shader, &[], COLOUR_FORMAT.into());
        Self { device: device.clone(), pipeline }
    }

    pub fn resolve(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        samples: &wgpu::TextureView,
        target: &wgpu::TextureView,
    ) {
        let resource = wgpu::BindingResource::TextureView(samples);
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("resolve"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("resolve"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

//! Puts a view's picture on screen. egui's own shader would do, but a software driver runs every
//! branch of it, and then takes as long to copy the picture as to draw it.

use eframe::egui_wgpu::{Callback, CallbackResources, CallbackTrait, RenderState};
use eframe::wgpu::{self, BlendComponent, BlendFactor};
use egui::{PaintCallbackInfo, Rect, Ui};
use jamb_scene::full_screen_pipeline;

/// One for a window. Clones share its pipeline.
#[derive(Clone)]
pub struct Blitter {
    device: wgpu::Device,
    pipeline: wgpu::RenderPipeline,
    sampler: wgpu::Sampler,
}

/// A texture that is ready to be shown.
#[derive(Clone)]
pub struct Picture {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
}

struct Showing {
    picture: Picture,
    opacity: f64,
}

impl Blitter {
    pub fn new(RenderState { device, target_format, .. }: &RenderState) -> Self {
        let by_opacity = BlendComponent {
            src_factor: BlendFactor::Constant,
            dst_factor: BlendFactor::OneMinusConstant,
            ..BlendComponent::REPLACE
        };
        let blend = Some(wgpu::BlendState { color: by_opacity, alpha: by_opacity });
        let pipeline = full_screen_pipeline(
            device,
            wgpu::include_wgsl!("blit.wgsl"),
            &[("IS_SRGB", f64::from(target_format.is_srgb()))],
            wgpu::ColorTargetState { blend, ..(*target_format).into() },
        );
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor::default());
        Self { device: device.clone(), pipeline, sampler }
    }

    pub fn picture(&self, texture: &wgpu::TextureView) -> Picture {
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let bindings = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("blit"),
            layout: &self.pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, wgpu::BindingResource::TextureView(texture)),
                entry(1, wgpu::BindingResource::Sampler(&self.sampler)),
            ],
        });
        Picture { pipeline: self.pipeline.clone(), bindings }
    }
}

impl Picture {
    pub fn paint(&self, ui: &Ui, rect: Rect) {
        let showing = Showing { picture: self.clone(), opacity: ui.opacity().into() };
        ui.painter().add(Callback::new_paint_callback(rect, showing));
    }
}

impl CallbackTrait for Showing {
    fn paint(
        &self,
        _: PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &CallbackResources,
    ) {
        let share = self.opacity;
        pass.set_pipeline(&self.picture.pipeline);
        pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
        pass.set_bind_group(0, &self.picture.bindings, &[]);
        pass.draw(0..3, 0..1);
    }
}

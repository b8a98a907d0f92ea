//! Draws shadow maps, and keeps each for as long as its light and its casters stay as they are.

use std::collections::HashMap;

use crate::Gpu;
use crate::bindings::{shadow_texture, view_bindings};
use crate::pipelines::Pipelines;
use crate::shadows::{ShadowPlan, TILES};
use crate::uniforms::ViewUniform;

/// Returns a map for each plan, and leaves just those in `kept`.
pub(crate) fn update(
    gpu: &Gpu,
    pipelines: &Pipelines,
    plans: &[ShadowPlan],
    placements: Option<&wgpu::Buffer>,
    kept: &mut HashMap<u64, wgpu::TextureView>,
    encoder: &mut wgpu::CommandEncoder,
) -> Vec<wgpu::TextureView> {
    let stale = kept.extract_if(|key, _| plans.iter().all(|plan| plan.key != *key));
    let mut spare = Vec::from_iter(stale.map(|(_, map)| map));
    let mut maps = Vec::new();
    for plan in plans {
        let map = kept.entry(plan.key).or_insert_with(|| {
            let size = TILES.map(|count| count * plan.side);
            let map = match spare.iter().position(|it| it.texture().width() == size[0]) {
                Some(index) => spare.swap_remove(index),
                None => shadow_texture(gpu, size),
            };
            draw(gpu, pipelines, plan, placements, &map, encoder);
            map
        });
        maps.push(map.clone());
    }
    maps
}

fn draw(
    gpu: &Gpu,
    pipelines: &Pipelines,
    plan: &ShadowPlan,
    placements: Option<&wgpu::Buffer>,
    map: &wgpu::TextureView,
    encoder: &mut wgpu::CommandEncoder,
) {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("shadow map"),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: map,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(0.0),
                store: wgpu::StoreOp::Store,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    if let Some(placements) = placements {
        pass.set_vertex_buffer(1, placements.slice(..));
    }
    for (tile, view) in (0..).zip(&plan.views).filter(|(_, view)| !view.draws.is_empty()) {
        if plan.views.len() > 1 {
            let [left, top, side] =
                [tile % TILES[0], tile / TILES[0], 1].map(|it| (it * plan.side) as f32);
            pass.set_viewport(left, top, side, side, 0.0, 1.0);
        }
        let uniform = ViewUniform::of_shadow(view.clip_from_eye);
        pass.set_bind_group(0, &view_bindings(gpu, pipelines, uniform), &[]);
        for draw in &view.draws {
            pass.set_pipeline(&pipelines.get(draw.pipeline));
            draw.set_buffers(&mut pass);
            pass.draw_indexed(draw.indices.clone(), 0, draw.placements.clone());
        }
    }
}

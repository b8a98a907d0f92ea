//! The bounced light of ericw-tools and sdHLRAD. It varies slowly, so it is worked out for patches
//! of luxels and interpolated.

mod patches;
mod radiosity;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use glam::{IVec2, Vec3};
use jamb_document::Entity;
use jamb_geometry::Aabb;
use rayon::prelude::*;

use self::patches::{Division, Patches};
use self::radiosity::{Radiosity, View};
use crate::error::stop_if;
use crate::keys::setting;
use crate::level::Level;
use crate::lightmaps::Lightmap;
use crate::lights::{Beam, ClassicLight, Kind, Light, LightSet, Sample, Source};
use crate::rays::Tracer;
use crate::{Compiler, LightError, Options};

/// sdHLRAD works the light out at its patches' middles, and ericw-tools at each luxel.
const HLRAD_PATCHES: Division = Division::Equal(4);
const ERICW_PATCHES: Division = Division::Nodes(4);
/// ericw-tools' faces, which each bounce light from one point.
const FACES: Division = Division::Equal(16);
/// How many times a bake reports its progress.
const REPORTS: usize = 32;

/// Whether light reaches faces that no light sees.
pub(crate) fn is_on(world: &Entity, options: &Options) -> bool {
    let asked = setting(world, &["bounce"]).map(|count| count > 0.0);
    match options.compiler {
        Compiler::Q3map2 | Compiler::Hlrad => options.bounces > 0,
        Compiler::Ericw => options.bounces > 0 || asked == Some(true),
        Compiler::EricwQuake2 => options.bounces > 0 || asked != Some(false),
    }
}

/// Replaces the bounced light of every tile. `progress` takes the patches done, and their number.
pub(crate) fn add(
    level: &mut Level,
    options: &Options,
    cancel: &AtomicBool,
    progress: &(dyn Fn(usize, usize) + Sync),
) -> Result<(), LightError> {
    let dome = level.lights.dome();
    if !is_on(&level.document[level.document.world()], options) && dome == Vec3::ZERO {
        for Lightmap { tiles, is_changed, .. } in &mut level.lightmaps {
            for tile in tiles {
                *is_changed |= tile.set_bounced([]);
            }
        }
        return Ok(());
    }

    let is_hlrad = options.compiler == Compiler::Hlrad;
    let division = if is_hlrad { HLRAD_PATCHES } else { ERICW_PATCHES };
    let grids: Vec<_> = level.lightmaps.par_iter().map(|it| patches(level, it, division)).collect();
    let gathering = Gathering { level, grids: &grids, cancel, progress };
    let light = if is_hlrad {
        gathering.radiosity(options.bounces, dome)?
    } else {
        let lights = level.lightmaps.par_iter().flat_map_iter(|it| ericw_lights(level, it));
        let gathered = gathering.each_patch(lights.collect(), |_, _| ())?;
        gathered.into_iter().map(|(light, ())| light).collect()
    };

    let mut rest = &light[..];
    let shares = grids.iter().map(|grid| rest.split_off(..grid.all.len()).unwrap_or_default());
    let shares = Vec::from_iter(shares);
    let Level { lightmaps, shadows, .. } = level;
    lightmaps.par_iter_mut().zip(&grids).zip(shares).try_for_each(|((lightmap, grid), light)| {
        let width = lightmap.size_in_cells()[0] as i32;
        let mut tracer = shadows.tracer(lightmap.receiver.group);
        for tile in &mut lightmap.tiles {
            stop_if(cancel)?;
            let spread = tile.cells.iter().zip(&tile.samples).map(|(&cell, &sample)| {
                let cell = IVec2::new(cell as i32 % width, cell as i32 / width).as_vec2();
                grid.spread(light, cell, sample, &mut tracer)
            });
            let spread = Vec::from_iter(spread);
            lightmap.is_changed |= tile.set_bounced(spread);
        }
        Ok(())
    })
}

fn patches(level: &Level, lightmap: &Lightmap, division: Division) -> Patches {
    let face = &level.surfaces[lightmap.surfaces[0]].face;
    Patches::new(lightmap, division, face.as_ref().map_or(0.0, |face| face.area as f32))
}

/// What a face reflects: in Quake as version 0.18 has it, and in Quake II as version 2 does.
fn ericw_lights(level: &Level, lightmap: &Lightmap) -> Vec<Light> {
    let surface = &level.surfaces[lightmap.surfaces[0]];
    let is_quake2 = level.compiler == Compiler::EricwQuake2;
    if surface.rules.cast_group != 1 || (is_quake2 && surface.emits()) {
        return Vec::new();
    }
    let world = &level.document[level.document.world()];
    let scale = setting(world, &["bouncescale"]).unwrap_or(if is_quake2 { 0.85 } else { 1.0 });
    let tint = setting(world, &["bouncecolorscale"]).unwrap_or(if is_quake2 { 0.5 } else { 0.0 });
    let mut albedo = Vec3::splat(127.0 / 255.0);
    if tint > 0.0 {
        albedo = albedo.lerp(surface.shader.mean_colour(), tint.min(1.0));
    }
    let (scale, angle_share, cutoff) =
        if is_quake2 { (scale / 2.0, 0.5, 0.01) } else { (scale, 1.0, 0.25) };
    let faces = patches(level, lightmap, FACES).all.into_iter();
    let lights = faces.filter_map(|face| {
        let reflected = face.direct * albedo * scale;
        let largest = reflected.max_element();
        let point = ClassicLight::physical(face.center, largest * face.area, 128.0);
        let beam = Some(Beam::ahead(face.sample.normal, angle_share));
        let kind = Kind::Classic(ClassicLight { beam, angle_share, cutoff, ..point });
        (largest > 0.0).then(|| Light::new(Source::Bounce, reflected / largest, kind))
    });
    lights.collect()
}

struct Gathering<'a> {
    level: &'a Level,
    grids: &'a [Patches],
    cancel: &'a AtomicBool,
    progress: &'a (dyn Fn(usize, usize) + Sync),
}

impl Gathering<'_> {
    /// For all patches in order, what the lights give each, and what `look` finds from there.
    fn each_patch<T: Send>(
        &self,
        lights: Vec<Light>,
        look: impl Fn(Sample, &mut Tracer) -> T + Sync,
    ) -> Result<Vec<(Vec3, T)>, LightError> {
        /// Patches that share a list of the lights in reach.
        const BATCH: usize = 64;
        let lights = LightSet::new(lights.into_iter().map(Arc::new));
        let total: usize = self.grids.iter().map(|grid| grid.all.len()).sum();
        let done = AtomicUsize::new(0);
        let batches = self.level.lightmaps.iter().zip(self.grids).flat_map(|(lightmap, grid)| {
            grid.all.chunks(BATCH).map(|patches| (&lightmap.receiver, patches))
        });
        let gathered = Vec::from_iter(batches).into_par_iter().map(|(receiver, patches)| {
            stop_if(self.cancel)?;
            let samples = patches.iter().map(|patch| patch.sample);
            let bounds = Aabb::from_points(samples.clone().map(|it| it.position.as_dvec3()));
            let mut tracer = self.level.shadows.tracer(receiver.group);
            let mut sums = vec![Vec3::ZERO; patches.len()];
            for light in lights.reaching(bounds, receiver) {
                for (sum, sample) in sums.iter_mut().zip(samples.clone()) {
                    *sum += light.shine_on(sample, receiver, &mut tracer);
                }
            }
            let found = samples.map(|sample| look(sample, &mut tracer));
            let gathered = Vec::from_iter(sums.into_iter().zip(found));
            let before = done.fetch_add(patches.len(), Ordering::Relaxed);
            let after = before + patches.len();
            if before * REPORTS / total != after * REPORTS / total {
                (self.progress)(after, total);
            }
            Ok(gathered)
        });
        let gathered: Vec<_> = gathered.collect::<Result<_, LightError>>()?;
        Ok(gathered.into_iter().flatten().collect())
    }

    fn radiosity(&self, bounces: u32, dome: Vec3) -> Result<Vec<Vec3>, LightError> {
        let mut radiosity = Radiosity::new(self.level, self.grids, bounces);
        let lights = std::mem::take(&mut radiosity.lights);
        let seen: Vec<(Vec3, View)> =
            self.each_patch(lights, |sample, tracer| radiosity.view(sample, tracer))?;
        let mut indirect = Vec::from_iter(seen.iter().map(|(_, view)| dome * view.sky));
        for _ in 0..bounces {
            stop_if(self.cancel)?;
            let outgoing = radiosity.outgoing(indirect.into_iter());
            let gathered = seen.par_iter().map(|(of_bright, view)| {
                dome * view.sky + of_bright + view.near + Radiosity::gather(view, &outgoing)
            });
            indirect = gathered.collect();
        }
        Ok(indirect)
    }
}

//! Where a map's lights come from, and what each gives to a point.

mod area;
mod emitters;
mod entities;
mod light;
mod point;
mod sample;
mod set;
mod suns;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jamb_geometry::MaterialName;
use rayon::prelude::*;

pub(crate) use self::emitters::{bounce_lights, reflects};
pub(crate) use self::entities::entity_lights;
pub(crate) use self::light::Light;
pub use self::light::Source;
pub(crate) use self::sample::{Receiver, Sample};
pub(crate) use self::set::LightSet;
use crate::error::MAX_LIGHTS;
use crate::surfaces::{Solids, Surface};
use crate::{LightError, Options};

/// Each sky's suns, with and without `_noshadersun`. Those of a skylight are slow to work out.
pub(crate) type SunCache = HashMap<(MaterialName, bool), Vec<Arc<Light>>>;

/// The suns and the surface lights of the shaders that are in use.
pub(crate) fn shader_lights(
    surfaces: &[Surface],
    solids: &Solids,
    options: &Options,
    has_suns: bool,
    sun_cache: &mut SunCache,
) -> Result<Vec<Arc<Light>>, LightError> {
    let shaders = surfaces.iter().filter(|it| it.is_drawn).map(|it| &it.shader);
    let skies = shaders.filter(|shader| shader.is_sky() && shader.lighting.style == 0);
    let skies: BTreeMap<_, _> = skies.map(|shader| (shader.name, shader)).collect();
    let is_cut_up = |it: &&Surface| emitters::emits(it) || (options.bounces > 0 && reflects(it));
    let pieces: f64 = surfaces.iter().filter(is_cut_up).map(emitters::piece_count).sum();
    if pieces + skies.values().map(|sky| suns::sun_count(sky)).sum::<f64>() > MAX_LIGHTS as f64 {
        return Err(LightError::TooManyLights);
    }
    let emitting = surfaces.par_iter().filter(|surface| emitters::emits(surface));
    let areas = emitting.flat_map_iter(|it| emitters::surface_lights(it, solids, options));
    let mut lights: Vec<_> = areas.map(Arc::new).collect();
    for (name, sky) in skies {
        let work_out = || suns::shader_suns(sky, has_suns).into_iter().map(Arc::new).collect();
        lights.extend_from_slice(sun_cache.entry((name, has_suns)).or_insert_with(work_out));
    }
    Ok(lights)
}

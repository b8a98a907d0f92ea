//! Where a map's lights come from, and what each gives to a point.

mod area;
mod classic;
mod emitters;
mod entities;
mod ericw;
mod hlrad;
mod light;
mod point;
mod sample;
mod set;
mod suns;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::Document;
use jamb_geometry::MaterialName;
use rayon::prelude::*;

pub(crate) use self::classic::{Beam, ClassicLight, Falloff};
pub(crate) use self::emitters::{bounce_lights, reflects};
use self::ericw::Ericw;
pub use self::light::Source;
pub(crate) use self::light::{Kind, Light};
pub(crate) use self::sample::{ENDLESS, Receiver, Sample};
pub(crate) use self::set::LightSet;
pub(crate) use self::suns::shader_suns;
use crate::error::MAX_LIGHTS;
use crate::keys::non_zero;
use crate::surfaces::{Solids, Surface};
use crate::{Compiler, LightError, Options};

/// Each sky's suns, with and without `_noshadersun`. Those of a skylight are slow to work out.
pub(crate) type SunCache = HashMap<(MaterialName, bool), Vec<Arc<Light>>>;

/// Those of the entities, with `of_surfaces`.
pub(crate) fn all_lights(
    document: &Document,
    game: &Game,
    compiler: Compiler,
    solids: &Solids,
    of_surfaces: &[Arc<Light>],
) -> Result<LightSet, LightError> {
    let entities = entity_lights(document, game, compiler, solids)?;
    Ok(LightSet::new(entities.into_iter().map(Arc::new).chain(of_surfaces.iter().cloned())))
}

pub(crate) fn entity_lights(
    document: &Document,
    game: &Game,
    compiler: Compiler,
    solids: &Solids,
) -> Result<Vec<Light>, LightError> {
    Ok(match compiler {
        Compiler::Q3map2 => entities::q3map2_lights(document, &game.profile, solids)?,
        Compiler::Ericw => Ericw::new(document, solids, false).entity_lights()?,
        Compiler::EricwQuake2 => Ericw::new(document, solids, true).entity_lights()?,
        Compiler::Hlrad => hlrad::entity_lights(document),
    })
}

/// The suns of the skies that are in use, and the lights that surfaces emit.
pub(crate) fn surface_lights(
    document: &Document,
    surfaces: &[Surface],
    solids: &Solids,
    options: &Options,
    sun_cache: &mut SunCache,
) -> Result<Vec<Arc<Light>>, LightError> {
    let shaders = surfaces.iter().filter(|it| it.is_drawn).map(|it| &it.shader);
    let skies = shaders.filter(|shader| shader.is_sky() && shader.lighting.style == 0);
    let skies: BTreeMap<_, _> = skies.map(|shader| (shader.name, shader)).collect();
    let pieces: f64 = surfaces.iter().map(|surface| piece_count(surface, options)).sum();
    if pieces + skies.values().map(|sky| suns::sun_count(sky)).sum::<f64>() > MAX_LIGHTS as f64 {
        return Err(LightError::TooManyLights);
    }
    let emitting = Vec::from_iter(surfaces.iter().filter(|surface| surface.emits()));
    let of_each = |lights_of: &(dyn Fn(&Surface) -> Vec<Light> + Sync)| {
        emitting.par_iter().flat_map_iter(|surface| lights_of(surface)).collect()
    };
    let emitted: Vec<Light> = match options.compiler {
        Compiler::Q3map2 => of_each(&|it| emitters::surface_lights(it, solids, options)),
        Compiler::Ericw => Ericw::new(document, solids, false).template_lights(&emitting)?,
        Compiler::EricwQuake2 => {
            let ericw = Ericw::new(document, solids, true);
            of_each(&|it| ericw.surface_lights(it))
        }
        Compiler::Hlrad => of_each(&|it| hlrad::surface_lights(it, solids)),
    };
    let mut lights = Vec::from_iter(emitted.into_iter().map(Arc::new));
    let has_suns = non_zero(&document[document.world()], &["_noshadersun"]).is_none();
    for (name, sky) in skies {
        let work_out = || suns::shader_suns(sky, has_suns).into_iter().map(Arc::new).collect();
        lights.extend_from_slice(sun_cache.entry((name, has_suns)).or_insert_with(work_out));
    }
    Ok(lights)
}

/// At least as many as the lights that a surface is cut into.
fn piece_count(surface: &Surface, options: &Options) -> f64 {
    let side = match options.compiler {
        Compiler::Q3map2 if surface.emits() || (options.bounces > 0 && reflects(surface)) => {
            emitters::piece_side(surface)
        }
        Compiler::Ericw | Compiler::EricwQuake2 if surface.emits() => ericw::TEMPLATE_SPACING,
        Compiler::Hlrad if surface.emits() => hlrad::PIECE_SIDE,
        _ => return 0.0,
    };
    emitters::piece_count(surface, side)
}

//! The passes of a bake: coarse, exact, and one for each bounce. Each can stop and go on later.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use glam::{DVec2, DVec3, Vec3};
use jamb_geometry::Aabb;
use rayon::prelude::*;

use crate::error::stop_if;
use crate::indirect;
use crate::level::Level;
use crate::lightmaps::{Lightmap, LightmapImage, Mapping, Tile};
use crate::lights::{self, Light, LightSet, Receiver};
use crate::surfaces::Facet;
use crate::tone::Layer;
use crate::{LightError, Options};

/// Where the mapper looks. What is near and ahead is lit first.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub eye: DVec3,
    pub forward: DVec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    Coarse,
    Direct,
    /// From 1.
    Bounce(u32),
    /// All the bounces of ericw-tools or sdHLRAD.
    Indirect,
}

/// What a bake reports as it goes, from any of its threads.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// New bytes for a lightmap of the layout.
    Lightmap(LightmapImage),
    /// In samples or patches that this pass has to light.
    Progress { pass: Pass, done: usize, total: usize },
}

pub(crate) struct Run<'a> {
    pub focus: Focus,
    pub cancel: &'a AtomicBool,
    pub report: &'a (dyn Fn(Event) + Sync),
}

impl Focus {
    fn remoteness(self, bounds: Aabb) -> u64 {
        const BEHIND: f64 = 1e6;
        if bounds.is_empty() {
            return 0;
        }
        let offset = bounds.center() - self.eye;
        let half_size = bounds.size() / 2.0;
        let is_behind = offset.dot(self.forward) + half_size.dot(self.forward.abs()) < 0.0;
        let distance = (offset.abs() - half_size).max(DVec3::ZERO).length();
        (distance + if is_behind { BEHIND } else { 0.0 }) as u64
    }
}

impl Run<'_> {
    /// Gives a rough light to the tiles that have none at all.
    pub fn coarse(&self, level: &mut Level) -> Result<(), LightError> {
        let Level { lightmaps, lights, shadows, .. } = level;
        let is_due = |tile: &Tile| !tile.has_light();
        self.each_tile(Pass::Coarse, lightmaps, is_due, |tile, receiver, fineness| {
            tile.light_coarsely(
                fineness,
                &lights.reaching(tile.bounds, receiver),
                receiver,
                shadows,
            );
        })
    }

    pub fn direct(&self, level: &mut Level) -> Result<(), LightError> {
        let Level { lightmaps, lights, shadows, .. } = level;
        // For each set that some tile is lit by, the lights to take out and those to add.
        let address = |set: &Arc<LightSet>| Arc::as_ptr(set).addr();
        let mut changes = HashMap::new();
        for Lightmap { tiles, receiver, .. } in lightmaps.iter_mut() {
            for tile in tiles {
                let Some(earlier) = &tile.lit_by else { continue };
                let (_, changed) = changes
                    .entry(address(earlier))
                    .or_insert_with(|| (earlier.clone(), lights.changes_since(earlier)));
                if changed.iter().all(|set| set.reaching(tile.bounds, receiver).is_empty()) {
                    tile.lit_by = Some(lights.clone());
                }
            }
        }
        let is_due = |tile: &Tile| tile.lit_by.as_ref().is_none_or(|set| !Arc::ptr_eq(set, lights));
        self.each_tile(Pass::Direct, lightmaps, is_due, |tile, receiver, _| {
            let all = lights.reaching(tile.bounds, receiver);
            let changed = tile.lit_by.as_ref().map(|earlier| {
                changes[&address(earlier)].1.each_ref().map(|it| it.reaching(tile.bounds, receiver))
            });
            match changed {
                Some([removed, added])
                    if removed.len() + added.len() < all.len()
                        && removed.iter().chain(&added).all(|it| it.layer == Layer::Main) =>
                {
                    tile.add(&removed, -1, receiver, shadows);
                    tile.add(&added, 1, receiver, shadows);
                }
                _ => {
                    tile.clear();
                    tile.add(&all, 1, receiver, shadows);
                }
            }
            tile.lit_by = Some(lights.clone());
        })
    }

    /// Adds all the bounces of a classic compiler, which start again if they are cancelled.
    pub fn indirect(&self, level: &mut Level, options: &Options) -> Result<(), LightError> {
        let progress = |done, total| {
            (self.report)(Event::Progress { pass: Pass::Indirect, done, total });
        };
        indirect::add(level, options, self.cancel, &progress)?;
        self.each_tile(Pass::Indirect, &mut level.lightmaps, |_| false, |_, _, _| ())?;
        level.bounces = 1;
        Ok(())
    }

    /// Adds q3map2's next bounce.
    pub fn bounce(&self, level: &mut Level, options: &Options) -> Result<(), LightError> {
        if level.bounce_lights.is_none() {
            let reflected = level.lightmaps.par_iter().map(|lightmap| {
                stop_if(self.cancel)?;
                Ok(reflected_lights(level, lightmap, options))
            });
            let reflected: Vec<_> = reflected.collect::<Result<_, LightError>>()?;
            level.bounce_lights =
                Some(LightSet::new(reflected.into_iter().flatten().map(Arc::new)));
        }
        let Level { lightmaps, bounce_lights, bounces, shadows, .. } = level;
        let lights = &*bounce_lights.get_or_insert_default();
        let is_due = |tile: &Tile| tile.bounces == *bounces;
        self.each_tile(Pass::Bounce(*bounces + 1), lightmaps, is_due, |tile, receiver, _| {
            tile.add_bounce(&lights.reaching(tile.bounds, receiver), receiver, shadows);
        })?;
        *bounces += 1;
        *bounce_lights = None;
        Ok(())
    }

    /// Works on all cores through the tiles that are due, and reports each lightmap that changes.
    /// `work` also gets the samples along each side of a luxel.
    fn each_tile(
        &self,
        pass: Pass,
        lightmaps: &mut [Lightmap],
        is_due: impl Fn(&Tile) -> bool + Sync,
        work: impl Fn(&mut Tile, &Receiver, usize) + Sync,
    ) -> Result<(), LightError> {
        let tiles = lightmaps.iter().flat_map(|lightmap| &lightmap.tiles);
        let total = tiles.filter(|tile| is_due(tile)).map(|tile| tile.samples.len()).sum();
        let done = AtomicUsize::new(0);
        let mut queue = Vec::from_iter(
            lightmaps.iter_mut().filter(|it| it.is_changed || it.tiles.iter().any(&is_due)),
        );
        queue.sort_by_cached_key(|lightmap| self.focus.remoteness(lightmap.bounds));
        queue.into_iter().par_bridge().try_for_each(|lightmap| {
            stop_if(self.cancel)?;
            let due = lightmap.tiles.par_iter_mut().filter(|tile| is_due(tile));
            let lit = due.filter_map(|tile| {
                stop_if(self.cancel).ok()?;
                work(tile, &lightmap.receiver, lightmap.fineness);
                Some(tile.samples.len())
            });
            let lit: usize = lit.sum();
            lightmap.is_changed |= lit > 0;
            if lightmap.tiles.iter().all(Tile::has_light)
                && let Some(image) = lightmap.take_image()
            {
                (self.report)(Event::Lightmap(image));
            }
            if lit > 0 {
                let done = done.fetch_add(lit, Ordering::Relaxed) + lit;
                (self.report)(Event::Progress { pass, done, total });
            }
            stop_if(self.cancel)
        })
    }
}

/// The lights that a lightmap's surfaces are for the next bounce.
fn reflected_lights(level: &Level, lightmap: &Lightmap, options: &Options) -> Vec<Light> {
    let luxels = match level.bounces {
        0 => lightmap.luxels(Tile::direct),
        _ => lightmap.luxels(Tile::last_bounce),
    };
    let ambient = if level.bounces == 0 { lightmap.tone.ambient } else { Vec3::ZERO };
    let last = DVec2::from(lightmap.chart.size.map(f64::from)) - 1.0;
    let light_at = |facet: &Facet, point: DVec3| {
        let nearest_corner = || {
            let corners = facet.corners().iter();
            let nearest = corners.min_by_key(|it| it.position.distance_squared(point) as u64);
            nearest.map(|corner| corner.parameter.as_dvec2()).unwrap_or_default()
        };
        let luxel = match lightmap.chart.mapping {
            Mapping::Planar(grid) => lightmap.nearest_luxel(grid.luxel_at(point)),
            Mapping::Patch => lightmap.nearest_luxel(nearest_corner() * last),
            Mapping::Vertices => (nearest_corner().x as usize).min(luxels.len() - 1),
        };
        (luxels[luxel].unwrap_or_default() + ambient).max(Vec3::ZERO)
    };
    let surfaces = lightmap.surfaces.iter().map(|&place| &level.surfaces[place]);
    let reflecting = surfaces.filter(|surface| lights::reflects(surface));
    reflecting.flat_map(|it| lights::bounce_lights(it, &level.solids, options, light_at)).collect()
}

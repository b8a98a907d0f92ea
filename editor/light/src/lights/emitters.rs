//! Cuts surfaces into q3map2's area lights.

use glam::{DVec3, Vec3};
use jamb_assets::materials::SurfaceFlags;
use jamb_geometry::{Aabb, Plane, polygon};

use super::area::{AreaLight, Emission};
use super::light::{Kind, Light, Source};
use super::point::{PointLight, unburied};
use crate::Options;
use crate::surfaces::{Facet, Solids, Surface};

/// The power of a piece for each unit of `q3map_surfacelight`.
const AREA_SCALE: f32 = 0.75;
const BACKSPLASH_SCALE: f32 = 7.0;
/// The power of a white piece that full light falls on.
const BOUNCE_POWER: f32 = 140.625;
const DEFAULT_SUBDIVIDE: f32 = 999.0;
const BOUNCE_SUBDIVIDE: f32 = 256.0;
/// Where light varies by more than this, a bouncing piece is halved, down to the smallest size.
const BOUNCE_CONTRAST: f32 = 0.75;
const SMALLEST_BOUNCE_SUBDIVIDE: f64 = 64.0;

/// The least side to which q3map2 cuts a surface at first, for either kind of light.
pub(super) fn piece_side(surface: &Surface) -> f64 {
    surface.shader.lighting.subdivide.unwrap_or(BOUNCE_SUBDIVIDE).into()
}

/// About how many pieces of this side a surface is cut into, at most.
pub(super) fn piece_count(surface: &Surface, side: f64) -> f64 {
    let pieces = |facet: &Facet| {
        let length = Aabb::from_points(facet.positions()).size().max_element();
        1.0 + length / side + polygon::area_vector(facet.positions()).length() / (side * side)
    };
    surface.facets.iter().map(pieces).sum()
}

pub(super) fn surface_lights(surface: &Surface, solids: &Solids, options: &Options) -> Vec<Light> {
    let shader = &surface.shader;
    let lighting = &shader.lighting;
    let colour = shader.light_colour();
    let light = |kind| Light::new(Source::Material(shader.name), colour, kind);
    if lighting.is_autosprite {
        let origin = unburied(surface.bounds.center().as_vec3(), solids);
        let point = origin.map(|origin| PointLight::new(origin, lighting.emission));
        return point.map(Kind::Point).map(light).into_iter().collect();
    }
    let front = emission(surface, lighting.emission * AREA_SCALE, options);
    let power = front.power * BACKSPLASH_SCALE * lighting.backsplash_fraction;
    let splash = Emission { power, is_two_sided: false, ..front };
    let side = lighting.subdivide.unwrap_or(DEFAULT_SUBDIVIDE).into();
    let mut areas = Vec::new();
    for piece in surface.facets.iter().flat_map(|it| subdivided(it.positions().collect(), side)) {
        let normal = polygon::area_vector(piece.iter().copied()).normalize();
        let origin = Aabb::from_points(piece.iter().copied()).center() + normal;
        areas.extend(AreaLight::new(&piece, origin, front, solids));
        if splash.power > 0.0 && !shader.is_sky() {
            let shift = normal * f64::from(lighting.backsplash_distance);
            let turned = Vec::from_iter(piece.iter().rev().map(|corner| corner + shift));
            areas.extend(AreaLight::new(&turned, origin + shift, splash, solids));
        }
    }
    areas.into_iter().map(Kind::Area).map(light).collect()
}

pub(crate) fn reflects(surface: &Surface) -> bool {
    let shader = &surface.shader;
    surface.is_drawn
        && shader.lighting.bounce_scale > 0.0
        && !(shader.is_sky() || shader.is_translucent() || shader.lighting.is_autosprite)
}

/// `light_at` gives the last pass's light at a point of a facet.
pub(crate) fn bounce_lights(
    surface: &Surface,
    solids: &Solids,
    options: &Options,
    light_at: impl Fn(&Facet, DVec3) -> Vec3,
) -> Vec<Light> {
    let lighting = &surface.shader.lighting;
    let emission = emission(surface, BOUNCE_POWER * lighting.bounce_scale, options);
    let albedo = surface.shader.mean_colour() / 255.0;
    let mut lights = Vec::new();
    for facet in &surface.facets {
        let side = f64::from(lighting.subdivide.unwrap_or(BOUNCE_SUBDIVIDE));
        let pieces = subdivided(facet.positions().collect(), side);
        let mut pending = Vec::from_iter(pieces.into_iter().map(|piece| (piece, side)));
        while let Some((piece, side)) = pending.pop() {
            let colours =
                Vec::from_iter(inner_points(&piece).map(|it| light_at(facet, it) * albedo));
            let darkest = colours.iter().fold(Vec3::INFINITY, |least, &it| least.min(it));
            let brightest = colours.iter().fold(Vec3::ZERO, |most, &it| most.max(it));
            let contrast = ((brightest - darkest) * brightest).max_element();
            if contrast > BOUNCE_CONTRAST && side > SMALLEST_BOUNCE_SUBDIVIDE {
                pending
                    .extend(subdivided(piece, side / 2.0).into_iter().map(|it| (it, side / 2.0)));
                continue;
            }
            let colour = colours.iter().sum::<Vec3>() / colours.len() as f32;
            if colour.length() >= 1e-4 {
                let normal = polygon::area_vector(piece.iter().copied()).normalize();
                let origin = piece.iter().sum::<DVec3>() / piece.len() as f64 + normal;
                let kind = AreaLight::new(&piece, origin, emission, solids).map(Kind::Area);
                lights.extend(kind.map(|kind| Light::new(Source::Bounce, colour, kind)));
            }
        }
    }
    lights
}

/// Points spread over the inside of a convex polygon.
fn inner_points(corners: &[DVec3]) -> impl Iterator<Item = DVec3> {
    (2..corners.len()).flat_map(move |last| {
        (0..27).map(move |index| {
            let weights = [9, 3, 1].map(|period| f64::from(1 + 2 * (index / period % 3)));
            let sum = corners[0] * weights[0] + corners[last - 1] * weights[1];
            (sum + corners[last] * weights[2]) / weights.iter().sum::<f64>()
        })
    })
}

fn emission(surface: &Surface, power: f32, options: &Options) -> Emission {
    let shader = &surface.shader;
    Emission {
        power,
        is_two_sided: shader.is_two_sided || shader.flags.contains(SurfaceFlags::FOG),
        cutoff: if options.is_fast && !shader.lighting.is_never_cut_off { 1.0 } else { 0.0 },
        nearest: 8.0,
    }
}

/// Halves a polygon until no piece is longer than `side` along an axis. Drops specks.
pub(super) fn subdivided(corners: Vec<DVec3>, side: f64) -> Vec<Vec<DVec3>> {
    let mut pieces = Vec::new();
    let mut pending = vec![corners];
    while let Some(corners) = pending.pop() {
        if polygon::area_vector(corners.iter().copied()).length() < 1.0 {
            continue;
        }
        let bounds = Aabb::from_points(corners.iter().copied());
        let Some(axis) = (0..3).find(|&axis| bounds.size()[axis] > side + 1e-6) else {
            pieces.push(corners);
            continue;
        };
        let cut = Plane::through(bounds.center(), DVec3::AXES[axis]);
        pending.push(polygon::clipped(corners.clone(), &[cut]));
        pending.push(polygon::clipped(corners, &[cut.flipped()]));
    }
    pieces
}

//! Suns: of sky shaders, of light entities, and the many that make up a skylight.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use jamb_assets::materials::Image;
use jamb_formats::material::Skylight;
use jamb_geometry::MaterialName;

use super::light::{Kind, Light, Source};
use crate::math::normalise;
use crate::shaders::Shader;

/// A sky box's images are shrunk to this side before they colour a skylight.
const PROBES_PER_SIDE: u32 = 64;

/// `samples` suns that share `intensity`. All but the first are up to `spread` radians aside.
pub(super) fn spread_sun(
    towards: Vec3,
    intensity: f32,
    spread: f32,
    samples: u32,
    sky: Option<MaterialName>,
    angle_share: f32,
) -> impl Iterator<Item = Kind> {
    let angles = Vec2::new(towards.y.atan2(towards.x), towards.z.clamp(-1.0, 1.0).asin());
    let mut random = fastrand::Rng::with_seed(0);
    let others = (1..samples).map(move |_| {
        let aside = Vec2::from_angle(random.f32() * TAU) * spread * random.f32().sqrt();
        direction(angles.x + aside.x, angles.y + aside.y)
    });
    let intensity = intensity / samples as f32;
    let sun = move |towards| Kind::Sun { towards, intensity, sky, angle_share };
    [towards].into_iter().chain(others).map(sun)
}

/// At least as many as [`shader_suns`] gives.
pub(super) fn sun_count(shader: &Shader) -> f64 {
    let suns = shader.lighting.suns.iter().map(|sun| f64::from(sun.samples));
    let domes = shader.lighting.skylights.iter().map(|it| 8.0 * f64::from(it.iterations).powi(2));
    suns.chain(domes).sum()
}

/// `has_suns` is false under the world's `_noshadersun`, which leaves the skylights.
pub(crate) fn shader_suns(shader: &Shader, has_suns: bool) -> Vec<Light> {
    let source = Source::Material(shader.name);
    let mut lights = Vec::new();
    for sun in shader.lighting.suns.iter().filter(|sun| has_suns && sun.intensity != 0.0) {
        let towards = direction(sun.compass.to_radians(), sun.elevation.to_radians());
        let spread = sun.spread.to_radians();
        let suns = spread_sun(towards, sun.intensity, spread, sun.samples, Some(shader.name), 1.0);
        let colour = normalise(sun.colour.into());
        lights.extend(suns.map(|kind| Light::new(source, colour, kind)));
    }
    for skylight in &shader.lighting.skylights {
        let [lowest, highest] = skylight.horizon;
        if skylight.intensity <= 0.0 || lowest > highest {
            continue;
        }
        let dome = dome(skylight);
        let total = skylight.intensity * ((highest - lowest) / 90.0).max(0.25);
        let intensity = total / dome.len() as f32;
        let colours = sky_box_colours(shader, skylight, &dome)
            .unwrap_or_else(|| vec![shader.light_colour(); dome.len()]);
        lights.extend(dome.into_iter().zip(colours).map(|(towards, colour)| {
            let sky = Some(shader.name);
            Light::new(source, colour, Kind::Sun { towards, intensity, sky, angle_share: 1.0 })
        }));
    }
    lights
}

pub(super) fn direction(compass: f32, elevation: f32) -> Vec3 {
    (Vec2::from_angle(compass) * elevation.cos()).extend(elevation.sin())
}

/// Rings of directions at these elevations in degrees, each turned a little further than the last.
pub(super) fn rings(elevations: Vec<f32>, per_ring: u32) -> Vec<Vec3> {
    let mut directions = Vec::new();
    for (ring, elevation) in elevations.iter().enumerate() {
        directions.extend((0..per_ring).map(|place| {
            let turn = (place as f32 + ring as f32 / elevations.len() as f32) / per_ring as f32;
            direction(turn * TAU, elevation.to_radians())
        }));
    }
    directions
}

/// A skylight's rings, and the poles in its range.
fn dome(skylight: &Skylight) -> Vec<Vec3> {
    let [lowest, highest] = skylight.horizon;
    let rise = 90.0 / skylight.iterations as f32;
    let margin = |limit: f32| if limit.abs() == 90.0 { 1.5 * rise } else { 0.5 * rise };
    let first = lowest + margin(lowest);
    let count = 1 + ((highest - margin(highest) - first) / rise).max(0.0).round() as u32;
    let elevations = (0..count).map(|ring| first.min(highest) + rise * ring as f32);
    let mut dome = rings(elevations.collect(), 4 * (skylight.iterations - 1));
    dome.extend((lowest == -90.0).then_some(Vec3::NEG_Z));
    dome.extend((highest == 90.0).then_some(Vec3::Z));
    dome
}

/// For each direction, the mean of the sky box around it. `None` without a sky box to take.
fn sky_box_colours(shader: &Shader, skylight: &Skylight, dome: &[Vec3]) -> Option<Vec<Vec3>> {
    if !skylight.takes_sky_box_colours {
        return None;
    }
    let mut probes = Vec::new();
    for (side, path) in shader.sky_box.as_ref()?.iter().enumerate() {
        probes.extend(side_probes(side, &shader.image(path)?));
    }
    let [lowest, highest] = skylight.horizon;
    if lowest >= 0.0 {
        probes.retain(|(towards, _)| towards.z >= 0.0);
    } else if highest <= 0.0 {
        probes.retain(|(towards, _)| towards.z <= 0.0);
    }
    let colours = Vec::from_iter(dome.iter().map(|sun| {
        let weighted =
            probes.iter().map(|(towards, colour)| colour.extend(1.0) * towards.dot(*sun).max(0.0));
        let sum: glam::Vec4 = weighted.sum();
        sum.truncate() / sum.w.max(1e-6)
    }));
    let brightest = colours.iter().map(|colour| colour.max_element()).fold(1e-6, f32::max);
    Some(colours.into_iter().map(|colour| colour / brightest).collect())
}

/// Directions and colours. `side` is a place in [`SKY_FACES`](jamb_assets::materials::SKY_FACES).
fn side_probes(side: usize, image: &Image) -> impl Iterator<Item = (Vec3, Vec3)> {
    let span = |cell: u32, pixels: u32| {
        let start = pixels * cell / PROBES_PER_SIDE;
        start..(pixels * (cell + 1) / PROBES_PER_SIDE).max(start + 1)
    };
    (0..PROBES_PER_SIDE * PROBES_PER_SIDE).map(move |index| {
        let cell = [index % PROBES_PER_SIDE, index / PROBES_PER_SIDE];
        let mut sum = glam::Vec4::ZERO;
        for y in span(cell[1], image.height) {
            for x in span(cell[0], image.width) {
                sum += glam::Vec4::from(image.pixel(x, y).map(f32::from)).with_w(1.0);
            }
        }
        let [left, up] = cell.map(|at| 1.0 - 2.0 * at as f32 / PROBES_PER_SIDE as f32);
        let sides = [
            [1.0, left, up],
            [-1.0, -left, up],
            [left, -1.0, up],
            [-left, 1.0, up],
            [-up, left, 1.0],
            [up, left, -1.0],
        ];
        let (towards, length) = Vec3::from(sides[side]).normalize_and_length();
        (towards, sum.truncate() / (sum.w * length))
    })
}

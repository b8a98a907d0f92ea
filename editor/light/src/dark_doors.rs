//! Finds hinged doors that open to show black, since they are lit once, shut.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use jamb_assets::Game;
use jamb_checks::{Mark, Problem};
use jamb_document::{EntityId, objects};
use jamb_geometry::{Aabb, polygon};

use crate::level::Level;
use crate::lightmaps::{Lightmap, Mapping, SurfaceLight, nearest_point};
use crate::surfaces::Surface;

/// In lightmap bytes. Below the first, a texture cannot be made out; from the second, it is lit.
const BLACK: f32 = 4.0;
const LIT: f32 = 16.0;
/// A rim with less than this share of its neighbour's light shows as a stripe.
const STRIPE_SHARE: f32 = 0.25;

/// The faces of a door that lie in one plane.
struct Side {
    normal: DVec3,
    area: f64,
    bounds: Aabb,
    /// The mean of each column of luxels that lie on it.
    columns: Vec<f32>,
}

pub(crate) fn check(level: &Level, game: &Game) -> Vec<Problem> {
    let mut doors = BTreeMap::<EntityId, Vec<Side>>::new();
    for lightmap in &level.lightmaps {
        let first = &level.surfaces[lightmap.surfaces[0]];
        let is_shown =
            matches!(level.layout.surfaces.get(&first.key), Some(SurfaceLight::Baked(_)));
        if is_shown && objects::is_hinged_door(&level.document, game, first.entity) {
            doors.entry(first.entity).or_default().extend(Side::of(level, lightmap));
        }
    }
    doors.into_iter().flat_map(|(door, sides)| check_door(door, sides)).collect()
}

fn check_door(door: EntityId, mut sides: Vec<Side>) -> Vec<Problem> {
    let largest = sides.iter().map(|side| side.area).fold(0.0, f64::max);
    let longest = sides.iter().map(Side::length).fold(0.0, f64::max);
    let is_broad = |side: &Side| side.area >= largest / 2.0;
    // Nobody sees the top or the bottom of a leaf, or minds the side of a handle.
    sides.retain(|it| is_broad(it) || (it.normal.z.abs() < 0.9 && it.length() >= longest / 2.0));
    let brightest = sides.iter().map(Side::mean).fold(0.0, f32::max);
    if brightest < LIT {
        return Vec::new();
    }
    let marked = |problem: Problem, sides: &[&Side]| {
        sides.iter().fold(problem.on(door), |problem, it| problem.with_mark(Mark::Box(it.bounds)))
    };
    let set = |problem: Problem, key: &'static str, value: String| {
        problem.with_fix(format!("Set {key} to {value}"), move |edit| {
            Ok(edit.document.update_entity(door, |entity| entity.set(key, &value))?)
        })
    };

    let mut problems = Vec::new();
    let black = Vec::from_iter(sides.iter().filter(|side| side.mean() < BLACK));
    if !black.is_empty() {
        let has_black_side = black.iter().any(|side| is_broad(side));
        let (what, cure) = if has_black_side {
            ("One side", "A light on that side of the shut door cures it too.")
        } else {
            ("An edge", "So does a gap of 2 units to the frame, together with `_receiveShadows` 0.")
        };
        let message =
            format!("{what} of this door will be black when it opens: it is lit once, shut.");
        let problem = Problem::warning("door-dark", message)
            .with_detail(format!("`_ambient` on the door lifts all its faces. {cure}"));
        let ambient = (brightest / 3.0).clamp(2.0 * BLACK, 2.0 * LIT).round();
        problems.push(set(marked(problem, &black), "_ambient", ambient.to_string()));
    }
    let striped = Vec::from_iter(sides.iter().filter(|side| is_broad(side) && side.has_stripe()));
    if !striped.is_empty() {
        let message = "This door will have a dark stripe down one side, where its frame shades it.";
        let problem = Problem::warning("door-stripe", message).with_detail(
            "`_receiveShadows` 0 removes it, but then the door gets no sun, and light reaches it \
             through walls. `-super 2` in the build fades it.",
        );
        problems.push(set(marked(problem, &striped), "_receiveShadows", "0".into()));
    }
    problems
}

impl Side {
    fn of(level: &Level, lightmap: &Lightmap) -> Option<Self> {
        let Mapping::Planar(grid) = lightmap.chart.mapping else { return None };
        let surfaces = lightmap.surfaces.iter().map(|&place| &level.surfaces[place]);
        let facets = || surfaces.clone().flat_map(|surface: &Surface| &surface.facets);
        let outlines =
            facets().map(|it| Vec::from_iter(it.positions().map(|at| grid.luxel_at(at))));
        let outlines = Vec::from_iter(outlines);
        let is_on_side = |luxel: DVec2| {
            outlines.iter().any(|it| nearest_point(it, luxel).abs_diff_eq(luxel, 0.499))
        };
        let light = lightmap.luxels(|tile, index| tile.direct(index) + tile.bounced(index));
        let [width, height] = lightmap.chart.size;
        let column_mean = |column: u32| {
            let rows = (0..height).filter(|&row| is_on_side(DVec2::new(column.into(), row.into())));
            let bytes = Vec::from_iter(rows.map(|row| {
                let light = light[(row * width + column) as usize] + lightmap.ambient;
                level.range.to_bytes(light, lightmap.brightness).into_iter().fold(0, u8::max)
            }));
            let sum: f32 = bytes.iter().copied().map(f32::from).sum();
            (!bytes.is_empty()).then(|| sum / bytes.len() as f32)
        };
        Some(Self {
            normal: lightmap.receiver.normal?.as_dvec3(),
            area: facets().map(|facet| polygon::area_vector(facet.positions()).length()).sum(),
            bounds: Aabb::enclosing(surfaces.clone().map(|surface| surface.bounds))?,
            columns: (0..width).filter_map(column_mean).collect(),
        })
    }

    fn length(&self) -> f64 {
        self.bounds.size().max_element()
    }

    fn mean(&self) -> f32 {
        self.columns.iter().sum::<f32>() / self.columns.len().max(1) as f32
    }

    fn has_stripe(&self) -> bool {
        let is_stripe = |rim: f32, next: f32| next >= LIT && rim < next * STRIPE_SHARE;
        match self.columns[..] {
            [first, second, .., last_but_one, last] => {
                is_stripe(first, second) || is_stripe(last, last_but_one)
            }
            _ => false,
        }
    }
}

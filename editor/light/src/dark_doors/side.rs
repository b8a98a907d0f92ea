//! One flat side of a door, and the light of a few of its luxels.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use jamb_geometry::{Aabb, polygon};

use crate::lightmaps::{Lightmap, Mapping, nearest_point};
use crate::lights::LightSet;
use crate::rays::Shadows;
use crate::surfaces::{Form, Surface};
use crate::tone::Gathered;

/// The luxels of a column that are lit, as shares of its height.
const ROWS: [f32; 3] = [0.2, 0.5, 0.8];

/// The faces of a door that share a lightmap.
pub(super) struct Side {
    pub normal: DVec3,
    pub area: f64,
    pub bounds: Aabb,
    /// The mean of the two outer columns of luxels at each end, and of the middle one.
    pub columns: Vec<f32>,
    /// None of those luxels found a free place.
    pub is_buried: bool,
}

impl Side {
    pub fn of(
        lightmap: &Lightmap,
        surfaces: &[Surface],
        lights: &LightSet,
        shadows: &Shadows,
    ) -> Option<Self> {
        let members = || lightmap.surfaces.iter().map(|&place| &surfaces[place]);
        let (&Form::Flat(plane), Mapping::Planar(grid)) =
            (&members().next()?.form, lightmap.chart.mapping)
        else {
            return None;
        };
        let facets = || members().flat_map(|surface| &surface.facets);
        let outlines =
            facets().map(|it| Vec::from_iter(it.positions().map(|at| grid.luxel_at(at))));
        let outlines = Vec::from_iter(outlines);
        let is_on_side = |column: u32, row: u32| {
            let luxel = DVec2::new(column.into(), row.into());
            outlines.iter().any(|it| nearest_point(it, luxel).abs_diff_eq(luxel, 0.501))
        };
        let [width, height] = lightmap.chart.size;
        let columns = (0..width).map(|column| {
            let rows = (0..height).filter(|&row| is_on_side(column, row));
            Vec::from_iter(rows.map(|row| (row * width + column) as usize))
        });
        let mut columns = Vec::from_iter(columns.filter(|luxels| !luxels.is_empty()));
        if let count @ 6.. = columns.len() {
            columns = [0, 1, count / 2, count - 2, count - 1].map(|it| columns[it].clone()).into();
        }
        for luxels in &mut columns {
            *luxels = ROWS.map(|share| luxels[(share * luxels.len() as f32) as usize]).into();
            luxels.dedup();
        }

        let cells = columns.iter().flatten().flat_map(|&luxel| lightmap.cells_around(luxel));
        let mut gathered = BTreeMap::from_iter(cells.filter_map(|cell| {
            let (tile, index) = lightmap.sample_in(cell)?;
            Some((cell, (tile.samples[index], Gathered::default())))
        }));
        let receiver = &lightmap.receiver;
        let mut tracer = shadows.tracer(receiver.group);
        if !gathered.is_empty() {
            for light in lights.reaching(lightmap.bounds, receiver) {
                for (sample, sum) in gathered.values_mut() {
                    sum.add(light.layer, light.shine_on(*sample, receiver, &mut tracer));
                }
            }
        }
        let value = |&luxel: &usize| {
            let bytes = lightmap.bytes(luxel, |cell| Some(gathered.get(&cell)?.1));
            f32::from(bytes.into_iter().fold(0, u8::max))
        };
        let mean =
            |luxels: &Vec<usize>| luxels.iter().map(value).sum::<f32>() / luxels.len() as f32;
        (!columns.is_empty()).then_some(Self {
            normal: plane.normal,
            area: facets().map(|facet| polygon::area_vector(facet.positions()).length()).sum(),
            bounds: Aabb::enclosing(members().map(|surface| surface.bounds))?,
            columns: columns.iter().map(mean).collect(),
            is_buried: gathered.is_empty(),
        })
    }

    pub fn length(&self) -> f64 {
        self.bounds.size().max_element()
    }

    pub fn mean(&self) -> f32 {
        self.columns.iter().sum::<f32>() / self.columns.len() as f32
    }
}

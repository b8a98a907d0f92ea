//! Finds the object that a compiler means by a line of the exported map, or by an entity's place.

use std::cell::OnceCell;

use glam::DVec3;
use jamb_document::Document;

use super::output::{Line, Mention};

/// Compilers print places as whole numbers, and some lift an entity by one unit.
const PLACE_TOLERANCE: f64 = 2.0;

pub(super) struct Links<'a> {
    exported_map: &'a [u8],
    index: OnceCell<Index>,
}

#[derive(Default)]
struct Index {
    /// The first line of each entity and brush, in order, with its numbers.
    starts: Vec<(usize, usize, Option<usize>)>,
    origins: Vec<(DVec3, usize)>,
}

impl<'a> Links<'a> {
    pub fn new(exported_map: &'a [u8]) -> Self {
        Self { exported_map, index: OnceCell::new() }
    }

    /// Gives `line` the numbers of the object that it mentions.
    pub fn resolve(&self, line: &mut Line, mention: Mention) {
        let index = self.index.get_or_init(|| Index::of(self.exported_map));
        match mention {
            Mention::MapLine(number) => {
                let started = index.starts.partition_point(|&(first, ..)| first <= number);
                if let Some(&(_, entity, brush)) = index.starts[..started].last() {
                    line.entity = Some(entity);
                    line.brush = brush;
                }
            }
            Mention::Place(place) => {
                let distances =
                    index.origins.iter().map(|&(at, entity)| (at.distance(place), entity));
                let near = distances.filter(|&(distance, _)| distance <= PLACE_TOLERANCE);
                line.entity = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, entity)| entity);
            }
        }
    }
}

impl Index {
    fn of(exported_map: &[u8]) -> Self {
        let mut index = Self::default();
        let Ok(document) = Document::from_bytes(exported_map.to_vec()) else { return index };
        for (number, (id, entity)) in document.entities().enumerate() {
            index.starts.extend(entity.line().map(|line| (line, number, None)));
            index.origins.extend(entity.vector("origin").map(|origin| (origin, number)));
            for (brush, (_, primitive)) in document.primitives_of(id).enumerate() {
                index.starts.extend(primitive.line().map(|line| (line, number, Some(brush))));
            }
        }
        index
    }
}

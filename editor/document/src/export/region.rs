//! A box cut out of the map, walled in and given a player start, so that it compiles by itself.

use glam::DVec3;
use jamb_assets::Game;
use jamb_assets::profile::FloodFrom;
use jamb_geometry::{Aabb, Brush, MaterialName, csg};

use super::Export;
use crate::edit::{Edit, Outcome, new_surface, place_entity};
use crate::{Document, Entity, ObjectId, ObjectIndex, Selection, State, format_number, objects};

const WALL_THICKNESS: f64 = 16.0;
/// An entity nearer to the walls than this could be in one, or beyond it once it is lifted.
const CLEARANCE: f64 = 2.0;
/// With no better place for the player, this many are tried along each axis.
const PLACES_ACROSS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub bounds: Aabb,
    /// Where the player should start if there is room, and the yaw in degrees.
    pub start: Option<(DVec3, f64)>,
}

impl Region {
    pub(super) fn cut(&self, export: &mut Export, game: &Game) -> Outcome {
        let bounds = Aabb::new(self.bounds.min.floor(), self.bounds.max.ceil());
        let map = export.document.clone();
        let holds = |entity: &Entity| bounds.grown(-CLEARANCE).contains_point(entity.origin());
        let is_start = |entity: &Entity| game.profile.is_player_start(entity.class());
        let floods_from_origins = game.profile.compiler.flood_from == FloodFrom::Origins;
        let touches = |found: Option<Aabb>| found.is_some_and(|it| it.intersects(bounds));
        // A brush entity comes whole or not at all, so that a door keeps its hinge.
        let whole_entities = map.entities().filter(|&(id, entity)| {
            !map.is_world_or_group(id)
                && touches(map.primitive_bounds(id))
                && (!floods_from_origins || holds(entity))
        });
        let whole_entities: Vec<_> = whole_entities.map(|(id, _)| id).collect();
        export.keep(|id| match id {
            ObjectId::Entity(id) => holds(&map[id]) && !is_start(&map[id]),
            ObjectId::Primitive(id) if map.is_world_or_group(map[id].owner()) => {
                touches(map[id].bounds())
            }
            ObjectId::Primitive(id) => whole_entities.binary_search(&map[id].owner()).is_ok(),
        });
        if export.document.primitive_count() == 0 {
            return Err("there is no brush in that region".into());
        }

        let starts = &game.profile.player_starts;
        let class = starts.iter().find(|&class| {
            map.entities().any(|(_, entity)| class.eq_ignore_ascii_case(entity.class()))
        });
        let class = class.or(starts.first()).ok_or("this game's profile names no player start")?;
        // Other entities mark the inside of the map, where an empty place may be the void.
        let points = || map.entities().filter(|&(id, it)| map.is_point_entity(id) && holds(it));
        let points = points().filter(|(_, it)| is_start(it)).chain(points());
        let stands = points.map(|(_, it)| (it.origin(), it.number("angle").unwrap_or(0.0)));
        let lifted =
            stands.flat_map(|(at, yaw)| [0.0, 32.0, -48.0].map(|up| (at + DVec3::Z * up, yaw)));
        let mut places = self.start.into_iter().chain(lifted).chain(grid(bounds));
        let (body, index) =
            (objects::class_bounds(game, class), ObjectIndex::new(&export.document, game));
        let (origin, yaw) = places
            .find(|(origin, _)| {
                let body = body.translated(origin.round());
                bounds.contains(body) && is_free(&export.document, game, &index, body)
            })
            .ok_or("there is no room for a player in that region")?;

        let state = State { document: export.document.clone(), selection: Selection::default() };
        let mut edit = Edit::new(game, &state);
        let start = place_entity(&mut edit, class, origin.round())?;
        edit.document.update_entity(start, |it| it.set("angle", &format_number(yaw.round())))?;
        let material = MaterialName::from(game.default_material());
        let shell = Brush::cuboid(bounds.grown(WALL_THICKNESS), |normal| {
            new_surface(&edit, material, normal)
        })?;
        for wall in csg::hollow(&shell, WALL_THICKNESS)? {
            export.moved.insert(edit.document.add_primitive(map.world(), wall), None);
        }
        (export.document, export.added_start) = (edit.document, Some(start));
        Ok(())
    }
}

/// Places spread through the box, those nearest its middle first.
fn grid(bounds: Aabb) -> Vec<(DVec3, f64)> {
    let place = |index: usize| {
        let steps = [0, 1, 2].map(|axis| index / PLACES_ACROSS.pow(axis) % PLACES_ACROSS);
        let fraction = DVec3::from(steps.map(|step| (step as f64 + 0.5) / PLACES_ACROSS as f64));
        bounds.min + bounds.size() * fraction
    };
    let mut places: Vec<_> = (0..PLACES_ACROSS.pow(3)).map(|index| (place(index), 0.0)).collect();
    let distance = |place: &(DVec3, f64)| place.0.distance_squared(bounds.center());
    places.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    places
}

/// Whether no brush that stops a player reaches into `body`.
fn is_free(document: &Document, game: &Game, index: &ObjectIndex, body: Aabb) -> bool {
    let body = body.grown(-0.125);
    let near = index.near(body).into_iter().filter_map(|id| match id {
        ObjectId::Primitive(id) => document[id].brush(),
        ObjectId::Entity(_) => None,
    });
    let stops_player = |brush: &&Brush| {
        brush.faces().iter().all(|face| game.materials.get(&face.surface.material).blocks_player())
    };
    near.filter(stops_player).all(|brush| {
        let planes = brush.faces().iter().map(|face| face.plane());
        planes
            .into_iter()
            .any(|plane| body.corners().iter().all(|&it| plane.distance_to(it) >= 0.0))
    })
}

//! The preview of a selected door: its hinge, its arc, a ghost of its open pose, and the space it needs.

use std::collections::BTreeMap;

use glam::{DAffine3, DQuat, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::MoverKind;
use jamb_document::{Document, EntityId, format_number};
use jamb_geometry::Axis;
use jamb_render::{Colour, Depth, HandleShape};
use jamb_sim::{HingedDoor, Level};

use crate::Options;
use crate::links::LinkIndex;
use crate::marks::Marks;

const DEGREES_PER_SEGMENT: f64 = 4.0;
/// How far the hinge line runs on past the leaf.
const HINGE_OVERHANG: f64 = 16.0;

pub(crate) struct DoorPreview {
    pub entity: EntityId,
    /// From an excerpt of the map, so its ids mean nothing here.
    door: HingedDoor,
    /// From the hinge to the leaf's far edge, square to the axis.
    reach: DVec3,
    /// Where the leaf begins and ends along the axis, from the hinge.
    span: [f64; 2],
}

/// The previews of those entities that are hinged doors.
pub(crate) fn previews(
    document: &Document,
    game: &Game,
    index: &LinkIndex,
    entities: &[EntityId],
) -> Vec<DoorPreview> {
    let is_hinged = |id: &EntityId| {
        game.profile
            .mover(document[*id].class())
            .is_some_and(|class| class.kind == MoverKind::HingedDoor)
    };
    let doors: Vec<EntityId> = entities.iter().copied().filter(is_hinged).collect();
    if doors.is_empty() {
        return Vec::new();
    }
    // A door's pose and trigger depend on its team alone, and compiling the whole map at each step of a drag is slow.
    let mut excerpt = Document::new(document.dialect(), None);
    let mut copies = BTreeMap::new();
    for id in index.with_teams(document, game, &doors) {
        let copy = excerpt.add_entity(document[id].copy());
        for (_, primitive) in document.primitives_of(id) {
            excerpt.add_primitive(copy, primitive.shape().clone());
        }
        copies.insert(id, copy);
    }
    let level = Level::compile(&excerpt, game);
    doors
        .into_iter()
        .filter_map(|id| DoorPreview::new(document, game, id, level.hinged_door(copies[&id])?))
        .collect()
}

impl DoorPreview {
    fn new(document: &Document, game: &Game, entity: EntityId, door: HingedDoor) -> Option<Self> {
        let HingedDoor { hinge, axis, closed_from_drawn, .. } = door;
        let is_origin = |name: jamb_geometry::MaterialName| game.materials.get(&name).is_origin();
        let leaf = document
            .primitives_of(entity)
            .filter(|(_, primitive)| !primitive.shape().materials().any(is_origin));
        let corners =
            leaf.flat_map(|(_, primitive)| match (primitive.brush(), primitive.patch()) {
                (Some(brush), _) => brush.vertices().to_vec(),
                (_, patch) => patch
                    .iter()
                    .flat_map(|patch| patch.points())
                    .map(|point| point.position)
                    .collect(),
            });
        let offsets: Vec<DVec3> =
            corners.map(|corner| closed_from_drawn.transform_point3(corner) - hinge).collect();
        let reach = offsets
            .iter()
            .map(|offset| offset.reject_from_normalized(axis))
            .max_by(|a, b| a.length().total_cmp(&b.length()))?;
        let along = offsets.iter().map(|offset| offset.dot(axis));
        let span =
            [along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max)];
        Some(Self { entity, door, reach, span })
    }

    pub fn colour(&self, options: &Options) -> Colour {
        options.palette.axes[Axis::nearest(self.door.axis).index()]
    }

    pub fn open_from_drawn(&self) -> DAffine3 {
        self.door.open_from_drawn
    }

    fn turn(&self, share: f64) -> DQuat {
        DQuat::from_axis_angle(self.door.axis, (self.door.degrees * share).to_radians())
    }

    /// The path of the leaf's far edge, at a distance along the axis. Turns past a full one are left out.
    fn arc(&self, along: f64) -> Vec<DVec3> {
        let shown = (360.0 / self.door.degrees.abs()).min(1.0);
        let segments = (self.door.degrees.abs() * shown / DEGREES_PER_SEGMENT).ceil().max(1.0);
        let point = |index| {
            self.door.hinge
                + self.door.axis * along
                + self.turn(shown * f64::from(index) / segments) * self.reach
        };
        (0..=segments as u32).map(point).collect()
    }

    /// `moved` carries the whole preview along with a dragged selection.
    pub fn mark(&self, marks: &mut Marks, options: &Options, moved: &DAffine3) {
        let colour = self.colour(options);
        let on_axis = |along: f64| moved.transform_point3(self.door.hinge + self.door.axis * along);
        let arc_at = |along| -> Vec<DVec3> {
            self.arc(along).into_iter().map(|point| moved.transform_point3(point)).collect()
        };
        let [low, high] = self.span;

        let ends = [low.min(0.0) - HINGE_OVERHANG, high.max(0.0) + HINGE_OVERHANG].map(on_axis);
        marks.overlay.line(ends[0], ends[1], colour, 3.0, Depth::OnTop);
        marks.overlay.handle(on_axis(0.0), colour, 10.0, HandleShape::Round);

        // At the end of the leaf, as on a floor plan: in its middle the arc is often seen edge on.
        let along = low + 1.0;
        let (centre, arc) = (on_axis(along), arc_at(along));
        let [.., before_tip, tip] = arc[..] else { return };
        marks.overlay.polygon(&[&[centre], &arc[..]].concat(), colour.faded(0.22), Depth::Dimmed);
        marks.overlay.polyline(&[arc[0], centre, tip], colour.faded(0.7), 1.5, Depth::Dimmed);
        marks.overlay.polyline(&arc, colour, 3.0, Depth::OnTop);
        marks.arrowhead(tip, (tip - before_tip).normalize_or_zero(), colour, Depth::OnTop);
        let degrees = format_number((self.door.degrees.abs() * 10.0).round() / 10.0);
        marks.read_out(arc[arc.len() / 2], format!("{degrees}°"), options.palette.text);

        if options.show_swept_volumes {
            let far_arc = arc_at(high);
            marks.overlay.polygon(
                &[&[on_axis(high)], &far_arc[..]].concat(),
                colour.faded(0.14),
                Depth::Dimmed,
            );
            marks.overlay.polyline(&far_arc, colour.faded(0.7), 1.5, Depth::Dimmed);
            for (near, far) in arc.windows(2).zip(far_arc.windows(2)) {
                marks.overlay.polygon(
                    &[near[0], near[1], far[1], far[0]],
                    colour.faded(0.14),
                    Depth::Dimmed,
                );
            }
        }
        if let Some(trigger) = self.door.trigger_volume.filter(|_| options.show_door_triggers) {
            for [from, to] in trigger.transformed(moved).edges() {
                marks.overlay.line(from, to, options.palette.trigger, 1.5, Depth::Dimmed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_door_alone_is_previewed_as_the_whole_map_has_it() {
        let document = Document::from_bytes(jamb_assets::samples::MANOR).unwrap();
        let (game, mut index) = (Game::built_in("quake3").unwrap(), LinkIndex::default());
        document.entities().for_each(|(id, entity)| index.update(&game, id, None, Some(entity)));
        let doors: Vec<HingedDoor> = Level::compile(&document, &game).hinged_doors().collect();
        assert!(doors.iter().any(|door| door.team.len() > 1 && door.trigger_volume.is_some()));
        for whole in doors {
            let alone = &previews(&document, &game, &index, &[whole.id])[0].door;
            let shown = |door: &HingedDoor| (door.hinge, door.open_from_drawn, door.trigger_volume);
            assert_eq!(shown(alone), shown(&whole));
        }
    }
}

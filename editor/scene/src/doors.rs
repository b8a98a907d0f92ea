//! The preview of a selected door: its hinge, its arc, a ghost of its open pose, and the space it needs.

use glam::{DAffine3, DVec3};
use jamb_assets::Game;
use jamb_document::{Document, EntityId, objects};
use jamb_geometry::Axis;
use jamb_render::{Colour, Depth, HandleShape};
use jamb_sim::{HingedDoor, Level};
use jamb_view::door_arc::DoorArc;
use jamb_view::overlay::format_rounded;

use crate::links::LinkIndex;
use crate::marks::Marks;
use crate::view_params::Options;

const DEGREES_PER_SEGMENT: f64 = 4.0;
/// How far the hinge line runs on past the leaf.
const HINGE_OVERHANG: f64 = 16.0;

const TRIGGER_FLOOR_LIFT: f64 = 2.5;

pub(crate) struct DoorPreview {
    pub entity: EntityId,
    door: HingedDoor,
    arc: DoorArc,
}

/// The previews of those entities that are hinged doors.
pub(crate) fn previews(
    document: &Document,
    game: &Game,
    index: &LinkIndex,
    entities: &[EntityId],
) -> Vec<DoorPreview> {
    let is_hinged = |id: &EntityId| objects::is_hinged_door(document, game, *id);
    let doors: Vec<EntityId> = entities.iter().copied().filter(is_hinged).collect();
    if doors.is_empty() {
        return Vec::new();
    }
    // A door's pose and trigger depend on its team alone.
    let level = Level::excerpt(document, game, index.with_teams(document, game, &doors));
    let preview = |entity| {
        let door = level.hinged_door(entity)?;
        Some(DoorPreview { entity, arc: DoorArc::in_game(document, game, &door)?, door })
    };
    doors.into_iter().filter_map(preview).collect()
}

impl DoorPreview {
    pub fn colour(&self, options: &Options) -> Colour {
        options.palette.axes[Axis::nearest(self.door.axis).index()]
    }

    /// Where its ghosts stand. A door that opens away from the player has one on each side.
    pub fn open_poses(&self) -> impl Iterator<Item = DAffine3> {
        let door = &self.door;
        let other_way = door.opens_away.then(|| door.world_from_drawn(-door.degrees));
        std::iter::once(door.open_from_drawn).chain(other_way)
    }

    /// The path of the leaf's far edge, at a distance along the axis, and with a `direction` of -1
    /// the other way round. Turns past a full one are left out.
    fn path(&self, along: f64, direction: f64) -> Vec<DVec3> {
        let shown = (360.0 / self.door.degrees.abs()).min(1.0);
        let segments = (self.door.degrees.abs() * shown / DEGREES_PER_SEGMENT).ceil().max(1.0);
        let spoke = |index| self.arc.spoke(direction * shown * f64::from(index) / segments);
        (0..=segments as u32)
            .map(|index| self.door.hinge + self.door.axis * along + spoke(index))
            .collect()
    }

    /// `moved` carries the whole preview along with a dragged selection.
    pub fn mark(&self, marks: &mut Marks, options: &Options, moved: &DAffine3) {
        let colour = self.colour(options);
        let on_axis = |along: f64| moved.transform_point3(self.door.hinge + self.door.axis * along);
        let arc_at = |along, direction| -> Vec<DVec3> {
            self.path(along, direction)
                .into_iter()
                .map(|point| moved.transform_point3(point))
                .collect()
        };
        let [low, high] = self.arc.span;

        let ends = [low.min(0.0) - HINGE_OVERHANG, high.max(0.0) + HINGE_OVERHANG].map(on_axis);
        marks.overlay.line(ends[0], ends[1], colour, 3.0, Depth::OnTop);
        marks.overlay.handle(on_axis(0.0), colour, 10.0, HandleShape::Round);

        // At the end of the leaf, as on a floor plan: in its middle the arc is often seen edge on.
        let along = low + 1.0;
        let centre = on_axis(along);
        let rise = on_axis(high) - centre;
        let directions = if self.door.opens_away { &[1.0, -1.0][..] } else { &[1.0] };
        for &direction in directions {
            let arc = arc_at(along, direction);
            let [.., before_tip, tip] = arc[..] else { return };
            let sector = [&[centre], &arc[..]].concat();
            marks.overlay.polygon(&sector, colour.faded(0.22), Depth::Dimmed);
            marks.overlay.polyline(&[arc[0], centre, tip], colour.faded(0.7), 1.5, Depth::Dimmed);
            marks.overlay.polyline(&arc, colour, 3.0, Depth::OnTop);
            marks.arrowhead(tip, (tip - before_tip).normalize_or_zero(), colour, Depth::OnTop);
            // The ghost itself is hidden when the door opens away from the eye.
            let outline = [tip, tip + rise, centre + rise];
            marks.overlay.polyline(&outline, colour.faded(0.6), 1.5, Depth::OnTop);
        }
        let arc = arc_at(along, 1.0);
        let degrees = format_rounded(self.door.degrees.abs(), 1);
        marks.read_out(arc[arc.len() / 2], format!("{degrees}°"), options.palette.text);

        if options.show_swept_volumes {
            let far_arc = arc_at(high, 1.0);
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
        if options.show_door_triggers
            && let Some(trigger) = self.door.trigger_volume
        {
            let floor = [0, 1, 3, 2].map(|index| trigger.transformed(moved).corners()[index]);
            // The box starts inside the floor, where it would not be seen.
            let floor = floor.map(|corner| corner + DVec3::Z * TRIGGER_FLOOR_LIFT);
            marks.overlay.polygon(&floor, options.palette.trigger.faded(0.15), Depth::Dimmed);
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
    fn a_door_that_opens_away_has_a_ghost_on_each_side() {
        let document = Document::from_bytes(jamb_assets::samples::MANOR).unwrap();
        let game = Game::built_in("quake3").unwrap();
        let door = Level::compile(&document, &game).hinged_doors().next().unwrap();
        let arc = DoorArc::in_game(&document, &game, &door).unwrap();
        let spoke = door.axis.any_orthonormal_vector();
        let door = HingedDoor { degrees: 90.0, ..door };
        let door = HingedDoor { open_from_drawn: door.world_from_drawn(90.0), ..door };
        let mut preview = DoorPreview { entity: door.id, door, arc };
        assert_eq!(preview.open_poses().count(), 1);

        preview.door.opens_away = true;
        let spokes: Vec<_> = preview.open_poses().map(|it| it.transform_vector3(spoke)).collect();
        assert!(spokes[0].abs_diff_eq(-spokes[1], 1e-9), "{spokes:?}");
    }

    #[test]
    fn a_door_alone_is_previewed_as_the_whole_map_has_it() {
        let document = Document::from_bytes(jamb_assets::samples::MANOR).unwrap();
        let game = Game::built_in("quake3").unwrap();
        let mut index = LinkIndex::default();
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

//! Where the selected movers go, and where the selected pads and teleporters send the player.
//! Hinged doors have a preview of their own.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};
use jamb_assets::Game;
use jamb_assets::profile::MoverKind;
use jamb_document::{EntityId, State, objects};
use jamb_geometry::Aabb;
use jamb_sim::{Level, Travel};
use jamb_view::camera::Camera;
use jamb_view::overlay::{Ink, Overlay, format_rounded};

use crate::core::Editor;
use crate::preview::Preview;

/// With more selected than this, travel would only be clutter.
const MOST_OBJECTS: usize = 1024;
const MOST_TRAVELLERS: usize = 16;
/// A body with more edges than this is drawn as its bounds.
const MOST_EDGES: usize = 400;
const MOST_STOPS: usize = 32;

/// Worked out again only when the map or the selection changes.
#[derive(Default)]
pub(crate) struct TravelMarks {
    /// What they were made from, and whether that was in a drag.
    source: Option<(State, Arc<Game>, bool)>,
    overlay: Overlay,
}

impl TravelMarks {
    pub fn draw(&self, overlay: &mut Overlay) {
        overlay.lines.extend(&self.overlay.lines);
        overlay.handles.extend(&self.overlay.handles);
        overlay.labels.extend(self.overlay.labels.iter().cloned());
    }

    pub fn follow(&mut self, editor: &Editor, preview: &mut Preview) {
        let state = editor.state();
        let game = editor.game();
        let is_dragging = editor.is_drafting();
        let State { document, selection } = state;
        if selection.objects().len() > MOST_OBJECTS {
            *self = Self::default();
            return;
        }
        let is_current = |(old, old_game, was_dragging): &(State, Arc<Game>, bool)| {
            old.document.is_same_revision(document)
                && old.selection == *selection
                && Arc::ptr_eq(old_game, game)
                && *was_dragging == is_dragging
        };
        if self.source.as_ref().is_some_and(is_current) {
            return;
        }
        let mut owners = selection.owners(document);
        owners.retain(|&id| {
            let mover = game.profile.mover(document[id].class());
            Travel::may_concern(&game.profile, &document[id])
                && mover.is_none_or(|class| class.kind != MoverKind::HingedDoor)
        });
        let mut overlay = Overlay::default();
        if (1..=MOST_TRAVELLERS).contains(&owners.len()) {
            let level = preview.level(editor);
            let travellers: BTreeSet<_> =
                owners.iter().flat_map(|&id| level.travellers(id)).collect();
            // A flight needs the world's solids, which are too slow to build at each step of a
            // drag.
            let is_quick = |id: &EntityId| {
                !is_dragging
                    || level.world_shape.is_built()
                    || game.profile.mover(document[*id].class()).is_some()
            };
            for id in travellers.into_iter().filter(is_quick).take(MOST_TRAVELLERS) {
                draw_travel(&mut overlay, &level, game, id);
            }
        }
        let source = Some((state.clone(), game.clone(), is_dragging));
        *self = Self { source, overlay };
    }
}

fn draw_travel(overlay: &mut Overlay, level: &Arc<Level>, game: &Game, id: EntityId) -> Option<()> {
    let travel = level.travel(id)?;
    let document = level.document();
    let body = objects::body(document, game, id);
    let model = objects::model_hull(document, game, id);
    let parts = body.iter().filter_map(|&it| document[it].bounds());
    let bounds = Aabb::enclosing(parts.chain(model.as_ref().map(|hull| hull.bounds())))
        .unwrap_or(Aabb::around(document[id].origin(), DVec3::ZERO));
    let brushes = body.iter().filter_map(|&it| document[it].brush()).chain(&model);
    let mut edges: Vec<_> = brushes.flat_map(|brush| brush.edges()).take(MOST_EDGES + 1).collect();
    if !(1..=MOST_EDGES).contains(&edges.len()) {
        edges = bounds.edges().collect();
    }
    let ghost = |overlay: &mut Overlay, pose: &DAffine3| {
        if !pose.abs_diff_eq(DAffine3::IDENTITY, 0.01) {
            for ends in &edges {
                overlay.line(ends.map(|end| pose.transform_point3(end)), Ink::Travel, 1.5);
            }
        }
        pose.transform_point3(bounds.center())
    };
    match travel {
        Travel::Ends(ends) => {
            let [from, to] = ends.map(|end| ghost(overlay, &end));
            let mover = level.mover_of(level.number_of(id)?)?;
            let seconds = rounded(f64::from(mover.duration_ms) / 1000.0);
            let text = if mover.has_two_ends() {
                arrow(overlay, from, to);
                format!("{} in {seconds} s", rounded(from.distance(to)))
            } else {
                format!("there and back in {seconds} s")
            };
            overlay.label(from.midpoint(to), text, Ink::Travel);
        }
        Travel::Spin { pivot, axis, degrees_per_second } => {
            let hub = pivot + (bounds.center() - pivot).project_onto_normalized(axis);
            let arms = edges.iter().flatten().map(|&it| (it - hub).reject_from_normalized(axis));
            let arm = arms.max_by(|a, b| a.length().total_cmp(&b.length()))?;
            let step = 10.0_f64.copysign(degrees_per_second).to_radians();
            let turned =
                |steps: u8| hub + DQuat::from_axis_angle(axis, step * f64::from(steps)) * arm;
            overlay.path(&(0..=33).map(turned).collect::<Vec<_>>(), Ink::Travel, 2.0);
            arrow(overlay, turned(33), turned(35));
            let reach = axis * (bounds.size().dot(axis.abs()) / 2.0 + 16.0);
            overlay.line([hub - reach, hub + reach], Ink::Travel, 2.0);
            let text = format!("{}° a second", rounded(degrees_per_second.abs()));
            overlay.label(hub + reach, text, Ink::Travel);
        }
        Travel::Path { corners, stops, loops_to, fault } => {
            let closing = loops_to.map(|index| &corners[index]);
            for (&from, &to) in corners.iter().zip(corners.iter().skip(1).chain(closing)) {
                arrow(overlay, from, to);
            }
            for stop in stops.iter().take(MOST_STOPS) {
                ghost(overlay, stop);
            }
            if let Some(fault) = fault {
                overlay.label(
                    corners.last().copied().unwrap_or(bounds.center()),
                    fault,
                    Ink::Problem,
                );
            }
        }
        Travel::Flight { points, landing } => {
            let sparse = points.iter().step_by(4).chain(points.last());
            overlay.path(&sparse.copied().collect::<Vec<_>>(), Ink::Travel, 2.5);
            let seconds = rounded(points.len() as f64 * f64::from(jamb_sim::STEP_MS) / 1000.0);
            match landing {
                Some(feet) => {
                    let origin = feet - DVec3::Z * f64::from(level.hull().standing.min.z);
                    let top = player_box(overlay, level, origin);
                    overlay.label(top, format!("lands after {seconds} s"), Ink::Travel);
                }
                None => overlay.label(*points.last()?, "never lands", Ink::Problem),
            }
        }
        Travel::Teleport { destination, yaw } => {
            player_box(overlay, level, destination);
            overlay.line([bounds.center(), destination], Ink::Travel, 1.0);
            let facing = Camera::perspective(destination, yaw, 0.0).forward();
            arrow(overlay, destination, destination + facing * 64.0);
        }
    }
    Some(())
}

/// Returns the middle of its top.
fn player_box(overlay: &mut Overlay, level: &Level, origin: DVec3) -> DVec3 {
    let extent = level.hull().standing;
    let bounds = Aabb::new(extent.min.as_dvec3(), extent.max.as_dvec3()).translated(origin);
    overlay.outline(bounds, Ink::Travel, 2.0);
    origin.with_z(bounds.max.z)
}

/// Its head has four barbs, so that it reads from any side.
fn arrow(overlay: &mut Overlay, from: DVec3, to: DVec3) {
    let Some(direction) = (to - from).try_normalize() else { return };
    let length = (from.distance(to) / 3.0).min(12.0);
    let (side, other) = direction.any_orthonormal_pair();
    overlay.line([from, to], Ink::Travel, 2.5);
    for barb in [side, -side, other, -other] {
        overlay.line([to, to + (barb * 0.4 - direction) * length], Ink::Travel, 2.5);
    }
}

fn rounded(number: f64) -> String {
    format_rounded(number, 2)
}

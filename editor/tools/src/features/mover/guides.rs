//! What the editor knows and shows about the selected movers, pads and teleporters, kept up to date
//! with every step of a drag. Hinged doors have guides of their own.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::sweep::{NEIGHBOUR_REACH, Surroundings, TravelClash};
use jamb_document::{Document, EntityId, Selection, State, objects};
use jamb_geometry::Aabb;
use jamb_sim::{Level, MoverSummary, Route, Travel};
use jamb_view::overlay::{Ink, Overlay};

use super::handles::{self, DragHandle, Handle};
use super::travel::{Outline, draw_mover, draw_passenger};
use crate::core::Editor;
use crate::input::Pointer;
use crate::preview::Preview;
use crate::tool::Hint;

/// With more selected than this, travel would only be clutter.
const MOST_OBJECTS: usize = 1024;
const MOST_TRAVELLERS: usize = 16;
const MOST_WITH_HANDLES: usize = 4;
/// A larger selection is not being placed by eye near one mover.
const MOST_OBSTACLES: usize = 64;

/// A mover, a pad or a teleporter that is selected, or whose corner or destination is.
pub struct Traveller {
    pub id: EntityId,
    /// `None` unless the game moves it.
    pub mover: Option<MoverSummary>,
    pub route: Option<Route>,
    pub travel: Option<Travel>,
    /// The first contact first.
    pub clashes: Vec<TravelClash>,
}

/// Worked out again only when the map or the selection changes.
#[derive(Default)]
pub struct MoverGuides {
    /// What they were made from, and whether that was in a drag.
    source: Option<(State, Arc<Game>, bool)>,
    level: Option<Arc<Level>>,
    travellers: Vec<Traveller>,
    handles: Vec<Handle>,
    hovered: Option<Handle>,
    overlay: Overlay,
}

impl MoverGuides {
    pub fn travellers(&self) -> &[Traveller] {
        &self.travellers
    }

    /// The map as the game would spawn it, while there are any travellers.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_deref()
    }

    pub(crate) fn follow(&mut self, editor: &mut Editor, preview: &mut Preview) {
        let is_dragging = editor.is_drafting();
        let is_current = self.source.as_ref().is_some_and(|(old, game, was_dragging)| {
            old.document.is_same_revision(editor.document())
                && Arc::ptr_eq(game, editor.game())
                && *was_dragging == is_dragging
                && old.selection == *editor.selection()
        });
        if is_current {
            return;
        }
        *self = Self::default();
        if editor.selection().objects().len() > MOST_OBJECTS {
            return;
        }
        let State { document, selection } = editor.state().clone();
        let game = editor.game().clone();
        let mut owners = selection.owners(&document);
        owners.retain(|&id| {
            Travel::may_concern(&game.profile, &document[id])
                && !objects::is_hinged_door(&document, &game, id)
        });
        if (1..=MOST_TRAVELLERS).contains(&owners.len()) {
            let level = preview.level(editor);
            let map = Surroundings { document: &document, game: &game, index: editor.index() };
            let ids: BTreeSet<_> = owners.iter().flat_map(|&id| level.travellers(id)).collect();
            for id in ids.into_iter().take(MOST_TRAVELLERS) {
                self.add(&map, &level, id, is_dragging);
            }
            let has_room = self.travellers.len() <= MOST_WITH_HANDLES;
            self.handles.retain(|it| has_room && !owners.iter().any(|&id| it.stands_for(id)));
            self.level = Some(level);
        } else if selection.objects().len() <= MOST_OBSTACLES
            && let Some(bounds) = editor.selection_bounds()
        {
            let map = Surroundings { document: &document, game: &game, index: editor.index() };
            self.mark_obstacles(&map, &selection, bounds);
        }
        self.source = Some((State { document, selection }, game, is_dragging));
    }

    fn add(&mut self, map: &Surroundings<'_>, level: &Arc<Level>, id: EntityId, is_dragging: bool) {
        let mover = level.mover_summary(id);
        let route = level.route(id);
        if mover.is_none() && route.is_none() {
            return;
        }
        // A flight needs the world's solids, which are too slow to build at each step of a drag.
        let is_slow = route == Some(Route::Landing) && is_dragging && !level.world_shape.is_built();
        let travel = if is_slow { None } else { level.travel(id) };
        let outline = Outline::of(map.document, map.game, id);
        let mut clashes = Vec::new();
        if let Some(mover) = &mover {
            draw_mover(&mut self.overlay, &outline, mover, travel.as_ref());
            self.handles.extend(handles::of_mover(level, map.game, &outline, mover));
            clashes = map.travel_clashes(mover);
            self.mark_clashes(map.document, map.game, mover, &clashes);
        } else if let Some(travel) = &travel {
            draw_passenger(&mut self.overlay, level, outline.bounds, travel);
            self.handles.extend(handles::of_passenger(level, id, outline.bounds.center(), travel));
        }
        self.travellers.push(Traveller { id, mover, route, travel, clashes });
    }

    /// Something that is put in a mover's way shows its clash too.
    fn mark_obstacles(&mut self, map: &Surroundings<'_>, selection: &Selection, bounds: Aabb) {
        let mut near = map.entities_near(bounds.grown(NEIGHBOUR_REACH));
        near.retain(|&id| map.game.profile.mover(map.document[id].class()).is_some());
        let level = Level::excerpt(map.document, map.game, near.iter().copied());
        for mover in near.iter().filter_map(|&id| level.mover_summary(id)).take(MOST_TRAVELLERS) {
            let mut clashes = map.travel_clashes(&mover);
            clashes.retain(|clash| selection.contains(clash.obstacle));
            self.mark_clashes(map.document, map.game, &mover, &clashes);
        }
    }

    fn mark_clashes(
        &mut self,
        document: &Document,
        game: &Game,
        mover: &MoverSummary,
        clashes: &[TravelClash],
    ) {
        let Some(first) = clashes.first() else { return };
        for corners in clashes.iter().flat_map(|clash| &clash.surfaces) {
            self.overlay.tinted(corners.iter().copied(), Ink::Problem, 0.6);
        }
        let pose = mover.legs[first.leg].world_from_drawn(first.share);
        Outline::of(document, game, mover.id).ghost(&mut self.overlay, &pose, Ink::Problem);
        self.overlay.handle(first.point, Ink::Problem);
        self.overlay.label(first.point, format!("Hits {}", first.when(mover)), Ink::Hovered);
    }

    fn handle_under(&self, pointer: &Pointer) -> Option<Handle> {
        let near = self.handles.iter().copied().filter(|handle| handle.is_under(pointer));
        near.min_by(|a, b| {
            pointer.distance_to(a.position).total_cmp(&pointer.distance_to(b.position))
        })
    }

    pub(crate) fn hover(&mut self, pointer: Option<&Pointer>) {
        self.hovered = pointer.and_then(|pointer| self.handle_under(pointer));
    }

    pub(crate) fn drag(&self, pointer: &Pointer) -> Option<DragHandle> {
        Some(DragHandle::new(self.handle_under(pointer)?, self.level.clone()?, pointer))
    }

    /// Those of the handle under the pointer.
    pub(crate) fn hints(&self) -> Option<Vec<Hint>> {
        self.hovered.as_ref().map(Handle::hints)
    }

    pub(crate) fn draw(&self, editor: &Editor, overlay: &mut Overlay) {
        overlay.lines.extend(&self.overlay.lines);
        overlay.fills.extend(self.overlay.fills.iter().cloned());
        overlay.handles.extend(&self.overlay.handles);
        overlay.labels.extend(self.overlay.labels.iter().cloned());
        if editor.preferences.get().shows_door_trigger {
            for trigger in self.travellers.iter().filter_map(|it| it.mover.as_ref()?.trigger_volume)
            {
                overlay.outline(trigger, Ink::Clip, 1.5);
            }
        }
    }

    pub(crate) fn draw_handles(&self, overlay: &mut Overlay) {
        for handle in &self.handles {
            overlay.handle(handle.position, Ink::Handle);
        }
        if let Some(handle) = self.hovered {
            overlay.handle(handle.position, Ink::Hovered);
        }
    }
}

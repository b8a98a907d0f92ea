//! What the editor knows and shows about the doors being worked on, kept up to date with every
//! step of a drag: how the game will have them, and where they clash.

use std::collections::BTreeSet;
use std::sync::Arc;

use jamb_assets::Game;
use jamb_checks::sweep::{Clash, Leaf, NEIGHBOUR_REACH, Surroundings};
use jamb_document::edit::DoorStyle;
use jamb_document::{Document, EntityId, Selection, links, objects};
use jamb_sim::{HingedDoor, Level};
use jamb_view::overlay::{Ink, Overlay};

use crate::Editor;
use crate::command::Command;

/// With more than this many, the marks would be clutter and a drag would be slow.
pub(crate) const MOST_DOORS: usize = 8;
/// A larger selection is not being placed by eye near one door.
const MOST_OBSTACLES: usize = 64;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("show swept volume", "Show the swept volume", |editor, _| {
        editor.doors.shows_swept_volume ^= true;
        Ok(())
    })
    .help("Shows the space that a selected door passes through.")
    .menu("Door")
    .mid_drag()
    .checked_when(|editor| editor.doors.shows_swept_volume),
    Command::new("show door trigger", "Show the trigger volume", |editor, _| {
        editor.doors.shows_trigger ^= true;
        Ok(())
    })
    .help("Shows the box in which a player sets off a selected door that opens on approach.")
    .menu("Door")
    .mid_drag()
    .checked_when(|editor| editor.doors.shows_trigger),
];

#[derive(Default)]
pub struct DoorGuides {
    /// What the door tool makes.
    pub style: DoorStyle,
    pub shows_swept_volume: bool,
    pub shows_trigger: bool,
    selected: Vec<HingedDoor>,
    clashes: Vec<(EntityId, Vec<Clash>)>,
    found_for: Option<(Document, Selection, Arc<Game>)>,
}

impl DoorGuides {
    /// The selected hinged doors, as the game will have them. Their entity numbers mean nothing.
    pub fn selected(&self) -> &[HingedDoor] {
        &self.selected
    }

    /// What a selected door or its teammate swings into, the first contact first.
    pub fn clashes_of(&self, door: EntityId) -> &[Clash] {
        self.clashes.iter().find(|(id, _)| *id == door).map_or(&[], |(_, clashes)| clashes)
    }

    pub(crate) fn draw(&self, overlay: &mut Overlay) {
        for (_, clashes) in &self.clashes {
            for corners in clashes.iter().flat_map(|clash| &clash.surfaces) {
                overlay.tinted(corners.iter().copied(), Ink::Problem, 0.6);
            }
            let Some(first) = clashes.first() else { continue };
            overlay.rim(&first.leaf_outline, Ink::Problem, 1.0);
            overlay.handle(first.point, Ink::Problem);
            overlay.label(
                first.point,
                format!("Hits at {:.0}°", first.degrees.abs()),
                Ink::Hovered,
            );
        }
    }
}

/// These doors as the game will have them, worked out from their teams and what fires those.
fn in_game(document: &Document, game: &Game, doors: &[EntityId]) -> Vec<HingedDoor> {
    let team_of =
        |id: EntityId| game.profile.links.team_keys.iter().find_map(|key| document[id].get(key));
    let name_of = |id: EntityId| links::name(game, &document[id]);
    let mut related = BTreeSet::from_iter(doors.iter().copied());
    let teams: BTreeSet<_> = doors.iter().filter_map(|&id| team_of(id)).collect();
    if !teams.is_empty() {
        let all = document.entities().map(|(id, _)| id);
        related.extend(all.filter(|&id| team_of(id).is_some_and(|team| teams.contains(team))));
    }
    for name in BTreeSet::from_iter(related.iter().filter_map(|&id| name_of(id))) {
        related.extend(
            links::targeting(document, game, name).chain(links::named(document, game, name)),
        );
    }
    let level = Level::excerpt(document, game, related);
    doors.iter().filter_map(|&id| level.hinged_door(id)).collect()
}

impl Editor {
    /// Does nothing unless the map, the selection or the game has changed.
    pub fn update_door_guides(&mut self) {
        let is_current =
            self.doors.found_for.as_ref().is_some_and(|(document, selection, game)| {
                selection == self.selection()
                    && Arc::ptr_eq(game, self.game())
                    && document.is_same_revision(self.document())
            });
        if is_current {
            return;
        }
        let (document, selection, game) =
            (self.document().clone(), self.selection().clone(), self.game().clone());
        let mut ids = selection.owners(&document);
        ids.retain(|&id| objects::is_hinged_door(&game, &document[id]));
        ids.truncate(MOST_DOORS);
        // Something that is put in a door's way shows its clash too.
        let around = self
            .selection_bounds()
            .filter(|_| ids.is_empty() && selection.objects().len() <= MOST_OBSTACLES);
        let (mut selected, mut clashes) = (Vec::new(), Vec::new());
        if !ids.is_empty() || around.is_some() {
            let map = Surroundings { document: &document, game: &game, index: self.index() };
            let clashes_of = |door: &HingedDoor| {
                let leaf = Leaf::new(&document, &game, door).filter(Leaf::is_hung)?;
                around
                    .is_none_or(|it| it.intersects(leaf.orbit()))
                    .then(|| (door.id, map.clashes(door)))
            };
            if let Some(bounds) = around {
                let nearby = map.doors_near(bounds.grown(NEIGHBOUR_REACH));
                let level = Level::excerpt(&document, &game, nearby);
                clashes.extend(
                    level.hinged_doors().filter_map(|door| clashes_of(&door)).take(MOST_DOORS),
                );
                clashes
                    .iter_mut()
                    .for_each(|(_, all)| all.retain(|it| selection.contains(it.obstacle)));
            } else {
                selected = in_game(&document, &game, &ids);
                let teams: BTreeSet<_> =
                    selected.iter().flat_map(|door| door.team.clone()).collect();
                let level = Level::excerpt(&document, &game, teams);
                clashes.extend(
                    level.hinged_doors().take(2 * MOST_DOORS).filter_map(|door| clashes_of(&door)),
                );
            }
        }
        (self.doors.selected, self.doors.clashes) = (selected, clashes);
        self.doors.found_for = Some((document, selection, game));
    }
}

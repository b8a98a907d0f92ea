//! What the editor knows and shows about the doors being worked on, kept up to date with every
//! step of a drag: how the game will have them, and where they clash.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_checks::sweep::{Clash, Leaf, NEIGHBOUR_REACH, Surroundings};
use jamb_document::edit::Outcome;
use jamb_document::{Document, EntityId, Selection, State, links, objects};
use jamb_geometry::Aabb;
use jamb_sim::{HingedDoor, Level};
use jamb_view::overlay::{Ink, Overlay};

use crate::command::FeatureCommand;
use crate::core::Editor;

/// With more than this many, the marks would be clutter and a drag would be slow.
pub(crate) const MOST_DOORS: usize = 8;
/// A larger selection is not being placed by eye near one door.
const MOST_OBSTACLES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub enum DoorGuideAction {
    ToggleSweptVolume,
    ToggleTrigger,
}

type Command = FeatureCommand<DoorGuideAction>;

pub(crate) const COMMANDS: &[Command] = &[
    Command::new("show swept volume", "Show the swept volume", |_| {
        Ok(DoorGuideAction::ToggleSweptVolume)
    })
    .help("Shows the space that a selected door passes through.")
    .menu("Door")
    .checked_when(|editor| editor.preferences.get().shows_swept_volume),
    Command::new("show door trigger", "Show the trigger volume", |_| {
        Ok(DoorGuideAction::ToggleTrigger)
    })
    .help("Shows the box in which a player sets off a selected door that opens on approach.")
    .menu("Door")
    .checked_when(|editor| editor.preferences.get().shows_door_trigger),
];

impl DoorGuideAction {
    pub(crate) fn apply(self, editor: &mut Editor) -> Outcome {
        editor.preferences.update(|it| match self {
            Self::ToggleSweptVolume => it.shows_swept_volume ^= true,
            Self::ToggleTrigger => it.shows_door_trigger ^= true,
        });
        Ok(())
    }
}

#[derive(Default)]
pub struct DoorGuides {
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

    /// Does nothing unless the map, the selection or the game has changed.
    pub(crate) fn follow(&mut self, editor: &mut Editor) {
        let is_current = self.found_for.as_ref().is_some_and(|(document, selection, game)| {
            selection == editor.selection()
                && Arc::ptr_eq(game, editor.game())
                && document.is_same_revision(editor.document())
        });
        if is_current {
            return;
        }
        let State { document, selection } = editor.state().clone();
        let game = editor.game().clone();
        let mut doors = selection.owners(&document);
        doors.retain(|&id| objects::is_hinged_door(&document, &game, id));
        doors.truncate(MOST_DOORS);
        *self = Self::default();
        if !doors.is_empty() {
            self.find_for_doors(
                &Surroundings { document: &document, game: &game, index: editor.index() },
                &doors,
            );
        } else if selection.objects().len() <= MOST_OBSTACLES
            && let Some(bounds) = editor.selection_bounds()
        {
            self.find_for_obstacles(
                &Surroundings { document: &document, game: &game, index: editor.index() },
                &selection,
                bounds,
            );
        }
        self.found_for = Some((document, selection, game));
    }

    fn find_for_doors(&mut self, map: &Surroundings<'_>, doors: &[EntityId]) {
        self.selected = in_game(map, doors);
        let teams: BTreeSet<_> = self.selected.iter().flat_map(|door| door.team.clone()).collect();
        for door in
            Level::excerpt(map.document, map.game, teams).hinged_doors().take(2 * MOST_DOORS)
        {
            if Leaf::new(map.document, map.game, &door).is_some_and(|leaf| leaf.is_hung()) {
                self.clashes.push((door.id, map.clashes(&door)));
            }
        }
    }

    /// Something that is put in a door's way shows its clash too.
    fn find_for_obstacles(&mut self, map: &Surroundings<'_>, selection: &Selection, bounds: Aabb) {
        let nearby = map.doors_near(bounds.grown(NEIGHBOUR_REACH));
        let level = Level::excerpt(map.document, map.game, nearby);
        let may_reach = |door: &HingedDoor| {
            Leaf::new(map.document, map.game, door)
                .is_some_and(|leaf| leaf.is_hung() && bounds.intersects(leaf.orbit()))
        };
        for door in level.hinged_doors().filter(may_reach).take(MOST_DOORS) {
            let mut clashes = map.clashes(&door);
            clashes.retain(|clash| selection.contains(clash.obstacle));
            self.clashes.push((door.id, clashes));
        }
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
fn in_game(map: &Surroundings<'_>, doors: &[EntityId]) -> Vec<HingedDoor> {
    let Surroundings { document, game, .. } = *map;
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
    for &id in doors {
        let door = &document[id];
        if game.profile.mover(door.class()).is_some_and(|class| class.rules.pairs_by_portal) {
            related
                .extend(map.doors_near(Aabb::around(door.origin(), DVec3::splat(NEIGHBOUR_REACH))));
            let peers = door.properties().iter().filter(|it| it.key().starts_with("open_peer"));
            related.extend(peers.flat_map(|peer| links::named(document, game, peer.value())));
        }
    }
    let level = Level::excerpt(document, game, related);
    doors.iter().filter_map(|&id| level.hinged_door(id)).collect()
}

//! Linked groups inside linked groups.

use glam::DVec3;
use jamb_document::edit::{self, Edit, Outcome};
use jamb_document::*;
use jamb_geometry::Transform;

use crate::fixtures::*;

fn step(state: &State, change: impl FnOnce(&mut Edit<'_>) -> Outcome) -> State {
    edited(&game("quake3"), state, change)
}

fn linked_pair(state: &State, name: &str, apart: DVec3) -> State {
    let grouped = step(state, |edit| {
        edit.selection = Selection::all(&edit.document);
        edit::group(edit, name).map(drop)
    });
    let doubled = step(&grouped, edit::duplicate_linked);
    step(&doubled, |edit| edit::transform(edit, &Transform::translation(apart)))
}

/// Two linked groups `outer`, each of two linked groups `inner`, each of one box.
fn nested() -> State {
    let one = step(&new_map(&game("quake3")), |edit| {
        add_box(edit, bounds([0.0; 3], [16.0; 3]), "old".into())
    });
    linked_pair(&linked_pair(&one, "inner", DVec3::X * 32.0), "outer", DVec3::Y * 64.0)
}

fn groups(state: &State, name: &str) -> Vec<EntityId> {
    let all = hierarchy::containers(&state.document);
    all.filter(|&id| hierarchy::name(&state.document, id) == name).collect()
}

fn separated(state: &State, group: EntityId) -> State {
    step(state, |edit| {
        edit.container = hierarchy::container_of(&edit.document, group.into());
        edit.selection = Selection::of(hierarchy::contents(&edit.document, group));
        edit::separate_linked(edit)
    })
}

/// How many boxes take the material that is put on the one in `group`.
fn boxes_painted_with(state: &State, group: EntityId) -> usize {
    let painted = step(state, |edit| {
        edit.container = group;
        edit.selection = Selection::of(hierarchy::contents(&edit.document, group));
        edit::apply_material(edit, "new".into())
    });
    text(&painted).matches(" new ").count() / 6
}

#[test]
fn separating_an_outer_group_keeps_the_links_inside_it() {
    let state = nested();
    let after = separated(&state, groups(&state, "outer")[1]);
    assert!(!edit::is_linked(&after.document, groups(&state, "outer")[1]));
    assert_eq!(boxes_painted_with(&after, groups(&after, "inner")[0]), 4);
}

#[test]
fn separating_an_inner_group_separates_it_in_every_outer_copy() {
    let state = nested();
    let inner = groups(&state, "inner");
    let after = separated(&state, inner[0]);
    assert_eq!(inner.iter().filter(|&&id| edit::is_linked(&after.document, id)).count(), 2);
    for group in inner {
        assert_eq!(boxes_painted_with(&after, group), 2);
    }
}

#[test]
fn a_linked_group_cannot_go_inside_itself() {
    let game = game("quake3");
    let pair = open(include_str!("../../../../tests/cases/linked-pair.map"));
    let mut pasting = Edit::new(&game, &pair);
    pasting.container = entity(&pair.document, 1);
    edit::paste(&mut pasting, &pair.document).unwrap();

    let state = nested();
    let mut moving = Edit::new(&game, &state);
    moving.selection =
        Selection::of(hierarchy::contents(&state.document, groups(&state, "outer")[1]));
    edit::move_into_container(&mut moving, groups(&state, "inner")[0]).unwrap();

    for edit in [pasting, moving] {
        assert!(edit.finish().unwrap_err().0.contains("linked copy of itself"));
    }
}

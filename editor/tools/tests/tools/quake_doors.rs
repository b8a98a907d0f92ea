//! Quake's hinged door through the tools: one gesture makes it, and it then acts as one door.

use jamb_checks::Checker;
use jamb_document::edit::Stay;
use jamb_sim::{Level, Timeline};
use jamb_view::moment::Moment;

use crate::doors::{HALL, doors, turns};
use crate::mapper::*;

fn double_door() -> Mapper {
    let mut mapper = Mapper::in_game("quake", HALL);
    mapper.drag([-62, 0, 110], [66, 0, -20]);
    mapper
}

fn count(mapper: &Mapper, class: &str) -> usize {
    mapper.workbench.editor.document().entities().filter(|(_, it)| it.class() == class).count()
}

/// All but what a map with no game data has anyway.
fn codes(mapper: &Mapper) -> Vec<&'static str> {
    let editor = &mapper.workbench.editor;
    let report = Checker::new(editor.game().clone(), None).check(editor.document());
    let codes = report.problems.into_iter().map(|problem| problem.code);
    codes
        .filter(|code| !["missing-material", "missing-wad", "missing-model"].contains(code))
        .collect()
}

#[test]
fn one_drag_makes_two_leaves_with_their_blocks_and_one_trigger() {
    let mapper = double_door();
    assert_eq!(turns(&mapper), [[[-64, 12, 56], [0, 0, 90]], [[64, 12, 56], [0, 0, -90]]]);
    let classes =
        ["rotate_object", "info_rotate", "func_rotate_door", "func_movewall", "trigger_once"];
    assert_eq!(classes.map(|class| count(&mapper, class)), [2, 2, 2, 16, 1]);
    let door = &doors(&mapper)[0];
    assert_eq!((door.team.len(), door.openers.len(), door.duration_ms), (2, 1, 2000));
    assert_eq!(door.stay(), Stay::ForGood);
    assert_eq!(codes(&mapper), [""; 0]);
}

#[test]
fn the_game_swings_both_leaves_to_where_the_arc_says() {
    let mapper = double_door();
    let editor = &mapper.workbench.editor;
    let level = std::sync::Arc::new(Level::compile(editor.document(), editor.game()));
    let leaves = doors(&mapper);
    let mut timeline = Timeline::new(level.clone(), level.use_events([leaves[0].id], 0));
    timeline.seek(3000.0);
    for leaf in leaves {
        let number = level.number_of(leaf.id).unwrap();
        let pose = timeline.movers().into_iter().find(|it| it.entity == number).unwrap().pose;
        assert!(
            level.entities[number].world_from_drawn(pose).abs_diff_eq(leaf.open_from_drawn, 1e-3)
        );
    }
}

#[test]
fn a_click_on_its_hinge_selects_the_leaf_and_door_commands_reach_its_controller() {
    let mut mapper = Mapper::in_game(
        "quake",
        "box 0 0 0 64 8 112; hinge edge 0 0 0 0 0 112; select none; camera -100 -200 56 63 0",
    );
    mapper.click([-4, -8, 56]);
    let selected = mapper.workbench.editor.selection().owners(mapper.workbench.editor.document());
    assert_eq!(selected, [doors(&mapper)[0].id]);
    mapper.run("swing about z 120; reverse; translate 16 0 0");
    assert_eq!(turns(&mapper), [[[16, 0, 56], [0, 0, -120]]]);
}

#[test]
fn a_door_that_nothing_fires_is_reported_and_given_a_trigger() {
    let mut mapper = double_door();
    mapper.run("select class trigger_once; delete");
    assert_eq!(codes(&mapper), ["door-never-opens"; 2]);
    mapper.workbench.editor.now = None;
    mapper.run("fix door-never-opens");
    assert_eq!((codes(&mapper).len(), count(&mapper, "trigger_once")), (0, 1));
}

#[test]
fn the_swing_command_shows_it_all_the_way_open_without_its_blocks() {
    let mut mapper = double_door();
    mapper.run("swing");
    mapper.wait(5.0);
    let leaf = doors(&mapper).remove(0);
    let moment = Moment::of(mapper.workbench.run().unwrap().timeline());
    assert!(moment.poses[&leaf.id].abs_diff_eq(leaf.open_from_drawn, 1e-3));
    assert_eq!(moment.hidden.len(), count(&mapper, "func_movewall"));
}

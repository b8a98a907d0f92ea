use glam::DVec3;
use jamb_sim::MoverState;
use jamb_tools::input::PointerEvent;
use jamb_view::door_arc::DoorArc;

use crate::mapper::*;

const LEAF: &str = "box 0 0 0 64 8 96; tool hinge";
const DOOR: &str = "box 0 0 0 64 8 96; hinge 0 0 48";

fn arc(mapper: &Mapper) -> DoorArc {
    let document = mapper.workbench.editor.document();
    DoorArc::of(document, mapper.workbench.editor.game(), document.entities().nth(1).unwrap().0)
        .unwrap()
}

fn turn(mapper: &Mapper) -> (DVec3, DVec3) {
    (arc(mapper).hinge, arc(mapper).swing.axis * arc(mapper).swing.degrees)
}

fn pose(mapper: &Mapper) -> Option<(MoverState, f64)> {
    mapper.workbench.preview.movers().first().map(|it| (it.state.unwrap(), it.degrees.round()))
}

#[test]
fn one_click_on_an_edge_hangs_a_door_that_opens_towards_that_side() {
    let edges = [
        ([0, 0, 70], [0, 0, 48], [0, 0, -90]),
        ([64, 0, 70], [64, 0, 48], [0, 0, 90]),
        ([20, 0, 0], [32, 0, 0], [90, 0, 0]),
    ];
    for game in ["quake3", "quake2", "halflife", "darkmod"] {
        for (clicked, hinge, swing) in edges {
            let mut mapper = Mapper::in_game(game, LEAF);
            mapper.click(clicked);
            // An upright Half-Life door picks its own way, and a negative swing would spoil that.
            let swing = if game == "halflife" { swing.map(i32::abs) } else { swing };
            assert_eq!(
                (turn(&mapper), mapper.steps()),
                ((point(hinge), point(swing)), 2),
                "{game}"
            );
        }
    }
}

#[test]
fn a_slanted_edge_and_a_game_without_doors_say_so() {
    let mut mapper = Mapper::new(&format!("{LEAF}; rotate y 30 about 0 0 0"));
    mapper.click([24, 0, 42]);
    assert!(mapper.last_refusal().unwrap().contains("slanted"));
    let mut mapper = Mapper::in_game("openarena", LEAF);
    mapper.click([0, 0, 70]);
    assert!(mapper.last_refusal().unwrap().contains("no rotating door"));
    assert_eq!(mapper.steps(), 1);
}

#[test]
fn the_pivot_snaps_to_edges_and_the_arc_sets_angle_and_direction() {
    let mut mapper = Mapper::new(&format!("{DOOR}; tool hinge"));
    mapper.drag([0, 0, 48], [63, 0, 60]);
    assert_eq!(turn(&mapper).0, point([64, 0, 48]));
    mapper.drag([64, 0, 48], [62, -46, 48]);
    assert_eq!(turn(&mapper).0, point([64, -48, 48]));

    mapper.run("hinge 0 8 48");
    mapper.send(PointerEvent::Moved(
        mapper.workbench.editor.view().project(arc(&mapper).end()).unwrap(),
    ));
    mapper.send(PointerEvent::Pressed(jamb_tools::input::Button::Left));
    mapper.point_at([64, 20, 1]);
    mapper.point_at([39, -42, 1]);
    mapper.release();
    assert_eq!(
        [mapper.entity(1).get("distance"), mapper.entity(1).get("spawnflags")],
        [Some("45"), Some("8")]
    );
    mapper.press_key("Ctrl+Enter");
    mapper.press_key("Tab");
    assert_eq!(turn(&mapper).1, point([45, 0, 0]));
}

#[test]
fn a_swing_has_the_games_timing_follows_edits_and_leaves_the_map_alone() {
    let mut mapper = Mapper::new(DOOR);
    let (text, steps) = (mapper.text(), mapper.steps());
    mapper.press_key("O");
    mapper.wait(0.425);
    assert_eq!(pose(&mapper), Some((MoverState::ToPos2, 45.0)));
    assert_eq!((mapper.text(), mapper.steps()), (text, steps));

    mapper.run("flag REVERSE; set speed 80");
    mapper.wait(0.0);
    assert_eq!(pose(&mapper), Some((MoverState::ToPos2, -30.0)));
    mapper.wait(2.0);
    assert_eq!(pose(&mapper), Some((MoverState::Pos2, -90.0)));
    mapper.wait(2.5);
    assert_eq!((pose(&mapper), mapper.workbench.preview.is_playing()), (None, false));
}

#[test]
fn swinging_an_open_door_shuts_it_even_one_that_would_stay_open() {
    for (game, keys) in [
        ("quake3", "set wait 60"),
        ("quake2", "flag TOGGLE"),
        ("quake2", "set wait -1"),
        ("padman", ""),
    ] {
        let mut mapper = Mapper::in_game(game, &format!("{DOOR}; {keys}; swing"));
        mapper.wait(3.0);
        assert_eq!(pose(&mapper), Some((MoverState::Pos2, 90.0)), "{game} {keys}");
        mapper.press_key("O");
        mapper.wait(1.5);
        assert_eq!(pose(&mapper), None, "{game} {keys}");
    }
}

#[test]
fn a_model_doors_pivot_moves_it_whole_or_hangs_it_on_its_other_edge() {
    let handle = "place atdm:mover_door_handle 56 0 48; set bind leaf";
    let door = "place atdm:mover_door 0 0 0; rename leaf; set mins '0 -2 0'; set maxs '64 2 96'";
    let mut mapper = Mapper::in_game(
        "darkmod",
        &format!("{handle}; {door}; camera 32 -200 160 90 35; tool hinge"),
    );
    let state = |mapper: &Mapper| (crate::doors::turns(mapper)[0], mapper.entity(1).origin());
    mapper.drag([0, 0, 0], [-32, 16, 0]);
    assert_eq!(state(&mapper), ([[-32, 16, 0], [0, 0, 90]], point([24, 16, 48])));
    mapper.drag([-32, 16, 0], [33, 16, 0]);
    assert_eq!(state(&mapper), ([[32, 16, 0], [0, 0, -90]], point([-24, 16, 48])));
    mapper.click([-32, 16, 0]);
    assert_eq!(state(&mapper), ([[-32, 16, 0], [0, 0, 90]], point([24, 16, 48])));
}

//! The door tool, live clashes, and the common mistakes D4, D5 and D10 of docs/doors.md.

use glam::{DVec2, DVec3};
use jamb_checks::Checker;
use jamb_document::edit::{self, Stay};
use jamb_geometry::{Aabb, csg};
use jamb_sim::{HingedDoor, Level};
use jamb_view::overlay::Ink;

use crate::mapper::*;

/// A sealed hall, parted by a wall from y = 0 to 16, seen from the south.
pub const HALL: &str = "box -272 -272 -16 272 272 208; hollow 16; box -256 0 0 256 16 192; \
    place info_player_deathmatch 0 -200 32; select none; camera 20 -230 90 90 10; tool door";
pub const NONE: [&str; 0] = [];

pub fn doors(mapper: &Mapper) -> Vec<HingedDoor> {
    Level::compile(mapper.workbench.editor.document(), mapper.workbench.editor.game())
        .hinged_doors()
        .collect()
}

/// Each door's hinge, and its axis scaled by its degrees.
pub fn turns(mapper: &Mapper) -> Vec<[[i32; 3]; 2]> {
    let whole = |vector: DVec3| vector.round().as_ivec3().to_array();
    doors(mapper).iter().map(|door| [whole(door.hinge), whole(door.axis * door.degrees)]).collect()
}

fn leaf_bounds(mapper: &Mapper, door: usize) -> Aabb {
    mapper
        .workbench
        .editor
        .document()
        .primitives_of(doors(mapper)[door].id)
        .next()
        .unwrap()
        .1
        .bounds()
        .unwrap()
}

pub fn problems(mapper: &Mapper) -> Vec<String> {
    let report = Checker::new(mapper.workbench.editor.game().clone(), None)
        .check(mapper.workbench.editor.document());
    let kinds = ["door", "mover", "origin", "area-portal", "leak", "invalid"];
    let found =
        report.problems.into_iter().filter(|it| kinds.iter().any(|kind| it.code.starts_with(kind)));
    found.map(|problem| problem.message).collect()
}

fn is_wall(mapper: &Mapper, place: [i32; 3]) -> bool {
    let document = mapper.workbench.editor.document();
    let mut brushes = document.primitives_of(document.world()).filter_map(|(_, it)| it.brush());
    brushes.any(|brush| brush.contains_point(point(place)))
}

pub fn labels(mapper: &Mapper) -> Vec<String> {
    mapper.workbench.overlay().labels.into_iter().map(|label| label.text).collect()
}

#[test]
fn one_drag_cuts_and_hangs_a_double_door_as_one_step() {
    let mut mapper = Mapper::new(HALL);
    let (before, steps) = (mapper.text(), mapper.steps());
    // It overshoots into the floor, which must not be cut.
    mapper.drag([-62, 0, 110], [66, 0, -20]);
    assert_eq!(turns(&mapper), [[[-64, 12, 56], [0, 0, 90]], [[64, 12, 56], [0, 0, -90]]]);
    assert_eq!((doors(&mapper)[0].team.len(), mapper.steps()), (2, steps + 1));
    assert_eq!(leaf_bounds(&mapper, 0), bounds([-64, 4, 0], [0, 12, 112]));
    assert_eq!(
        [[0, 8, 50], [0, 8, 120], [0, 8, -4], [70, 8, 50]].map(|it| is_wall(&mapper, it)),
        [false, true, true, true]
    );
    assert_eq!(problems(&mapper), NONE);
    mapper.run("undo");
    assert_eq!(mapper.text(), before);
}

#[test]
fn the_door_just_made_follows_the_options_and_stays_one_step() {
    let mut mapper = Mapper::new(HALL);
    let steps = mapper.steps();
    mapper.drag([32, 0, 112], [-32, 0, 10]);
    assert_eq!(turns(&mapper), [[[32, 12, 56], [0, 0, -90]]], "it hangs where the drag began");
    mapper.press_key("Ctrl+Enter");
    assert_eq!(turns(&mapper), [[[32, 4, 56], [0, 0, 90]]]);
    mapper.press_key("Tab");
    assert_eq!(doors(&mapper).len(), 2);
    mapper.press_key("Tab");
    assert_eq!(turns(&mapper), [[[0, 0, 0], [90, 0, 0]]], "a drawbridge");
    assert_eq!(
        (doors(&mapper)[0].duration_ms, mapper.steps(), problems(&mapper)),
        (3000, steps + 1, vec![])
    );

    mapper.run("set wait 5; door kind double");
    assert_eq!(doors(&mapper).len(), 1, "a door that has been edited is left alone");
}

#[test]
fn a_click_fills_an_opening_or_cuts_a_door_of_the_usual_size() {
    let mut mapper = Mapper::new(&format!("{HALL}; box 40 -8 0 115 24 99; subtract; select none"));
    let brushes = mapper.boxes().len();
    mapper.point_at([100, 0, 60]);
    assert_eq!(labels(&mapper), ["Door 75 × 99"]);
    mapper.click([100, 0, 60]);
    assert_eq!(
        (leaf_bounds(&mapper, 0), mapper.boxes().len()),
        (bounds([40, 4, 0], [115, 12, 99]), brushes + 2)
    );
    assert_eq!(doors(&mapper)[0].hinge.x, 115.0, "it hangs on the side that was clicked");
    mapper.click([80, 0, 60]);
    assert_eq!(doors(&mapper).len(), 1, "a click on a door only selects it");

    mapper.click([-98, 0, 80]);
    assert_eq!(
        (leaf_bounds(&mapper, 1), problems(&mapper)),
        (bounds([-128, 4, 0], [-64, 12, 112]), vec![])
    );
}

#[test]
fn leaves_are_cut_to_an_arch_and_a_slanted_wall_takes_a_door() {
    let gable = "box -45.25 -8 50.75 45.25 24 141.25; rotate y 45; box -64 -8 0 64 24 96; select add brush 0 7";
    let mut mapper = Mapper::new(&format!("{HALL}; {gable}; subtract; select none"));
    mapper.click([10, 0, 60]);
    assert_eq!((doors(&mapper).len(), problems(&mapper)), (2, vec![]));
    assert!(leaf_bounds(&mapper, 0).max.z > 159.0);

    let mut mapper =
        Mapper::new(&format!("{HALL}; select brush 0 6; rotate z 30 about 0 0 0; select none"));
    mapper.drag([-52, -30, 112], [52, 30, 4]);
    assert_eq!((doors(&mapper).len(), problems(&mapper)), (2, vec![]));
}

#[test]
fn a_drag_on_a_floor_makes_a_trapdoor_and_from_above_a_wall_takes_a_door() {
    let mut mapper = Mapper::new(&format!(
        "{HALL}; box -256 -256 80 256 0 96; select none; camera 0 -240 180 90 45"
    ));
    mapper.drag([-32, -160, 96], [32, -96, 96]);
    assert_eq!(turns(&mapper), [[[-32, -128, 88], [0, 90, 0]]]);
    assert_eq!((leaf_bounds(&mapper, 0).max.z, problems(&mapper)), (96.0, vec![]));

    let mut mapper = Mapper::new(HALL);
    mapper.view = 1;
    mapper.drag([-32, 8, 0], [32, 8, 0]);
    assert_eq!(
        (leaf_bounds(&mapper, 0), problems(&mapper)),
        (bounds([-32, 4, 0], [32, 12, 112]), vec![])
    );
}

#[test]
fn skirting_is_cut_with_its_wall_and_what_cannot_be_done_says_why() {
    let mut mapper = Mapper::new(&format!(
        "{HALL}; box -256 -4 0 256 0 12; box 8 -16 100 16 0 128; select none"
    ));
    mapper.drag([-32, 0, 112], [32, 0, 20]);
    assert_eq!([[0, -2, 6], [40, -2, 6]].map(|it| is_wall(&mapper, it)), [false, true]);
    assert!(mapper.refusal_of("door 96 0 0 160 16 112 trapdoor").contains("floor"));
    assert!(mapper.refusal_of("door 96 0 0 104 4 112").contains("at least 16"));

    let mut mapper = Mapper::in_game("openarena", &format!("{HALL}; door kind drawbridge"));
    let before = mapper.text();
    mapper.drag([-32, 0, 112], [32, 0, 0]);
    assert!(mapper.last_refusal().unwrap().contains("no rotating door"));
    assert_eq!(mapper.text(), before);
}

#[test]
fn a_door_in_an_outer_wall_warns_of_the_leak_or_gets_a_sealed_room() {
    let small_room = "room -128 -128 0 128 128 128; place info_player_deathmatch 0 0 32";
    for doorway in ["-64 128 0 64 144 112", "-128 32 0 -144 128 128 drawbridge", "0 0 0 64 64 -16"]
    {
        let mut mapper = Mapper::new(&format!("{small_room}; door {doorway}"));
        assert!(
            format!("{:?}", mapper.workbench.editor.take_notices()).contains("leaks"),
            "{doorway}"
        );
        assert_eq!(problems(&mapper).len(), 1, "{doorway}");
        let mut mapper = Mapper::new(&format!("{small_room}; door {doorway} portal room"));
        assert_eq!(
            (problems(&mapper), mapper.workbench.editor.take_notices()),
            (vec![], vec![]),
            "{doorway}"
        );
        let document = mapper.workbench.editor.document();
        let walls: Vec<_> =
            document.primitives_of(document.world()).filter_map(|(_, it)| it.brush()).collect();
        for (index, wall) in walls.iter().enumerate() {
            assert!(walls[..index].iter().all(|other| csg::intersect(wall, other) == Ok(None)));
        }
    }
    let brushes = |words| Mapper::new(&format!("{HALL}; door -64 0 0 64 16 112 {words}")).boxes();
    assert_eq!(brushes("room"), brushes(""), "there is a room behind already");
}

#[test]
fn a_stray_brush_behind_a_door_is_no_room_but_a_bare_floor_is() {
    let room = "room -128 -128 0 128 128 128; place info_player_deathmatch 0 0 32";
    let door = "door -64 128 0 64 144 112 room";
    for stray in ["-16 300 40 16 332 72", "-32 150 -40 32 182 -8", "100 200 20 400 232 52; detail"]
    {
        let mut mapper = Mapper::new(&format!("{room}; box {stray}; {door}"));
        assert_eq!(problems(&mapper), [""; 0], "{stray}");
        let said = format!("{:?}", mapper.workbench.editor.take_notices());
        assert!(said.contains("in its place"), "{stray}: {said}");
    }
    let trigger = "box -80 100 0 80 200 120; material common/hint";
    assert_eq!(problems(&Mapper::new(&format!("{room}; {trigger}; {door}"))), [""; 0]);
    let yard = format!("{room}; box -512 144 -16 512 900 0");
    let brushes = |door: &str| Mapper::new(&format!("{yard}; {door}")).boxes();
    assert_eq!(brushes(door), brushes(door.trim_end_matches(" room")));
}

const GAMES: [&str; 10] = [
    "quake3",
    "padman",
    "tremulous",
    "unvanquished",
    "reaction",
    "smokinguns",
    "et",
    "quake2",
    "halflife",
    "darkmod",
];

#[test]
fn every_game_gets_a_double_door_with_a_portal_that_its_checks_accept() {
    for game in GAMES {
        let mapper = Mapper::in_game(game, &format!("{HALL}; door -64 0 0 64 16 112 portal"));
        assert_eq!(problems(&mapper), NONE, "{game}");
        for door in doors(&mapper) {
            let north = door.open_from_drawn.transform_point3(point([0, 8, 0])).y;
            assert!(north > 60.0 || game == "halflife" && door.degrees == 90.0, "{game}");
            assert!(!door.openers.is_empty(), "{game}");
        }
        let has_portal = mapper.boxes().contains(&bounds([-64, 6, 0], [64, 10, 112]));
        assert_eq!((doors(&mapper).len(), has_portal), (2, game != "halflife"), "{game}");
    }
}

#[test]
fn a_half_life_double_door_opens_away_on_both_leaves_from_either_side() {
    for more in ["", "; flip x", "; flip y", "; rotate z 180 about 0 8 0"] {
        let mut mapper =
            Mapper::in_game("halflife", &format!("{HALL}; door -64 0 0 64 16 112{more}"));
        for (start, yaw, away) in [(-100, 90, 1.0), (100, 270, -1.0)] {
            let walk = format!("0 spawn 0 {start} 38 {yaw}\n0 input 127 0 0 {yaw} 0");
            let events = jamb_sim::parse_events(&walk, 0).unwrap();
            let mut timeline = jamb_sim::Timeline::new(mapper.workbench.level(), events);
            timeline.seek(1500.0);
            let tips = timeline.movers().into_iter();
            let tips = tips.map(|leaf| leaf.world_from_drawn.transform_point3(point([0, 8, 0])).y);
            assert_eq!(Vec::from_iter(tips.map(|y| (y - 8.0).round() * away)), [64.0; 2], "{more}");
        }
    }
}

#[test]
fn time_and_stay_are_written_in_each_games_keys() {
    for game in GAMES {
        let mut mapper = Mapper::in_game(game, "box 0 0 0 64 8 96; hinge 0 0 48");
        let id = doors(&mapper)[0].id;
        mapper.workbench.editor.edit("", |edit| edit::set_swing_seconds(edit, id, 1.6)).unwrap();
        assert_eq!(doors(&mapper)[0].duration_ms, 1600, "{game}");
        for stay in [Stay::ForGood, Stay::Seconds(1.0), Stay::UntilUsed] {
            if mapper.workbench.editor.edit("", |edit| edit::set_stay(edit, id, stay)).is_ok() {
                assert_eq!(doors(&mapper)[0].stay(), stay, "{game}");
            }
        }
        assert_eq!(problems(&mapper).iter().filter(|it| it.contains("flag")).count(), 0, "{game}");
    }
}

#[test]
fn d7_a_clash_is_drawn_red_while_the_door_or_the_obstacle_is_dragged() {
    let mut mapper = Mapper::new(
        "box 0 -8 0 64 0 96; hinge 0 0 48; box -128 32 0 -96 64 32; camera -40 -100 200 90 55",
    );
    mapper.press_at([-112, 48, 32]);
    assert!(mapper.workbench.overlay().fills.is_empty());
    mapper.point_at([16, 48, 32]);
    assert!(labels(&mapper).contains(&"Hits at 45°".to_owned()), "{:?}", labels(&mapper));
    mapper.release();

    mapper.run("select entity 1");
    mapper.workbench.update_hover();
    let fills = mapper.workbench.overlay().fills;
    assert!(!fills.is_empty() && fills.iter().all(|fill| fill.ink == Ink::Problem));
    mapper.run("swing about z 40");
    mapper.workbench.update_hover();
    assert_eq!(mapper.workbench.overlay().fills, []);
}

#[test]
fn d4_one_key_reverses_and_a_mirrored_door_swings_mirrored() {
    for game in GAMES {
        let mut mapper = Mapper::in_game(game, "box 32 0 0 96 8 96; hinge 32 0 48");
        let open_tip = |mapper: &Mapper, x| {
            doors(mapper)[0].open_from_drawn.transform_point3(point([x, 0, 0])).round()
        };
        assert_eq!(open_tip(&mapper, 96), point([32, 64, 0]), "{game}");
        mapper.press_key("Ctrl+Enter");
        assert_eq!(open_tip(&mapper, 96), point([32, -64, 0]), "{game}");
        mapper.run("flip x about 0 0 0");
        assert_eq!(open_tip(&mapper, -96), point([-32, -64, 0]), "{game}");
    }
}

#[test]
fn d5_a_turned_hatch_gets_its_new_axis_and_keeps_keys_that_are_not_read() {
    let mut mapper = Mapper::new(
        "box 0 0 0 64 64 8; hinge edge 0 0 8 64 0 8; set angle 45; rotate z 90 about 0 0 0",
    );
    assert_eq!(
        (turns(&mapper), mapper.entity(1).get("angle")),
        (vec![[[0, 32, 8], [0, 90, 0]]], Some("45"))
    );
    mapper.run("rotate z 30");
    assert!(format!("{:?}", mapper.workbench.editor.take_notices()).contains("keeps its old axis"));
}

#[test]
fn d10_a_leaf_shows_one_whole_picture_which_stays_put_when_the_hinge_moves() {
    for game in ["quake3", "halflife", "darkmod"] {
        let mut mapper = Mapper::in_game(game, &format!("{HALL}; door -40 0 0 32 16 100"));
        let picture = |mapper: &Mapper| {
            let (_, leaf) = mapper
                .workbench
                .editor
                .document()
                .primitives_of(doors(mapper)[0].id)
                .next()
                .unwrap();
            let face = leaf
                .brush()
                .unwrap()
                .faces()
                .iter()
                .find(|it| it.plane().normal == DVec3::NEG_Y)
                .unwrap();
            let map = face.uv_map(jamb_document::objects::texture_size(
                mapper.workbench.editor.game(),
                face.surface.material,
            ));
            [[-40, 4, 100], [32, 4, 0]].map(|corner| map.uv(point(corner)))
        };
        let [start, end] = picture(&mapper);
        assert!(
            start.abs_diff_eq(start.round(), 1e-3) && (end - start).abs_diff_eq(DVec2::ONE, 1e-3),
            "{game}"
        );
        mapper.run("hinge 29 7 33");
        assert_eq!(picture(&mapper), [start, end], "{game}");
    }
}

#[test]
fn a_brush_that_the_drag_has_cut_away_whole_stays_cut_as_the_drag_goes_on() {
    let mut mapper = Mapper::new(&format!("{HALL}; box -16 -4 48 0 0 64; select none"));
    mapper.press_at([-32, 0, 112]);
    for x in [16, 32, 48] {
        mapper.point_at([x, 0, 4]);
        assert!(!is_wall(&mapper, [-8, -2, 56]), "{x}");
    }
}

#[test]
fn the_tools_doors_open_away_from_a_player_on_either_side_or_as_a_pair() {
    for game in ["et", "smokinguns", "darkmod"] {
        let double = Mapper::in_game(game, &format!("{HALL}; door -64 0 0 64 16 112"));
        assert_eq!(problems(&double), NONE, "{game}");
        assert!(doors(&double).iter().all(|door| door.team.len() == 2), "{game}");
    }
    // Hinged at either end, a two-way door of Smokin' Guns needs a positive swing.
    for corners in ["-32 0 0 32 16 112", "32 0 0 -32 16 112"] {
        let single = Mapper::in_game("smokinguns", &format!("{HALL}; door {corners}"));
        assert_eq!(problems(&single), NONE, "{corners}");
        let door = &doors(&single)[0];
        assert!(door.opens_away && door.degrees > 0.0, "{corners}");
    }
}

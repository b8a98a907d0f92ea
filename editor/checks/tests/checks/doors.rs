//! Each door check, with its fix. The ten common mistakes are named D1 to D10, as in docs/doors.md.

use glam::DVec3;
use jamb_checks::Severity;
use jamb_sim::{HingedDoor, Level};

use crate::fixture::*;

pub const WOOD: &str = "jamb/wood_planks";
const NONE: [&str; 0] = [];

pub fn origin([x, y, z]: [i32; 3]) -> String {
    brush([x - 4, y - 4, z - 4, x + 4, y + 4, z + 4], "common/origin")
}

pub fn door(keys: &[(&str, &str)], brushes: &str) -> String {
    let swing =
        [("distance", "90")].into_iter().filter(|_| keys.iter().all(|(key, _)| *key != "distance"));
    entity("func_door_rotating", &swing.chain(keys.iter().copied()).collect::<Vec<_>>(), brushes)
}

/// From x = 64 to 128.
fn leaf() -> String {
    brush([64, 0, 0, 128, 8, 112], WOOD)
}

fn hung(keys: &[(&str, &str)]) -> String {
    door(keys, &(leaf() + &origin([64, 8, 56])))
}

/// From x = 128 to 192, hinged at the far end.
fn partner(keys: &[(&str, &str)]) -> String {
    door(keys, &(brush([128, 0, 0, 192, 8, 112], WOOD) + &origin([192, 8, 56])))
}

impl Checked {
    pub fn doors(&self) -> Vec<HingedDoor> {
        Level::compile(&self.document, &self.game).hinged_doors().collect()
    }

    pub fn door_codes(&self) -> Vec<&'static str> {
        self.codes()
            .into_iter()
            .filter(|code| code.starts_with("door") || code.starts_with("origin"))
            .collect()
    }

    /// Asserts that this is the only door problem, that it says this, and that its fix mends all.
    #[track_caller]
    fn mended(&self, code: &str, words: &str) -> Vec<HingedDoor> {
        assert_eq!(self.door_codes(), [code], "{:#?}", self.problems);
        assert!(self.the(code).message.contains(words), "{}", self.the(code).message);
        assert!(!self.the(code).objects.is_empty());
        let fixed = self.fixed(code);
        assert_eq!(fixed.door_codes(), NONE, "{:#?}", fixed.problems);
        fixed.doors()
    }
}

#[test]
fn sound_doors_and_the_sample_map_have_no_problems() {
    let team = [("team", "a")];
    assert_eq!(
        check(&room("", &(hung(&team) + &partner(&[team[0], ("spawnflags", "8")])))).codes(),
        NONE
    );
    assert_eq!(check_as("quake3", jamb_assets::samples::MANOR).codes(), NONE);
}

#[test]
fn d1_a_door_without_a_hinge_orbits_the_map_origin_and_is_hung_in_one_click() {
    let checked = check(&room("", &door(&[], &leaf())));
    let open = checked.doors()[0].open_from_drawn.transform_point3(DVec3::new(128.0, 0.0, 0.0));
    assert!(open.abs_diff_eq(DVec3::new(0.0, 128.0, 0.0), 1e-3));
    assert_eq!(checked.the("door-no-hinge").severity, Severity::Error);
    assert_eq!(
        checked.mended("door-no-hinge", "about 0 0 0, 64 units")[0].hinge,
        DVec3::new(64.0, 8.0, 56.0)
    );

    // The edge from which it can swing freely is chosen.
    let post = brush([40, 50, 0, 80, 66, 64], STONE);
    let hinge = check(&room(&post, &door(&[], &leaf()))).mended("door-no-hinge", "no origin brush")
        [0]
    .hinge;
    assert_eq!(hinge, DVec3::new(128.0, 0.0, 56.0));
}

#[test]
fn a_leaf_drawn_round_the_map_origin_works_so_it_is_no_error() {
    let around_zero = brush([0, -8, 0, 64, 0, 112], WOOD);
    assert_eq!(
        check(&room("", &door(&[], &around_zero))).the("door-no-hinge").severity,
        Severity::Warning
    );
    let placed = check(&room("", &door(&[("origin", "96 32 0")], &around_zero)));
    let door = &placed.mended("door-displaced", "96 32 0")[0];
    assert_eq!((door.hinge, door.displacement), (DVec3::new(96.0, 32.0, 0.0), DVec3::ZERO));
}

#[test]
fn d2_an_origin_brush_that_does_not_count_is_explained() {
    let hinge = origin([64, 8, 56]);
    let grouped = entity("func_group", &[], &hinge) + &door(&[], &leaf());
    for checked in [check(&room(&hinge, &door(&[], &leaf()))), check(&room("", &grouped))] {
        assert_eq!(checked.door_codes(), ["door-no-hinge", "origin-brush-in-world"]);
        assert!(checked.the("door-no-hinge").message.contains("not part of the entity"));
        let fixed = checked.fixed("door-no-hinge");
        assert_eq!(
            (fixed.door_codes(), fixed.doors()[0].hinge),
            (vec![], DVec3::new(64.0, 8.0, 56.0))
        );
    }
    let unflagged = room("", &hung(&[])).replace("common/origin", "e1u1/origin");
    let doors = check_as("quake2", unflagged).mended("door-no-hinge", "content flag");
    assert_eq!(doors[0].hinge, DVec3::new(64.0, 8.0, 56.0));
}

#[test]
fn d3_a_pivot_in_the_wrong_place_is_where_the_compiler_puts_it() {
    let twice = door(&[], &(leaf() + &origin([128, 0, 56]) + &origin([64, 8, 56])));
    check(&room("", &twice)).mended("door-several-hinges", "turns about 64 8 56");

    let keyed = check(&room("", &hung(&[("origin", "0 0 32")])));
    assert_eq!(keyed.doors()[0].hinge, DVec3::new(64.0, 8.0, 88.0));
    keyed.mended("door-displaced", "moves it by 0 0 32");

    let left_behind = check(&room("", &door(&[], &(leaf() + &origin([0, 8, 56])))));
    assert_eq!(
        left_behind.mended("door-far-pivot", "64 units")[0].hinge,
        DVec3::new(64.0, 8.0, 56.0)
    );
}

#[test]
fn d6_leaves_that_disagree_become_one_double_door() {
    let turns = |doors: Vec<HingedDoor>| {
        Vec::from_iter(doors.iter().map(|it| (it.degrees, it.team.len(), it.duration_ms)))
    };
    let (team, reverse, sound) =
        (("team", "a"), ("spawnflags", "8"), [(90.0, 2, 750), (-90.0, 2, 750)]);
    let cases = [
        (hung(&[team]) + &partner(&[team]), "door-same-turn", "one opens in"),
        (hung(&[team, reverse]) + &partner(&[team, reverse]), "door-same-turn", "one opens in"),
        (hung(&[]) + &partner(&[reverse]), "door-no-team", "by itself"),
        (
            hung(&[team]) + &partner(&[team, reverse, ("speed", "60")]),
            "door-team-freezes",
            "at 45°",
        ),
    ];
    for (doors, code, words) in cases {
        assert_eq!(turns(check(&room("", &doors)).mended(code, words)), sound);
    }
    let both = brush([128, 0, 0, 192, 8, 112], WOOD)
        + &origin([192, 8, 56])
        + &leaf()
        + &origin([64, 8, 56]);
    assert_eq!(
        turns(check(&room("", &door(&[], &both))).mended("door-several-hinges", "2 origin")),
        sound
    );

    // Within the leader's last frame nothing freezes, and a shared name is as good as a team.
    assert_eq!(
        check(&room("", &(hung(&[team, ("speed", "125")]) + &partner(&[team, reverse]))))
            .door_codes(),
        NONE
    );
    let (name, relay) = (
        ("targetname", "gate"),
        entity("target_relay", &[("target", "gate"), ("origin", "0 0 64")], ""),
    );
    assert_eq!(
        check(&room("", &(hung(&[name]) + &partner(&[name, reverse]) + &relay))).door_codes(),
        NONE
    );
}

#[test]
fn keys_that_mislead_are_named_and_mended() {
    let with = |game, keys: &[(&str, &str)]| check_as(game, room("", &hung(keys)));
    with("quake3", &[("distance", "0")]).mended("door-no-distance", "falls back on 90°");
    assert_eq!(
        with("tremulous", &[("distance", "75")])
            .mended("door-no-distance", "does not read distance")[0]
            .degrees,
        75.0
    );
    let still = check_as(
        "halflife",
        room("", &hung(&[("distance", "0")])).replace("common/origin", "ORIGIN"),
    );
    assert_eq!(still.the("door-no-distance").severity, Severity::Error);

    assert_eq!(
        with("quake3", &[("spawnflags", "26")]).mended("door-idle-flag", "bit 2, TOGGLE (16)")[0]
            .degrees,
        -90.0
    );
    let detail = with("quake3", &[("spawnflags", "2")]).the("door-idle-flag").detail.clone();
    assert!(detail.unwrap().contains("In World of Padman, 2 is RETURN."));
    assert_eq!(with("padman", &[("spawnflags", "2")]).door_codes(), NONE);
    assert!(
        with("quake3", &[("wait", "-1")]).mended("door-closes-at-once", "wait -1")[0].wait_seconds
            > 3600.0
    );
    assert_eq!(with("reaction", &[("wait", "-1")]).door_codes(), NONE);
    with("quake3", &[("angle", "90")]).mended("door-ignored-angle", "ignores");
    assert!(
        !with("quake3", &[("targetname", "gate")]).mended("door-never-opens", "\"gate\"")[0]
            .openers
            .is_empty()
    );
    assert!(
        with("quake3", &[("spawnflags", "4")]).mended("door-harmless-crusher", "no dmg")[0].damage
            > 0
    );
}

#[test]
fn d5_a_second_axis_flag_does_nothing() {
    let checked = check(&room("", &hung(&[("spawnflags", "96")])));
    assert!(checked.the("door-idle-flag").message.contains("X axis wins"));
    assert_eq!(checked.fixed("door-idle-flag").doors()[0].axis, DVec3::X);
}

#[test]
fn d7_a_clash_gives_its_angle_and_is_mended_by_stopping_short_or_reversing() {
    // The leaf's leading face meets the corner that is 16 along and 48 out from the hinge.
    let late = check(&room(&brush([40, 56, 0, 80, 66, 64], STONE), &hung(&[])));
    assert_eq!(late.mended("door-clash", "a brush at 72° of its 90°")[0].degrees, 71.0);
    let early = check(&room(&brush([96, 24, 0, 112, 40, 64], STONE), &hung(&[])));
    assert_eq!(early.mended("door-clash", "at 18°")[0].degrees, -90.0);
}

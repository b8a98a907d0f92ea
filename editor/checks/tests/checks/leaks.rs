//! Sealing, by each compiler's rules, and where the hole is said to be.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use glam::{DAffine3, DQuat, DVec3};
use jamb_assets::{Game, samples};
use jamb_checks::{Checker, Leak, LiveChecker, Seal, Severity};
use jamb_document::Document;
use jamb_geometry::{Aabb, Brush, TextureLock, Transform};
use proptest::prelude::*;

use crate::fixture::*;

pub const EAST_WALL: [i32; 6] = [256, -272, 0, 272, 272, 256];

fn start() -> String {
    entity("info_player_deathmatch", &[("origin", "-128 -128 32")], "")
}

/// The room without its east wall, and with these world brushes and entities.
pub fn open_room(brushes: &str, entities: &str) -> String {
    room(brushes, entities).replacen(&brush(EAST_WALL, STONE), "", 1)
}

/// A wall across X from `x`, with an opening from `[y0, z0, y1, z1]`.
pub fn pierced_wall(x: f64, [y0, z0, y1, z1]: [f64; 4]) -> String {
    let pieces = [
        [x, -272.0, 0.0, x + 16.0, y0, 256.0],
        [x, y1, 0.0, x + 16.0, 272.0, 256.0],
        [x, y0, -8.0, x + 16.0, y1, z0],
        [x, y0, z1, x + 16.0, y1, 256.0],
    ];
    pieces.map(|corners| brush(corners, STONE)).concat()
}

fn seal_of(checked: &Checked) -> Seal {
    Checker::new(checked.game.clone(), None).check(&checked.document).seal
}

fn leak_of(checked: &Checked) -> Leak {
    let Seal::Leaking(leak) = seal_of(checked) else { panic!("it does not leak") };
    leak
}

pub fn leaks(game: &str, text: &str) -> bool {
    check_as(game, text).codes().contains(&"leak")
}

#[test]
fn the_samples_are_sealed_and_have_no_errors() {
    for (game, text) in [("quake3", samples::MANOR), ("doom3", samples::VAULT)] {
        let checked = check_as(game, text);
        assert_eq!(seal_of(&checked), Seal::Sealed, "{game}");
        // The vault's script is not beside it here.
        let mut errors = checked.problems.iter().filter(|it| it.severity == Severity::Error);
        assert!(errors.all(|it| it.message.contains("script") || it.message.contains("function")));
    }
}

#[test]
fn only_structural_opaque_brushes_of_the_world_seal() {
    let wall = |material| brush(EAST_WALL, material);
    for material in [STONE, "common/caulk", "jamb/sky", "common/nodrawnonsolid", "no/such"] {
        assert!(!leaks("quake3", &open_room(&wall(material), "")), "{material}");
    }
    assert!(!leaks("quake3", &open_room("", &entity("func_group", &[], &wall(STONE)))));
    let one_face = |old: &str, new: &str| wall(STONE).replacen(old, new, 1);
    let open = [
        open_room(&one_face(STONE, "jamb/water"), ""),
        open_room(&one_face(STONE, "common/clip"), ""),
        open_room(&one_face("0.5 0 0 0", "0.5 134217728 0 0"), ""),
        open_room(&brush([256, -272, 0, 70000, 272, 256], STONE), ""),
        open_room("", &entity("func_door", &[], &wall(STONE))),
        open_room("", &entity("func_group", &[("origin", "0 0 8")], &wall(STONE))),
    ];
    for (case, text) in open.iter().enumerate() {
        assert!(leaks("quake3", text), "case {case}");
    }
}

#[test]
fn other_games_have_their_own_contents() {
    let wall = brush(EAST_WALL, STONE);
    let detail = wall.replace("0.5 0 0 0", "0.5 134217728 0 0");
    assert!(leaks("quake2", &open_room(&detail, "")));
    let last_face_clip = wall.replace("0.5 0 0 0\n}", "0.5 65536 0 0\n}");
    assert!(!leaks("quake2", &open_room(&last_face_clip, "")));
    assert!(leaks("quake2", &open_room(&wall.replacen("0.5 0 0 0", "0.5 65536 0 0", 1), "")));
    let as_quake = |name| open_room(&brush(EAST_WALL, name), "").replace("0.5 0 0 0", "0.5");
    assert!(!leaks("quake", &as_quake("sky1")));
    assert!(leaks("quake", &as_quake("*water1")));
    for (tail, is_open) in [("1 0 0", false), ("0 4 0", false), ("2 0 0", true), ("0 16 0", true)] {
        let text = open_room(&wall.replace("0.5 0 0 0", &format!("0.5 {tail}")), "");
        assert_eq!(leaks("quake2", &text), is_open, "{tail}");
    }
}

#[test]
fn the_flood_starts_from_the_entities_that_the_compiler_uses() {
    let outside = |class, key| room("", &entity(class, &[("origin", "900 0 0"), (key, "1")], ""));
    assert!(leaks("quake3", &outside("misc_model", "_nofill")));
    assert!(!leaks("quake3", &outside("_decal", "any")));
    assert!(!leaks("quake", &outside("light", "_nofill")));
    assert_eq!(leak_of(&check(&outside("light", "any"))).hole, None);

    let lifted = |text: String| {
        let group = entity("func_group", &[("origin", "0 0 64")], &walls().concat());
        entity("worldspawn", &[], "") + &group + &start().replace(" 32", " 128") + &text
    };
    let unplaced = lifted(entity("target_relay", &[], ""));
    assert!(leaks("quake3", &unplaced) && !leaks("quake", &unplaced));

    let buried = entity("light", &[("origin", "0 0 -8")], "");
    let unoccupied = entity("worldspawn", &[], &walls().concat()) + &buried;
    assert!(leaks("quake3", &unoccupied) && !leaks("quake", &unoccupied));
    assert_eq!(check(&entity("worldspawn", &[], "")).codes(), [""; 0]);

    let ignored = open_room("", "").replacen("\n", "\n\"_ignoreleaks\" \"1\"\n", 1);
    assert_eq!(check(&ignored).the("leak").severity, Severity::Warning);
}

#[test]
fn as_in_q3map2_a_gap_or_a_wall_counts_from_a_fifth_of_a_unit() {
    let slit = |width| open_room(&pierced_wall(256.0, [10.0, 40.0, 10.0 + width, 200.0]), "");
    assert!(!leaks("quake3", &slit(0.19)));
    assert!(leaks("quake3", &slit(0.21)));
    let wall =
        |width| open_room(&brush([256.0, -272.0, 0.0, 256.0 + width, 272.0, 256.0], STONE), "");
    assert!(leaks("quake3", &wall(0.19)) && !leaks("quake3", &wall(0.21)));
}

#[test]
fn the_hole_is_found_beyond_a_doorway_that_is_narrower() {
    let doorway = pierced_wall(0.0, [-32.0, 0.0, 32.0, 96.0]);
    let hole = leak_of(&check(&open_room(&doorway, ""))).hole.unwrap();
    assert!((224.0..=272.0).contains(&hole.center.x), "{hole:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: proptest::test_runner::RngSeed::Fixed(9),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_turned_room_leaks_only_through_its_hole(
        (y, z, width, height) in (-200.0..120.0, 16.0..150.0, 2.0..80.0, 2.0..80.0),
        (yaw, pitch) in (0.0..6.3, -1.5..1.5),
    ) {
        let turn = DAffine3::from_quat(DQuat::from_rotation_z(yaw) * DQuat::from_rotation_x(pitch));
        let turned = |brushes: &str| {
            let mut checked = check(&open_room(brushes, ""));
            let (before, document) = (checked.document.clone(), &mut checked.document);
            for (id, primitive) in before.primitives() {
                let brush = primitive.brush().unwrap();
                document.set_shape(id, brush.transformed(&Transform::from_affine(turn), TextureLock::Off).unwrap());
            }
            let (start, keys) = before.entities().nth(1).unwrap();
            let origin = turn.transform_point3(keys.origin());
            document.update_entity(start, |it| it.set_vector("origin", origin)).unwrap();
            checked
        };
        let wall = pierced_wall(256.0, [y, z, y + width, z + height]);
        let opening = [256.0, y, z, 272.0, y + width, z + height];
        prop_assert_eq!(seal_of(&turned(&(wall.clone() + &brush(opening, STONE)))), Seal::Sealed);

        let checked = turned(&wall);
        let leak = leak_of(&checked);
        let hole = leak.hole.unwrap();
        let [found, eye] = [hole.center, hole.viewpoint].map(|it| turn.inverse().transform_point3(it));
        prop_assert!(eye.x < 200.0 && eye.y.abs() < 256.0 && (0.0..256.0).contains(&eye.z), "{eye}");
        let opening = Aabb::new(DVec3::from_slice(&opening), DVec3::from_slice(&opening[3..]));
        prop_assert!(opening.grown(8.0).contains_point(found), "{found}");
        for &[from, to] in leak.trail.array_windows() {
            for point in (0..=200).map(|step| from.lerp(to, f64::from(step) / 200.0)) {
                let is_in = |brush: &Brush| brush.faces().iter().all(|it| it.plane().distance_to(point) < -0.01);
                prop_assert!(!checked.document.primitives().filter_map(|(_, it)| it.brush()).any(is_in));
            }
        }
    }
}

#[test]
fn a_checker_follows_edits_and_survives_a_cancelled_run() {
    let Checked { game, document: sealed, .. } = check(&room("", ""));
    let mut holed = sealed.clone();
    holed.remove_primitive(sealed.primitives().next().unwrap().0);
    let mut checker = Checker::new(game, None);
    assert_eq!(checker.check(&sealed).seal, Seal::Sealed);
    assert!(checker.check_unless(&holed, &AtomicBool::new(true)).is_none());
    assert!(matches!(checker.check(&holed).seal, Seal::Leaking(_)));
    assert_eq!(checker.check(&sealed).seal, Seal::Sealed);
}

#[test]
fn the_live_checker_reports_only_on_the_latest_revision() {
    let sealed = Document::from_bytes(room("", "")).unwrap();
    let mut holed = sealed.clone();
    holed.remove_primitive(sealed.primitives().next().unwrap().0);
    let (wake, woken) = mpsc::channel();
    let game = Arc::new(Game::built_in("quake3").unwrap());
    let mut live = LiveChecker::new(game, None, Arc::new(move || _ = wake.send(())));
    live.follow(&sealed);
    live.follow(&holed);
    let report = woken.iter().find_map(|()| live.take_report()).unwrap();
    assert!(matches!(report.seal, Seal::Leaking(_)));
    live.follow(&holed);
    assert!(!live.is_busy());
}

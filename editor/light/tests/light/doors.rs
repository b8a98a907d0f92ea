//! The check of dark doors.

use std::sync::Arc;

use glam::DVec3;
use jamb_assets::Game;
use jamb_checks::{Checker, Problem};
use jamb_document::Document;
use jamb_geometry::{TextureLock, Transform};
use jamb_light::{Options, dark_door_check};

use crate::fixture::Bench;

fn checker(game: &Arc<Game>, options: &Options) -> Checker {
    let mut checker = Checker::new(game.clone(), None);
    checker.extra = Some(dark_door_check(options.clone()));
    checker
}

fn found(checker: &mut Checker, document: &Document) -> Vec<Problem> {
    let mut problems = checker.check(document).problems;
    problems.retain(|problem| ["door-dark", "door-stripe"].contains(&problem.code));
    problems
}

fn fixes(problems: &[Problem]) -> Vec<&str> {
    problems.iter().map(|problem| problem.fix.as_ref().unwrap().label.as_str()).collect()
}

/// Checks that the door has these cures, and that they cure it.
#[track_caller]
fn assert_cured_by(mut bench: Bench, cures: &[&str]) {
    let mut checker = checker(&bench.game, &bench.options);
    let problems = found(&mut checker, &bench.document);
    assert_eq!(fixes(&problems), cures);
    for (problem, label) in problems.iter().zip(cures) {
        let (key, value) = label.strip_prefix("Set ").unwrap().split_once(" to ").unwrap();
        bench.set(bench.document.owner(problem.objects[0]).unwrap(), key, value);
    }
    assert_eq!(fixes(&found(&mut checker, &bench.document)), [""; 0]);
}

#[test]
fn a_hinged_door_has_a_dark_side_and_a_stripe_that_supersampling_fades() {
    let door = |options| Bench::new("door-closed", options);
    assert_cured_by(door(Options::default()), &["Set _ambient to 17", "Set _receiveShadows to 0"]);
    let supersampled = Options { supersampling: 2, ..Options::default() };
    assert_cured_by(door(supersampled), &["Set _ambient to 20"]);
}

#[test]
fn a_sliding_door_is_dark_only_where_it_comes_out_of_the_wall() {
    let sliding = |angle: &str| {
        let options = Options { supersampling: 2, ..Options::default() };
        let mut bench = Bench::new("door-closed", options);
        let door = bench.first("func_door_rotating");
        bench.set(door, "classname", "func_door");
        bench.set(door, "angle", angle);
        bench
    };
    // Its bottom lies in the floor. Its unlit back, moving away from the light, stays hidden.
    assert_cured_by(sliding("-1"), &["Set _ambient to 20"]);
    assert_cured_by(sliding("360"), &[]);
}

#[test]
fn the_older_games_cure_with_minlight() {
    // sdHLRAD leaves an edge in the frame black. ericw-tools lights it from the door's middle.
    assert_cured_by(Bench::classic("halflife-bounce"), &["Set _minlight to 0.02"]);
    assert_cured_by(Bench::classic("quake-linear"), &[]);

    let mut bench = Bench::classic("halflife-direct");
    let door = bench.first("func_door");
    bench.set(door, "_minlight", "0");
    assert_cured_by(bench, &["Set _minlight to 0.02"]);
}

#[test]
fn a_map_without_lights_has_no_dark_doors() {
    let mut bench = Bench::new("door-closed", Options::default());
    bench.document.remove_entity(bench.first("light"));
    assert_cured_by(bench, &[]);
}

#[test]
fn after_any_edit_the_verdict_is_that_of_a_fresh_check() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut verdicts = std::collections::BTreeSet::new();
    for _ in 0..6 {
        let mut bench = Bench::new("door-closed", Options::default());
        let mut kept = checker(&bench.game, &bench.options);
        for _ in 0..8 {
            let step = DVec3::from([(); 3].map(|()| f64::from(random.i32(-8..=8) * 8)));
            if random.u8(0..4) == 0 {
                let key = random.choice(["_ambient", "_receiveShadows"]).unwrap();
                let value = random.choice(["0", "1", "30"]).unwrap();
                bench.set(bench.first("func_door_rotating"), key, value);
            } else if random.bool() {
                let light = bench.first("light");
                let origin = bench.document[light].origin() + step.with_z(0.0);
                bench.set(light, "origin", &jamb_document::format_vector(origin));
            } else {
                let ids = Vec::from_iter(bench.document.primitives().map(|(id, _)| id));
                let brush = bench.document[random.choice(ids).unwrap()].brush().unwrap();
                let moved = brush.transformed(&Transform::translation(step), TextureLock::On);
                bench.document.add_primitive(bench.document.world(), moved.unwrap());
            }
            let fresh = found(&mut checker(&bench.game, &bench.options), &bench.document);
            assert_eq!(fixes(&found(&mut kept, &bench.document)), fixes(&fresh));
            verdicts.insert(fixes(&fresh).join(", "));
        }
    }
    assert!(verdicts.len() > 3, "{verdicts:?}");
}

//! However a map got to be as it is, its light is that of a fresh bake, for less work.

use glam::DVec3;
use jamb_document::format_vector;
use jamb_geometry::{TextureLock, Transform};
use jamb_light::{Compiler, Options};

use crate::fixture::Bench;

fn edit_at_random(bench: &mut Bench, random: &mut fastrand::Rng) -> String {
    let step = DVec3::from([(); 3].map(|()| f64::from(random.i32(-5..=5) * 8)));
    let lights = bench.document.entities().filter(|(_, entity)| entity.is_light());
    let light = random.choice(Vec::from_iter(lights.map(|(id, _)| id)));
    let brushes = bench.document.primitives().filter(|(_, it)| it.brush().is_some());
    let brush = random.choice(Vec::from_iter(brushes.map(|(id, _)| id))).unwrap();
    let owner = bench.document[brush].owner();
    let kind = random.u8(0..8);
    match (kind, light) {
        (0, Some(light)) => {
            let origin = format_vector(bench.document[light].origin() + step);
            bench.set(light, "origin", &origin);
        }
        (1, Some(light)) => bench.set(light, "light", &random.i32(-100..400).to_string()),
        (2, Some(light)) => bench.document.remove_entity(light),
        (3 | 4, _) => {
            let solid = bench.document[brush].brush().unwrap();
            let moved = solid.transformed(&Transform::translation(step), TextureLock::On).unwrap();
            if kind == 3 {
                bench.document.set_shape(brush, moved);
            } else {
                bench.document.add_primitive(owner, moved);
            }
        }
        (5, _) => {
            let key = random.choice(["_castShadows", "_receiveShadows", "_ambient"]).unwrap();
            bench.set(owner, key, &random.i32(0..3).to_string());
        }
        _ => drop(bench.add_light(&format_vector(step + DVec3::Z * 64.0), "80")),
    }
    format!("edit {kind}")
}

#[test]
fn edits_and_cancelled_bakes_end_in_the_light_of_a_fresh_bake() {
    for (seed, case) in (0..).zip(["mix-1", "mix-2", "mix-3", "mix-4", "shadow-groups"]) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bench = Bench::new(case, Options::default());
        for round in 0..8 {
            let first = edit_at_random(&mut bench, &mut random);
            bench.bake_until(random.usize(1..12));
            let second = edit_at_random(&mut bench, &mut random);
            bench.bake();
            bench.assert_same_as_a_fresh_bake(&format!("{case}, {round}: {first}, {second}"));
        }
    }
}

#[test]
fn so_do_those_of_the_classic_compilers() {
    for (seed, case) in
        (0..).zip(["quake-spot", "quake-delay", "quake-bounce", "halflife-texlight"])
    {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bench = Bench::classic(case);
        for round in 0..5 {
            let first = edit_at_random(&mut bench, &mut random);
            bench.bake_until(random.usize(1..200));
            let second = edit_at_random(&mut bench, &mut random);
            bench.bake();
            bench.assert_same_as_a_fresh_bake(&format!("{case}, {round}: {first}, {second}"));
        }
    }
}

#[test]
fn a_bounce_goes_on_after_a_cancel_and_starts_again_after_an_edit() {
    let mut bench =
        Bench::new("point", Options::of_arguments(Compiler::Q3map2, &["-fast", "-bounce", "2"]));
    for _ in 0..8 {
        bench.bake_until(5);
    }
    bench.bake();
    bench.assert_same_as_a_fresh_bake("cancelling");
    bench.add_light("0 0 64", "100");
    bench.bake();
    bench.assert_same_as_a_fresh_bake("a new light");
}

#[test]
fn an_edit_relights_only_what_it_can_affect() {
    let mut bench = Bench::new("door-closed", Options::default());
    let whole = bench.bake();
    assert_eq!(bench.bake(), 0);

    bench.set(bench.first("info_player_deathmatch"), "angle", "45");
    assert_eq!(bench.bake(), 0, "a player start lights nothing");

    bench.add_light("-200 -150 24", "1");
    let near_the_light = bench.bake();
    assert!(0 < near_the_light && near_the_light < whole / 4, "{near_the_light} of {whole}");

    let (door, _) = bench.document.entities().nth(1).unwrap();
    bench.set(door, "origin", "0 0 1");
    let on_the_door = bench.bake();
    assert!(0 < on_the_door && on_the_door < whole / 10, "{on_the_door} of {whole}");
    bench.assert_same_as_a_fresh_bake("moving a door that casts no shadow");
}

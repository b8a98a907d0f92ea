//! Every class of every game, with seeded random keys, through seeded random transforms.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{DMat3, DVec3};
use jamb_assets::profile::{KeyMeaning, Profile, axes_of_angles, read_number};
use jamb_assets::{ClassKeys, Game};
use jamb_document::edit::Edit;
use jamb_document::orientation::{Body, Orientation};
use jamb_document::*;
use jamb_geometry::{Axis, TextureLock, Transform};

use crate::fixtures::*;

const TOLERANCE: f64 = 1e-3;

fn classes(game: &Game) -> BTreeSet<String> {
    let listed = game.profile.entities.keys().chain(game.profile.movers.keys());
    let plain = listed.map(|pattern| pattern.replace('*', "some"));
    // The dozens of items are all alike.
    let defined = game.definitions.classes().iter().map(|class| class.name.clone()).step_by(5);
    plain.chain(defined).filter(|class| !["worldspawn", "func_group"].contains(&&**class)).collect()
}

fn random_entity(game: &Game, class: &str, random: &mut Rng) -> String {
    let mut number = |limit: i32| f64::from(random.i32(-limit..limit));
    let angles = DVec3::new(number(80), number(180) + 181.0, number(170));
    let (triple, size) = (format_vector(DVec3::from_array([(); 3].map(|()| number(64)))), 1.5);
    let matrix = axes_of_angles(angles).to_cols_array().map(format_number).join(" ");
    let mut keys = vec![("origin", triple.clone())];
    match random.u8(0..4) {
        0 => keys.push(("angle", format_number(angles.y))),
        1 => keys.push(("angles", format_vector(angles))),
        2 => keys.push(("rotation", matrix.clone())),
        _ => {}
    }
    let table = ClassKeys::new(game, class);
    for key in BTreeSet::from_iter(table.listed_keys().chain(["mangle"])) {
        use KeyMeaning::*;
        let value = match table.meaning(key) {
            _ if random.u8(0..4) == 0 => continue,
            // One game lets every class have these, though few entities do.
            Swing if table.mover.is_none() && random.u8(0..3) > 0 => continue,
            Place | OptionalPlace | Vector | Local => triple.clone(),
            LocalMins => "-8 -16 -4".into(),
            LocalMaxs => "4 32 8".into(),
            Angles | AnglesOverYaw => format_vector(angles),
            LightAngles => format_vector(DVec3::new(angles.y, angles.x, 0.0)),
            Rotation => matrix.clone(),
            Swing => ["0 80 0", "-40 0 0", "0 0 25"][random.usize(0..3)].into(),
            Direction | Yaw => format_number(angles.y),
            LocalY | Length | ForwardLength | SideLength | Scale | Scales => format_number(size),
            AxisScales => "1 2 3".into(),
            _ => continue,
        };
        keys.retain(|(other, _)| *other != key);
        keys.push((key, value));
    }
    if let Some(swing) = table.mover.and_then(|mover| mover.swing.as_ref()) {
        keys.push((&swing.key, "70".into()));
    }
    let keys = Vec::from_iter(keys.iter().map(|(key, value)| format!("{key}={value}"))).join(", ");
    let has_brush = match table.definition {
        Some(_) if game.profile.links.unique_names => random.bool(),
        Some(class) => class.kind == jamb_assets::definitions::ClassKind::Brush,
        None => table.mover.is_some() || class.starts_with("func_") || random.u8(0..4) == 0,
    };
    format!("{}{class} {keys}", if has_brush { "#" } else { "" })
}

fn random_transform(random: &mut Rng) -> Transform {
    let axis = Axis::ALL[random.usize(0..3)];
    let about = DVec3::from_array([(); 3].map(|()| f64::from(random.i32(-64..64))));
    match random.u8(0..7) {
        0 => Transform::translation(about),
        1 => Transform::rotation(axis, 90.0, about),
        2 => Transform::rotation(axis, f64::from(random.i32(1..360)), about),
        3 => Transform::flip(axis, about),
        4 => Transform::scale(DVec3::splat(2.0), about),
        5 => Transform::scale(DVec3::ONE + axis.unit(), about),
        _ => {
            let mut columns = DVec3::AXES;
            columns[axis.index()] += axis.others()[0].unit() * 0.5;
            Transform::linear(DMat3::from_cols(columns[0], columns[1], columns[2]), about)
        }
    }
}

/// With whether it was exact, which it is unless it warned.
fn apply(game: &Game, state: &State, transform: &Transform) -> (State, bool) {
    let mut edit = Edit::new(game, state);
    edit.texture_lock = TextureLock::Off;
    edit::transform(&mut edit, transform).unwrap();
    let (state, notes) = edit.finish().unwrap();
    (state, notes.is_empty())
}

fn forward(game: &Game, state: &State) -> Option<DVec3> {
    let document = &state.document;
    let id = entity(&state.document, 1);
    Orientation::of(game, &document[id], Body::of(document, game, id)).forward(&document[id])
}

/// What the game makes of the entity, as numbers. `start` says which keys there are to look at.
fn meaning(game: &Game, state: &State, start: &Entity) -> Vec<f64> {
    let document = &state.document;
    let id = entity(&state.document, 1);
    let entity = &document[id];
    let table = ClassKeys::new(game, start.class());
    let orientation = Orientation::of(game, entity, Body::of(document, game, id));
    let swing =
        edit::swing(document, game, id).map(|swing| swing.axis * swing.degrees.to_radians());
    let vectors = [entity.vector("origin"), forward(game, state), swing];
    let mut numbers =
        Vec::from_iter(vectors.iter().flat_map(|it| it.unwrap_or_default().to_array()));
    numbers.extend(orientation.axes(entity).to_cols_array());
    if swing.is_none() {
        numbers.push(entity.spawnflags().into());
    }
    for key in start.properties().iter().map(|property| property.key()) {
        use KeyMeaning::*;
        let vector = entity.vector(key).unwrap_or_default();
        match table.meaning(key) {
            Angles | AnglesOverYaw => numbers.extend(axes_of_angles(vector).to_cols_array()),
            LightAngles => {
                let angles = DVec3::new(-vector.y, vector.x, vector.z);
                numbers.extend(axes_of_angles(angles).to_cols_array());
            }
            Scale | AxisScales | Scales => {
                let factors = entity.get("modelscale_vec").or(entity.get(key)).unwrap();
                numbers.extend(factors.split(' ').map(read_number).cycle().take(3));
            }
            // These are in `forward`, or are not read.
            Plain | Yaw | Direction => {}
            _ => numbers.extend(entity.get(key).unwrap().split(' ').map(read_number)),
        }
    }
    numbers
}

#[track_caller]
fn assert_same(game: &Game, start: &State, end: &State, how: &Transform) {
    let keys = &start.document[entity(&start.document, 1)];
    let [before, after] = [start, end].map(|state| meaning(game, state, keys));
    assert!(
        before.len() == after.len()
            && before.iter().zip(&after).all(|(one, other)| (one - other).abs() < TOLERANCE),
        "{} {}: {} became {} by {how:?}\n{before:.3?}\n{after:.3?}",
        game.profile.name,
        keys.class(),
        keys_of(&start.document, 1),
        keys_of(&end.document, 1),
    );
}

fn for_each_entity(rounds: usize, mut test: impl FnMut(&Game, &State, &mut Rng) -> bool) {
    for (seed, name) in (1..).zip(Profile::built_in_names()) {
        let game = game(name);
        let mut random = Rng::with_seed(seed);
        let mut tried = 0;
        let mut exact = 0;
        for class in classes(&game) {
            for _ in 0..rounds {
                let state = entities(&game, &[&random_entity(&game, &class, &mut random)]);
                tried += 1;
                exact += usize::from(test(&game, &state, &mut random));
            }
        }
        // Tilted poses and shears often cannot be exact, but warnings must not empty the test.
        assert!(exact * 3 > tried * 2, "{name} warned on all but {exact} of {tried}");
    }
}

#[test]
fn a_transform_aims_an_entity_and_its_inverse_restores_every_meaning() {
    for_each_entity(12, |game, start, random| {
        let transform = random_transform(random);
        let (moved, is_exact) = apply(game, start, &transform);
        let (back, is_exact_back) =
            apply(game, &moved, &Transform::from_affine(transform.affine().inverse()));
        if !is_exact || !is_exact_back {
            return false;
        }
        // A projected light keeps its shape, so only a rigid transform moves its axis as a line.
        let is_projected = keys_of(&start.document, 1).contains("light_target");
        let matrix = transform.affine().matrix3;
        if let Some(old) = forward(game, start)
            && (!is_projected || (matrix * matrix.transpose()).abs_diff_eq(DMat3::IDENTITY, 1e-9))
        {
            let new = forward(game, &moved).unwrap();
            let wanted = transform.vector(old).normalize();
            let [from, to] = [start, &moved].map(text);
            assert!(new.abs_diff_eq(wanted, TOLERANCE), "{transform:?} on {from} gave {to}");
        }
        assert_same(game, start, &back, &transform);
        true
    });
}

#[test]
fn four_quarter_turns_are_none() {
    for_each_entity(4, |game, start, random| {
        let axis = Axis::ALL[random.usize(0..3)];
        let turn = Transform::rotation(axis, 90.0, DVec3::new(16.0, -32.0, 8.0));
        let mut state = start.clone();
        let mut is_exact = true;
        for _ in 0..4 {
            let (turned, was_exact) = apply(game, &state, &turn);
            state = turned;
            is_exact &= was_exact;
        }
        if is_exact {
            assert_same(game, start, &state, &turn);
        }
        is_exact
    });
}

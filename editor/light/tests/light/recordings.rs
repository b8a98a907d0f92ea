//! Every recorded luxel, read from the lightmaps that a bake reports.

use std::fs;
use std::path::Path;

use glam::DVec3;
use jamb_document::{EntityId, FaceId};
use jamb_light::{Compiler, Mapping, Options, SurfaceKey, SurfaceLight};

use crate::fixture::{Bench, cases, classic_cases};

/// What a renderer would show at a luxel's centre, on each face that has one there.
fn baked(bench: &Bench, entity: EntityId, point: DVec3, normal: DVec3) -> Vec<[u8; 3]> {
    let layout = bench.baker.layout();
    let point = point - bench.document[entity].origin();
    let mut found = Vec::new();
    for (brush, primitive) in bench.document.primitives_of(entity) {
        let Some(solid) = primitive.brush() else { continue };
        for (face, side) in solid.visible_faces() {
            let plane = side.plane();
            if plane.normal.dot(normal) > 0.999
                && plane.distance_to(point).abs() < 0.1
                && let Some(SurfaceLight::Baked(chart)) =
                    layout.surfaces.get(&SurfaceKey::Face(FaceId { brush, face }))
            {
                let outside = solid.faces().iter().map(|it| it.plane().distance_to(point));
                found.push((outside.fold(0.0, f64::max), *chart));
            }
        }
    }
    let least = found.iter().map(|&(outside, _)| outside).fold(f64::INFINITY, f64::min);
    let nearest = found.into_iter().filter(|&(outside, _)| outside < least + 0.01);
    let luxels = nearest.filter_map(|(_, chart)| {
        let Mapping::Planar(grid) = chart.mapping else { return None };
        let at = grid.luxel_at(point);
        let index = at.y.round() as usize * chart.size[0] as usize + at.x.round() as usize;
        at.abs_diff_eq(at.round(), 0.01).then(|| bench.images[&chart.lightmap][index])
    });
    luxels.collect()
}

/// The share of a file's rows whose channels are all within `tolerance` of the recording.
fn agreement(mut bench: Bench, file: &Path, tolerance: u8) -> f64 {
    let case = file.display();
    bench.bake();
    let entities = Vec::from_iter(bench.document.entities().map(|(id, _)| id));
    let probe = bench.baker.probe().unwrap();
    let text = fs::read_to_string(file).unwrap();
    let is_close = |a: [u8; 3], b: [u8; 3], limit| (0..3).all(|it| a[it].abs_diff(b[it]) <= limit);
    let verdicts = Vec::from_iter(text.lines().skip(1).map(|line| {
        let row = Vec::from_iter(line.split(',').map(|field| field.parse::<f64>().unwrap()));
        let entity = entities[row[0] as usize];
        let [point, normal] = [1, 4].map(|first| DVec3::from_slice(&row[first..]));
        let probed = probe.at(entity, point, normal).expect(line).bytes;
        // A shader with no lightmap stage has a lightmap that nothing shows.
        let faces = baked(&bench, entity, point, normal);
        let shown = faces.iter().copied().find(|&it| is_close(it, probed, 1));
        assert!(shown.is_some() || faces.is_empty(), "{case}: {line}: {faces:?}, not {probed:?}");
        let shown = shown.unwrap_or(probed);
        is_close(shown, [7, 8, 9].map(|column| row[column] as u8), tolerance)
    }));
    verdicts.iter().filter(|&&agrees| agrees).count() as f64 / verdicts.len() as f64
}

fn check(file: &str, arguments: &[&str], least_cases: usize, least_agreement: f64) {
    let mut failures = Vec::new();
    let mut count = 0;
    for entry in fs::read_dir(cases()).unwrap().map(Result::unwrap) {
        if entry.path().join(file).exists() {
            let case = entry.file_name().into_string().unwrap();
            let bench = Bench::new(&case, Options::of_arguments(Compiler::Q3map2, arguments));
            let share = agreement(bench, &entry.path().join(file), 2);
            failures.extend((share < least_agreement).then_some((case, share)));
            count += 1;
        }
    }
    assert!(count >= least_cases && failures.is_empty(), "{count} cases; failed: {failures:?}");
}

#[test]
fn direct_light_is_q3map2s() {
    check("case.csv", &["-fast", "-patchshadows"], 36, 0.97);
}

#[test]
fn without_fast_surface_lights_are_not_cut_off() {
    check("case.slow.csv", &["-patchshadows"], 6, 0.97);
}

#[test]
fn a_doors_buried_luxels_are_nudged_as_q3map2_nudges_them() {
    check("case.door.csv", &["-fast", "-patchshadows"], 7, 0.8);
}

#[test]
fn the_classic_compilers_light_is_matched() {
    // Bounces are gathered in another way than the compilers', so they get a wider tolerance.
    // ericw-tools bounces from the middle of each face, as its own BSP happens to cut them.
    let cases = [
        ("quake-linear", 2),
        ("quake-delay", 2),
        ("quake-spot", 2),
        ("quake-sun", 2),
        ("quake-surface", 2),
        ("quake-bounce", 40),
        ("halflife-direct", 2),
        ("halflife-bounce", 8),
        ("halflife-sky", 8),
        ("halflife-texlight", 8),
    ];
    let shares = cases.map(|(case, tolerance)| {
        let file = classic_cases().join(case).join("case.csv");
        (case, agreement(Bench::classic(case), &file, tolerance))
    });
    assert!(shares.iter().all(|&(_, share)| share >= 0.9), "{shares:?}");
}

//! Adjusting and wrapping pictures on faces of any slant, in all three projections.

use glam::{DVec2, DVec3, dvec2};
use jamb_geometry::*;
use proptest::prelude::*;

use crate::random::*;

const SIZE: DVec2 = dvec2(128.0, 64.0);
const CLOSE: f64 = 1e-4;

/// The faces of one brush, with a picture that is shifted, turned and perhaps mirrored.
fn uv_frames() -> impl Strategy<Value = Vec<FaceUvFrame>> {
    let kinds = [ProjectionKind::Legacy, ProjectionKind::Valve, ProjectionKind::Matrix];
    let brush = prop::sample::select(kinds.to_vec()).prop_flat_map(brush);
    (brush, point(64), 0.0..360.0, any::<bool>()).prop_map(|(brush, shift, rotation, mirrors)| {
        let scale = dvec2(if mirrors { -0.5 } else { 0.5 }, 0.75);
        let numbers = Alignment { shift: shift.truncate(), scale, rotation };
        let faces = brush.visible_faces().filter(|&(face, _)| brush.face_area(face) > 16.0);
        let all = faces.map(|(face, _)| FaceUvFrame::new(&brush, face, SIZE));
        all.map(|it| FaceUvFrame { projection: it.projection.with_alignment(numbers, SIZE), ..it })
            .collect()
    })
}

fn adjusted(uv_frame: &FaceUvFrame, adjustment: Adjustment) -> FaceUvFrame {
    FaceUvFrame {
        projection: uv_frame.adjusted(adjustment, &uv_frame.corners).unwrap(),
        ..uv_frame.clone()
    }
}

fn covered(uv_frame: &FaceUvFrame) -> [DVec2; 2] {
    span(uv_frame.corners.iter().map(|&corner| uv_frame.texels().uv(corner) / SIZE))
}

#[test]
fn every_form_reads_back_the_numbers_that_it_was_given() {
    let numbers = Alignment { shift: dvec2(8.0, -4.0), scale: dvec2(-0.25, 2.0), rotation: 30.0 };
    let plain = |kind| surface(kind, DVec3::X).projection.with_alignment(numbers, SIZE);
    let expected = plain(ProjectionKind::Legacy).uv_map(DVec3::X, SIZE);
    for projection in [ProjectionKind::Valve, ProjectionKind::Matrix].map(plain) {
        let read = projection.alignment(SIZE);
        assert!(read.shift == numbers.shift && read.scale.abs_diff_eq(numbers.scale, 1e-8));
        assert!((read.rotation - 30.0).abs() < 1e-7);
        assert_eq!(projection.with_alignment(read, SIZE), projection);
        let place = DVec3::new(0.0, 40.0, 24.0);
        assert!(projection.uv_map(DVec3::X, SIZE).uv(place).abs_diff_eq(expected.uv(place), 1e-7));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn fitting_and_justifying_reach_the_borders(uv_frames in uv_frames()) {
        for uv_frame in &uv_frames {
            let [low, high] = covered(&adjusted(uv_frame, Adjustment::Fit([Some(2.0), Some(3.0)])));
            prop_assert!(low.length() < CLOSE && high.abs_diff_eq(dvec2(2.0, 3.0), CLOSE));

            let trim = adjusted(uv_frame, Adjustment::Fit([None, Some(1.0)]));
            let proportion = |it: &FaceUvFrame| it.projection.alignment(SIZE).scale.abs().to_angle();
            prop_assert!((covered(&trim)[1].y - 1.0).abs() < CLOSE);
            prop_assert!((proportion(&trim) - proportion(uv_frame)).abs() < CLOSE);

            let [low, high] = covered(&adjusted(uv_frame, Adjustment::Justify { axis: 0, share: 1.0 }));
            prop_assert!((high.x - 1.0).abs() < CLOSE && (low.y - covered(uv_frame)[0].y).abs() < CLOSE);
        }
    }

    #[test]
    fn a_turn_goes_anticlockwise_about_its_pivot(uv_frames in uv_frames()) {
        for uv_frame in &uv_frames {
            let pivot = uv_frame.corners[0];
            let turned = adjusted(uv_frame, Adjustment::Rotate { degrees: 20.0, about: Some(pivot) });
            prop_assert!(turned.texels().uv(pivot).abs_diff_eq(uv_frame.texels().uv(pivot), CLOSE));
            let [before, after] = [uv_frame, &turned].map(|it| it.frame().unwrap().steps[0]);
            prop_assert!(before.cross(after).dot(uv_frame.plane.normal) > 0.0);
        }
    }

    #[test]
    fn aligning_stands_the_picture_on_each_edge_in_turn(uv_frames in uv_frames()) {
        let has_no_tiny_edge = |it: &&FaceUvFrame| {
            let mut edges = it.corners.iter().zip(it.corners.iter().cycle().skip(1));
            edges.all(|(from, to)| from.distance(*to) > 4.0)
        };
        for mut uv_frame in uv_frames.iter().filter(has_no_tiny_edge).cloned() {
            let mut feet = std::collections::BTreeSet::new();
            for _ in 0..uv_frame.corners.len() {
                uv_frame = adjusted(&uv_frame, Adjustment::AlignToEdge);
                prop_assert!((covered(&uv_frame)[1].y - 1.0).abs() < CLOSE);
                let is_on_foot = |corner: &DVec3| (uv_frame.texels().uv(*corner).y - SIZE.y).abs() < CLOSE;
                let foot: Vec<_> = uv_frame.corners.iter().map(is_on_foot).collect();
                prop_assert_eq!(foot.iter().filter(|&&it| it).count(), 2);
                feet.insert(foot);
            }
            prop_assert_eq!(feet.len(), uv_frame.corners.len());
        }
    }

    #[test]
    fn a_wrapped_picture_has_no_seam_and_no_stretch(uv_frames in uv_frames()) {
        let source = &uv_frames[0];
        let map = source.projection.uv_map(source.plane.normal, SIZE);
        for target in &uv_frames[1..] {
            let wrapped = source.wrapped_onto(target);
            for &shared in target.corners.iter().filter(|it| source.corners.contains(it)) {
                prop_assert!(wrapped.uv(shared).abs_diff_eq(map.uv(shared), CLOSE));
            }
            let area = |map: UvMap, plane: Plane| {
                let [u, v] = map.steps_on(plane).unwrap();
                u.cross(v).dot(plane.normal)
            };
            let stretch = area(wrapped, target.plane) / area(map, source.plane);
            prop_assert!((stretch - 1.0).abs() < CLOSE);
        }
    }
}

use glam::DVec3;
use jamb_tools::features::camera::navigate::fly;
use jamb_view::overlay::Overlay;

use crate::mapper::*;

fn position(mapper: &Mapper) -> DVec3 {
    mapper.workbench.editor.views[0].camera.position
}

#[test]
fn in_level_mode_the_keys_follow_the_yaw_and_never_the_pitch() {
    let turns = [
        (0, [400, 0, 0], [0, -400, 0]),
        (90, [0, 400, 0], [400, 0, 0]),
        (180, [-400, 0, 0], [0, 400, 0]),
        (270, [0, -400, 0], [-400, 0, 0]),
    ];
    for (yaw, forward, right) in turns {
        for (wish, expected) in [(DVec3::X, forward), (DVec3::Y, right)] {
            let mut mapper = Mapper::new(&format!("camera level on; camera 0 0 0 {yaw} 90"));
            fly(&mut mapper.workbench.editor, wish, false, 1.0);
            assert_eq!(position(&mapper), point(expected));
        }
    }
}

#[test]
fn the_way_flown_does_not_depend_on_the_frame_rate() {
    let [slow, fast] = [10, 240].map(|frames| {
        let mut mapper = Mapper::new("");
        (0..frames).for_each(|_| {
            fly(&mut mapper.workbench.editor, DVec3::ONE, true, 1.0 / f64::from(frames))
        });
        position(&mapper)
    });
    assert!(slow.abs_diff_eq(fast, 1e-9));
}

#[test]
fn the_camera_slides_along_its_box_and_the_barrier_fades_in() {
    let mut mapper = Mapper::new("camera 99999 0 0");
    assert_eq!(position(&mapper), point([65504, 0, 0]));
    mapper.workbench.editor.camera_box = Some(bounds([-512; 3], [512; 3]));
    let brightest = [0, 400, 480].map(|x| {
        mapper.run(&format!("camera {x} 0 0 45 0"));
        let mut overlay = Overlay::default();
        mapper.workbench.add_view_marks(0, &mut overlay);
        assert!(overlay.fills.iter().flat_map(|fill| &fill.corners).all(|it| it.x == 512.0));
        overlay.fills.iter().map(|fill| fill.opacity).fold(0.0, f32::max)
    });
    assert!(brightest[0] == 0.0 && brightest[1] > 0.0 && brightest[2] > brightest[1]);
    fly(&mut mapper.workbench.editor, DVec3::X, false, 1.0);
    assert!(position(&mapper).abs_diff_eq(DVec3::new(480.0, 400.0 / 2_f64.sqrt(), 0.0), 1e-9));
}

#[test]
fn no_tool_takes_a_brush_out_of_the_world() {
    let mut mapper = Mapper::new("box 65400 0 0 65500 64 64; vertex pick 65500 0 0");
    for line in ["vertex move 64 0 0", "scale 2 1 1", "shear z 64 0 0", "room 0 0 0 65530 64 64"] {
        assert!(mapper.refusal_of(line).contains("leave the world"), "{line}");
    }
}

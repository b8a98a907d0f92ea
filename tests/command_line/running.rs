//! `jamb simulate` and `jamb render`.

use crate::shell::Shell;

fn with_door() -> Shell {
    let shell = Shell::new();
    let door = "-e 'box 0 0 0 64 8 112' -e 'hinge 0 0 56' -e 'set distance 90' -e 'set speed 90'";
    shell.ok(&format!("edit {door} -e 'set targetname gate' -o door.map"));
    shell.write("open.events", "100 use 1\n");
    shell
}

#[test]
fn simulate_prints_a_row_for_each_frame_of_a_swing() {
    let rows = with_door().ok("simulate door.map --events open.events --until 1500");
    assert_eq!(rows.lines().next(), Some("time_ms,entity,state,x,y,z,pitch,yaw,roll"));
    assert_eq!(rows.lines().last(), Some("1500,1,pos2,0.000,0.000,56.000,0.000,90.000,0.000"));
    assert_eq!(rows.lines().count(), 32);
}

#[test]
fn simulate_names_a_loop_of_targets_and_what_it_leaves_out() {
    let shell = Shell::new();
    let relay = |name, target| {
        format!("-e 'place target_relay 0 0 0' -e 'set targetname {name}' -e 'set target {target}'")
    };
    shell.ok(&format!(
        "edit {} {} -e 'place item_quad 0 0 0' -o a.map",
        relay("a", "b"),
        relay("b", "a")
    ));
    shell.write("a.events", "50 fire a\n");
    let ran = shell.run("simulate a.map --events a.events --until 100");
    let says = |words| ran.errors.contains(words);
    assert!(
        ran.status == 0 && says("warning at 50 ms") && says("loop") && says("item_quad"),
        "{ran:?}"
    );
}

#[test]
fn a_bad_event_is_named_by_file_and_line() {
    let shell = with_door();
    shell.write("bad.events", "100 use 1\n200 use 9\n");
    shell.refuses("simulate door.map --events bad.events --until 100", "bad.events:2:");
}

#[test]
fn a_script_that_does_not_compile_ends_with_status_1() {
    let shell = Shell::new();
    shell.ok("edit --game doom3 -o level.map");
    shell.write("level.script", "void main() { sys.println( \"hello\" ); }");
    shell.ok("simulate level.map --until 100 --console console.txt");
    assert!(shell.read("console.txt").contains("hello"));
    shell.write("level.script", "void main() {\n nonsense(); }");
    let ran = shell.run("simulate level.map --until 100");
    assert!(ran.status == 1 && ran.errors.contains("level.script:2"), "{ran:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_driver_render_says_what_to_install() {
    let shell = with_door();
    let mut command = shell.command("render door.map -o door.png");
    for list in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
        command.env(list, shell.path("none.json"));
    }
    let ran = crate::shell::finish(&mut command);
    assert!(ran.status == 2 && ran.errors.contains("mesa-vulkan-drivers"), "{ran:?}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_shows_a_door_where_it_is_at_a_time() {
    let shell = with_door();
    let middle = |options: &str| {
        let view = "--size 64x48 --camera '40 -100 56 90 0' --clean";
        shell.ok(&format!("render door.map -o door.png {view} {options}"));
        let picture = image::open(shell.path("door.png")).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (64, 48));
        (*picture.get_pixel(32, 24), *picture.get_pixel(63, 0))
    };
    let (leaf, background) = middle("");
    assert_ne!(leaf, background);
    assert_eq!(middle("--events open.events --at 1500").0, background);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn render_shows_what_a_script_hides_and_fades_through_its_camera() {
    let shell = Shell::new();
    let wall = "-e 'box 64 -64 -64 72 64 64 wood' -e 'make func_static' -e 'set name wall'";
    shell.ok(&format!(
        "edit --game doom3 {wall} -e 'place func_cameraview 0 0 0' -e 'set name eye' -o a.map"
    ));
    let script = "void main() { sys.setCamera($eye); sys.wait(1); $wall.hide(); sys.wait(1); sys.fadeOut('1 0 0', 1); }";
    shell.write("a.script", script);
    let [middles, corners]: [Vec<_>; 2] = {
        let pictures = [500, 1500, 3500].map(|at| {
            shell.ok(&format!("render a.map -o a.png --size 64x16 --first-person --at {at}"));
            image::open(shell.path("a.png")).unwrap().into_rgb8()
        });
        [32, 0].map(|x| pictures.iter().map(|picture| picture.get_pixel(x, 8).0).collect())
    };
    assert!(middles[0] != corners[0] && middles[1] == corners[0], "{middles:?} {corners:?}");
    assert_eq!([middles[2], corners[2]], [[255, 0, 0]; 2]);
}

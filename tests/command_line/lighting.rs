//! `jamb light` and `jamb render --lit`.

use crate::shell::Shell;

const ROOM: &str = include_str!("../traces/light/door-closed/case.map");
const RECORDED: &str = include_str!("../traces/light/door-closed/case.csv");

fn with_room() -> Shell {
    let shell = Shell::new();
    shell.write("room.map", ROOM);
    shell
}

#[test]
fn light_prints_the_rows_of_a_file_with_their_light() {
    let shell = with_room();
    assert!(shell.ok("light room.map").starts_with("lights     1\n"));

    let lit =
        RECORDED.lines().find(|line| line.starts_with("0,") && !line.ends_with(",0")).unwrap();
    let place = lit.rsplitn(4, ',').last().unwrap();
    shell.write(
        "a.csv",
        format!("\u{feff}entity, x, y, z, nx, ny, nz\r\n\r\n{place}\r\n9,0,0,0,0,0,1"),
    );
    let ran = shell.run("light room.map --samples a.csv");
    assert_eq!(ran.out, format!("entity,x,y,z,nx,ny,nz,r,g,b\n{lit}\n9,0,0,0,0,0,1,0,0,0\n"));
    assert!(ran.errors.contains("a.csv:4: entity 9 has no"), "{ran:?}");
}

#[test]
fn light_refuses_what_it_cannot_do() {
    let shell = with_room();
    shell.write("a.csv", "entity,x,y,z,nx,ny,nz\n0,1,two,3,0,0,1\n");
    shell.refuses("light room.map --samples a.csv", "a.csv:2: `y` must be a number");
    shell.refuses("light room.map --samples room.map", "room.map:1: the header must start");
    shell.refuses("light room.map --preset best", "normal, fast, final");
    shell.refuses("light room.map --preset bsp", "no light stage");
    shell.refuses("light room.map --game doom3", "bakes no lightmaps");
    shell.refuses("render room.map -o a.png --lightmap --game doom3", "bakes no lightmaps");
}

#[test]
fn check_reports_a_dark_door_and_edit_cures_it() {
    let shell = with_room();
    assert!(shell.ok("check room.map").contains("warning[door-dark]: One side"));
    shell.ok("edit room.map -e 'fix door-dark' -o cured.map");
    assert!(!shell.ok("check cured.map").contains("door-dark"));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn quake_shows_a_texture_up_to_twice_as_bright() {
    let shell = Shell::new();
    let room = include_str!("../traces/light-classic/quake-linear/case.map");
    let middle = |minlight: u32| {
        let keys = format!("\"worldspawn\"\n\"_minlight\" \"{minlight}\"\n");
        let dark = room.replace("\"light\"\n", "\"info_null\"\n").replace("floor", "flagstones");
        shell.write("a.map", dark.replace("\"worldspawn\"\n", &keys));
        shell.ok(
            "render a.map --game quake -o a.png --size 33x33 --clean --lit --camera '0 0 64 0 -80'",
        );
        f32::from(image::open(shell.path("a.png")).unwrap().into_rgb8().get_pixel(16, 16)[0])
    };
    let ratio = middle(372) / middle(248);
    assert!((1.45..1.55).contains(&ratio), "{ratio}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_lit_door_carries_its_lightmap_and_a_map_without_lights_stays_visible() {
    let shell = with_room();
    let middle = |map: &str, options: &str| {
        let ran = shell.run(&format!("render {map} -o a.png --size 33x33 --clean {options}"));
        assert_eq!(ran.status, 0, "{ran:?}");
        let picture = image::open(shell.path("a.png")).unwrap().into_rgb8();
        (picture.get_pixel(16, 16).0, ran.errors)
    };
    // q3map2 gives the middle of the door's front 60, which the game shows four times as bright.
    let ahead = "--camera '-60 0 48 0 0'";
    assert_eq!(middle("room.map", &format!("--lightmap --preset fast {ahead}")).0, [240; 3]);
    shell.write("open.events", "100 use 1");
    let open = "--events open.events --at 1500 --camera '-32 -100 48 90 0'";
    assert_eq!(middle("room.map", &format!("--lightmap --preset fast {open}")).0, [240; 3]);
    assert_eq!(middle("room.map", "--lit --camera '60 0 48 180 0'").0, [0; 3]);

    shell.write("dark.map", ROOM.replace("\"light\"\n", "\"info_null\"\n"));
    let (unlit, warning) = middle("dark.map", "--lit");
    assert!(unlit == middle("dark.map", "").0 && warning.contains("no lights"), "{warning}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_script_fades_in_the_light_behind_the_vaults_door() {
    let shell = Shell::new();
    shell.write("vault.map", jamb_assets::samples::VAULT);
    shell.write("vault.script", jamb_assets::samples::VAULT_SCRIPT);
    let red_of_far_wall = |at: u32| {
        let camera = "--camera '0 120 120 90 0'";
        shell.ok(&format!("render vault.map -o a.png --size 9x9 --clean --lit {camera} --at {at}"));
        image::open(shell.path("a.png")).unwrap().into_rgb8().get_pixel(4, 4).0[0]
    };
    let [dark, fading, lit] = [400, 3700, 9000].map(red_of_far_wall);
    assert!(dark < 40 && dark + 20 < fading && fading + 20 < lit, "{dark} {fading} {lit}");
}

//! `jamb model`, and models in `jamb check` and `jamb render`.

use serde_json::json;

use crate::shell::Shell;

/// A Half-Life sprite of 16 x 16 pixels that faces the view. Frame 0 is red and frame 1 is green.
fn sprite() -> Vec<u8> {
    let numbers = |values: &[i32]| Vec::from_iter(values.iter().flat_map(|it| it.to_le_bytes()));
    let frame = |index| [numbers(&[0, -8, 8, 16, 16]), vec![index; 256]].concat();
    let header = [b"IDSP".into(), numbers(&[2, 2, 0, 0, 16, 16, 2, 0, 0])].concat();
    [header, vec![2, 0, 255, 0, 0, 0, 255, 0], frame(0), frame(1)].concat()
}

fn with_sprite_in_a_map(bytes: &[u8]) -> Shell {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("valve")).unwrap();
    shell.write("valve/a.spr", bytes);
    let entity =
        r#""classname" "env_sprite" "origin" "0 0 0" "model" "a.spr" "frame" "1" "scale" "4""#;
    shell.write("a.map", format!("{{\n\"classname\" \"worldspawn\"\n}}\n{{\n{entity}\n}}\n"));
    shell
}

#[test]
fn model_reports_a_mesh_and_a_sprite() {
    let shell = Shell::new();
    shell.write("a.obj", "v 0 3 0\nv 1.1 3 0\nv 0 3 -2\nusemtl oak\u{1b}[2J\nf 1 2 3\n");
    let surface =
        json!({"name": "", "material": "oak\u{1b}[2J", "embedded": false, "triangles": 1});
    let wanted = json!({"format": "obj", "triangles": 1, "mins": [0.0, 0.0, 3.0], "maxs": [1.1, 2.0, 3.0],
        "skins": 1, "frames": 1, "bodies": 1, "surfaces": [surface]});
    assert_eq!(shell.json("model a.obj"), wanted);
    assert!(!shell.ok("model a.obj").contains('\u{1b}'));

    shell.write("a.spr", sprite());
    assert_eq!(shell.json("model a.spr")["mins"], json!(null));
    assert!(
        shell.ok("model a.spr --frame 1").contains("\"frame 1\": 2 triangles, embedded, 16 x 16")
    );
    shell.refuses("model a.spr --frame 2", "a.spr: its last frame is number 1");
}

#[test]
fn a_cut_off_or_oversized_model_is_refused_by_name() {
    let shell = with_sprite_in_a_map(&sprite()[..400]);
    shell.refuses("model valve/a.spr", "a.spr: the file is cut short");
    let check = || shell.run("check a.map --game halflife --game-dir valve").out;
    assert!(check().contains("a.spr: the file is cut short"), "{}", check());

    let file = std::fs::File::create(shell.path("valve/a.spr")).unwrap();
    file.set_len(129 << 20).unwrap();
    shell.refuses("model valve/a.spr", "a.spr: it is larger than the limit of 128 MiB");
    assert!(check().contains("a.spr: it is larger than the limit"), "{}", check());
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sprite_faces_every_view_and_a_damaged_one_is_a_box() {
    let pixel = |shell: &Shell, view: &str, x| {
        let game = "--game halflife --game-dir valve";
        shell.ok(&format!("render a.map {game} -o a.png --size 64x64 {view}"));
        image::open(shell.path("a.png")).unwrap().into_rgb8().get_pixel(x, 31).0
    };
    let whole = with_sprite_in_a_map(&sprite());
    for camera in ["-64 0 0 0 0", "0 64 0 270 0", "0 0 64 0 89"] {
        // Without the grid, whose lines would lighten the pixel.
        let [red, green, blue] = pixel(&whole, &format!("--camera '{camera}' --clean"), 42);
        assert!(green > 200 && red < 30 && blue < 30, "{camera}: {red} {green} {blue}");
    }
    let cut = with_sprite_in_a_map(&sprite()[..400]);
    let [middle, beside] = [31, 46].map(|x| pixel(&cut, "--camera '-64 0 0 0 0'", x));
    assert!(middle != beside && middle[1] < 200 && beside[1] < 200, "{middle:?} {beside:?}");
}

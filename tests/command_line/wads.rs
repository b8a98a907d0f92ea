//! WADs through `jamb edit`, `check` and `export`.

use jamb_formats::archive::Archive;

use crate::shell::Shell;

const DARK: &[u8] = include_bytes!("../cases/dark.wad");
const BRIGHT: &[u8] = include_bytes!("../cases/bright.wad");

/// `order.map` lists `dark.wad` and then `bright.wad`, which both have its `wall`.
fn with_wads() -> Shell {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("data")).unwrap();
    shell.write("data/dark.wad", DARK);
    shell.write("data/bright.wad", BRIGHT);
    shell.write("order.map", include_bytes!("../cases/quake-wad-order.map"));
    shell
}

fn wad_key(shell: &Shell, map: &str) -> String {
    let text = shell.read(map);
    let value = text.lines().find_map(|line| line.strip_prefix("\"wad\" ")).unwrap_or_default();
    value.trim_matches('"').to_owned()
}

#[test]
fn the_texture_shown_is_the_one_that_the_compiler_takes() {
    let shell = with_wads();
    let wall = |game: &str, map: &str| {
        shell.ok(&format!("export {map}.map --game {game} --game-dir data -o {game}{map}.obj"));
        let mut textures = std::fs::read_dir(shell.path(&format!("{game}{map}_textures"))).unwrap();
        let image = image::open(textures.next().unwrap().unwrap().path()).unwrap().into_luma8();
        image.pixels().map(|pixel| u32::from(pixel[0])).sum::<u32>()
    };
    shell.ok("edit order.map --game quake --game-dir data -e 'wad remove bright' -o dark.map");
    shell.ok("edit order.map --game quake --game-dir data -e 'wad remove dark' -o bright.map");
    let (dark, bright) = (wall("quake", "dark"), wall("quake", "bright"));
    assert_ne!(dark, bright);
    assert_eq!([wall("quake", "order"), wall("halflife", "order")], [bright, dark]);
}

#[test]
fn commands_edit_the_list_and_a_used_texture_lists_its_wad() {
    let shell = with_wads();
    shell.ok("edit --game quake -e 'wad add data/dark.wad' -e 'wad add data/bright' -e 'wad move 2 1' -o a.map");
    assert_eq!(wad_key(&shell, "a.map"), "data/bright.wad;data/dark.wad");
    shell.ok("edit --game quake --game-dir data -e 'box 0 0 0 8 8 8 wall' -o b.map");
    assert_eq!(wad_key(&shell, "b.map"), "data/bright.wad");
    shell.ok("edit b.map --game-dir data -e 'wad remove 1' -o b.map");
    assert!(shell.run("check b.map --game-dir data").out.contains("1 texture of bright.wad"));
    shell.ok("edit b.map --game-dir data -e 'fix missing-wad' -o b.map");
    assert_eq!(wad_key(&shell, "b.map"), "data/bright.wad");
}

#[test]
fn an_export_brings_the_textures_that_are_in_no_wad() {
    let shell = with_wads();
    let boxes =
        "-e 'box 0 0 0 8 8 8 wall' -e 'box 16 0 0 24 8 8 brick' -e 'box 32 0 0 40 8 8 CLIP'";
    shell.ok(&format!("edit --game halflife --game-dir data {boxes} -o a.map"));
    for _ in 0..2 {
        shell.ok("export a.map --game-dir data -o out.map");
    }
    let key = wad_key(&shell, "out.map");
    let paths = Vec::from_iter(key.split(';').map(std::path::Path::new));
    assert!(paths.iter().all(|path| path.is_absolute()), "{key}");
    assert!(paths[0].ends_with("data/bright.wad") && paths[1].ends_with("out_jamb.wad"), "{key}");
    let own = Archive::open(paths[1]).unwrap();
    assert_eq!(Vec::from_iter(own.entries().iter().map(|it| it.path.as_str())), ["brick", "CLIP"]);

    shell.write("out_jamb.wad", "mine");
    shell.refuses("export a.map --game-dir data -o out.map", "out_jamb.wad is in the way");
}

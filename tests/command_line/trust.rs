//! Programs and arguments that came with a map run only once the user has trusted them.

use crate::shell::Shell;

const BUILD: &str = "build got/a.map --program q3map2=./q3map2 --program ioquake3=./game";
const COPY: &str = "[[build.presets]]\nname = 'normal'\n\
    steps = [{ name = 'BSP', program = 'cp', arguments = ['{map}', '{bsp}'] }]";

/// A map whose side file names a profile that has `text` under its first line.
fn download(text: &str) -> Shell {
    let shell = Shell::new();
    shell.write_room("got/a.map");
    shell.write("got/a.jamb.toml", "game = 'mod.toml'");
    shell.write("got/quick.toml", crate::shell::QUICK_PROFILE);
    shell.write("got/mod.toml", format!("extends = 'quick.toml'\n{text}"));
    shell.write_program("q3map2", r#": > "$stem.bsp""#);
    shell.write_program("game", "");
    shell
}

#[test]
fn a_downloads_program_is_shown_then_trusted_and_a_change_asks_again() {
    let shell = download(COPY);
    for job in ["info got/a.map", "check got/a.map", "export got/a.map -o out.map"] {
        shell.ok(job);
    }
    let ran = shell.run(BUILD);
    assert!(ran.status == 2 && ran.errors.contains("--trust"), "{ran:?}");
    assert!(ran.errors.contains("/cp ") && ran.errors.contains("/maps/a.bsp"), "{ran:?}");
    assert!(!shell.path("got/a.bsp").exists());
    shell.ok(&format!("{BUILD} --trust"));
    shell.ok(BUILD);

    shell.write_room("other/a.map");
    shell.write("other/a.jamb.toml", "game = '../got/mod.toml'");
    shell.refuses("build other/a.map", "--trust");
    shell.write(
        "got/mod.toml",
        format!("extends = 'quick.toml'\n{}", COPY.replace("['", "['-v', '")),
    );
    shell.refuses(BUILD, " -v ");
}

#[test]
fn every_way_to_put_words_into_a_command_asks() {
    let cases = [
        "[build]\ncommon_arguments = ['-evil']",
        "[build]\ngame_dir_arguments = ['-evil']",
        // The user's own preset for that game then takes this profile's list.
        "name = 'quake3'\n[build]\ncommon_arguments = ['-evil']",
        "[[build.presets]]\nname = 'normal'\nsteps = [{ name = 'BSP', program = 'q3map2', \
         arguments = ['{common}', '-meta', '-leaktest', '{map}'], environment = { A = '-evil' } }]",
    ];
    let own = "[[games.quake3.build_presets]]\nname = 'normal'\n\
               steps = [{ name = 'Mine', program = 'q3map2', arguments = ['{common}', '{map}'] }]";
    for text in cases {
        let shell = download(text);
        shell.write("home/settings.toml", own);
        shell.write("data/scripts/shaderlist.txt", "");
        shell.refuses(&format!("{BUILD} --game-dir data"), "-evil");
    }
    let shell = download("");
    shell.write("got/mod.toml", "extends = 'deep/parent.toml'");
    shell.write("got/deep/parent.toml", format!("extends = 'quake3'\n{COPY}"));
    shell.refuses(BUILD, "--trust");
}

#[test]
fn built_in_steps_and_the_users_own_never_ask() {
    let shell = download("title = 'A mod'");
    shell.ok(&format!("{BUILD} --run"));
    shell.write("home/settings.toml", COPY.replace("build.presets", "games.mod.build_presets"));
    assert!(shell.run(BUILD).errors.contains("/cp "));
    shell.ok(BUILD);
}

#[test]
fn a_trusted_program_or_script_asks_again_when_its_file_changes() {
    for step in
        ["'got/tool', arguments = ['{map}']", "'sh', arguments = ['{map_dir}/tool', '{map}']"]
    {
        let shell = download(&format!(
            "[[build.presets]]\nname = 'x'\nsteps = [{{ name = 'x', program = {step} }}]"
        ));
        shell.write_program("got/tool", r#": > "$stem.bsp""#);
        shell.ok(&format!("{BUILD} --trust"));
        shell.ok(BUILD);
        shell.write_program("got/tool", "echo changed");
        shell.refuses(BUILD, "--trust");
    }
}

#[test]
fn starting_the_game_asks_too() {
    let shell = download("[build]\nlaunch.arguments = ['+exec', 'evil']");
    shell.ok(BUILD);
    shell.refuses(&format!("{BUILD} --run"), "+exec evil");
}

#[test]
fn the_game_loads_a_downloads_native_code_only_when_trusted() {
    let shell = download("[assets]\ninstall_folders = ['got']");
    shell.write("got/baseq3/qagamex86_64.so", "one");
    let run = format!("{BUILD} --run");
    shell.refuses(&run, "qagamex86_64.so");
    shell.ok(&format!("{run} --game-dir got/baseq3"));
    shell.ok(&format!("{run} --trust"));
    shell.ok(&run);
    shell.write("got/baseq3/qagamex86_64.so", "two");
    shell.refuses(&run, "--trust");
}

#[test]
fn a_files_name_never_becomes_an_option_or_a_console_command() {
    let shell = download("[assets]\nbase_folders = ['-threads']");
    shell.refuses(BUILD, "for an option");
    for name in ["a+quit", "a;quit", "-a"] {
        shell.write_room(&format!("./{name}.map"));
        shell.refuses(
            &format!(
                "{} --run --game got/quick.toml",
                BUILD.replace("got/a", &format!("./{name}"))
            ),
            "rename",
        );
    }
}

#[test]
fn the_question_hides_nothing() {
    let arguments = r#"["\u001B[2K\rharmless", "\u202Eab"]"#;
    let shell = download(&COPY.replace("['{map}', '{bsp}']", arguments));
    shell.refuses(BUILD, r"'\u{1b}[2K\rharmless' '\u{202e}ab'");
}

#[test]
fn the_current_folder_is_not_searched_for_a_compiler() {
    let shell = download("");
    let mut build = shell.command("build got/a.map");
    let ran = crate::shell::finish(build.env("PATH", ".:"));
    assert!(ran.errors.contains("cannot find q3map2"), "{ran:?}");
}

#[test]
fn a_maps_text_does_not_command_the_terminal() {
    let shell = Shell::new();
    let map =
        "{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" \"odd\x1B]0;title\x07one\"\n}\n";
    shell.write("a.map", map);
    let ran = shell.run("check a.map");
    assert!(ran.out.contains("oddone") && !ran.out.contains(['\x1B', '\x07']), "{ran:?}");
}

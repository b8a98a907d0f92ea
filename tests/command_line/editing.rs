//! `jamb edit`.

use serde_json::json;

use crate::shell::Shell;

#[test]
fn with_no_command_the_output_is_the_input() {
    let shell = Shell::new();
    shell.ok("edit manor.map -o copy.map");
    assert_eq!(shell.read("copy.map"), shell.read("manor.map"));
}

#[test]
fn a_commands_file_from_notepad_makes_a_door() {
    let shell = Shell::new();
    let lines = "\u{feff}# a door\r\nbox 0 0 0 64 8 112\r\nmake func_door_rotating\r\n\r\n\
        hinge 0 0 56\r\nset distance 90\r\nset speed 45\r\ntranslate -8 0 0";
    shell.write("door.txt", Vec::from_iter(lines.encode_utf16().flat_map(u16::to_le_bytes)));
    shell.ok("edit --commands door.txt -o door.map");
    let door = json!({"entity": 1, "class": "func_door_rotating", "hinge": [-8.0, 0.0, 56.0],
        "axis": [0.0, 0.0, 1.0], "degrees": 90.0, "duration_ms": 2000});
    assert_eq!(shell.json("info door.map")["doors"], json!([door]));
}

#[test]
fn a_refused_command_names_its_line_and_nothing_is_written() {
    let shell = Shell::new();
    shell.write("bad.txt", "select all\n\nrotate w 90\n");
    shell.refuses("edit manor.map --commands bad.txt -o out.map", "bad.txt:3: ");
    shell.refuses("edit manor.map -e explode -o out.map", "there is no command `explode`");
    shell.refuses("edit missing.map -o out.map", "missing.map");
    shell.refuses("edit --game chess -o out.map", "quake3");
    assert!(!shell.path("out.map").exists());
}

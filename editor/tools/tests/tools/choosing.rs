use jamb_tools::action::Placing;
use jamb_tools::input::{Modifiers, MouseBindings, PointerEvent, Preset};

use crate::mapper::*;

const ROW: &str = "box 0 0 0 32 32 32 a; box 32 0 0 64 32 32 b; box 96 0 0 128 32 32 a";

fn selected(mapper: &Mapper) -> Vec<usize> {
    let document = mapper.workbench.editor.document();
    mapper
        .workbench
        .editor
        .selection()
        .primitives()
        .filter_map(|id| document.primitive_number(id))
        .collect()
}

#[test]
fn a_marquee_takes_what_is_inside_or_touched_and_ctrl_adds() {
    for view in [0, 2] {
        let mut mapper = Mapper::new(&format!("{ROW}; camera 64 -512 16 90 0; tool marquee"));
        mapper.view = view;
        mapper.drag([-10, 0, 50], [50, 0, -10]);
        assert_eq!(selected(&mapper), [0]);
        mapper.holding(Modifiers::CTRL, |mapper| mapper.drag([80, 0, 50], [150, 0, -10]));
        assert_eq!(selected(&mapper), [0, 2]);
        mapper.holding(Modifiers::SHIFT, |mapper| mapper.drag([40, 0, 10], [50, 0, 20]));
        assert_eq!(selected(&mapper), [1]);
    }
}

#[test]
fn a_selecting_brush_is_used_up() {
    let cases = [
        ("box -8 -8 -8 40 40 40; select inside", vec![0]),
        ("box 64 0 0 96 8 8; select touching", vec![1, 2]),
        ("box 100 8 8 108 16 16; select touching", vec![2]),
        ("box 16 0 200 128 32 208; select tall", vec![1, 2]),
        ("select brush 0 1; hide; box 64 0 0 96 8 8; select touching", vec![2]),
    ];
    for (lines, expected) in cases {
        let mapper = Mapper::new(&format!("{ROW}; {lines}"));
        assert_eq!((selected(&mapper), mapper.boxes().len()), (expected, 3), "{lines}");
    }
}

#[test]
fn likeness_selects_by_material_class_plane_and_the_rest() {
    let mut mapper = Mapper::new(&format!("{ROW}; select material"));
    assert_eq!(selected(&mapper), [0, 2]);
    mapper.press_key("Ctrl+Alt+A");
    assert_eq!(selected(&mapper), [1]);
    mapper.run("select material faces A");
    assert_eq!(mapper.workbench.editor.selection().faces().len(), 12);
    mapper.run("select face 0 0 5; select coplanar");
    assert_eq!(mapper.workbench.editor.selection_bounds(), Some(bounds([0, 0, 32], [64, 32, 32])));
    mapper.run("place light 0 0 0; place info_null 0 0 0; place light 8 8 8; select class");
    assert_eq!(mapper.workbench.editor.selection().entities().count(), 2);
}

#[test]
fn ctrl_paints_a_selection_and_its_wheel_reaches_behind() {
    let mut mapper = Mapper::new(&format!("{ROW}; select none"));
    mapper.modifiers = Modifiers::CTRL;
    mapper.drag([16, 0, 16], [110, 0, 16]);
    assert_eq!(selected(&mapper), [0, 1, 2]);
    mapper.run("select brush 0 0; camera -200 16 16 0 0");
    mapper.point_at([0, 16, 16]);
    for (notches, expected) in [(1.0, 1), (1.0, 2), (-1.0, 1)] {
        mapper.send(PointerEvent::Wheel(notches));
        assert_eq!(selected(&mapper), [expected]);
    }
}

#[test]
fn a_paste_rests_under_the_pointer_and_renames_only_on_a_clash() {
    let mut mapper = Mapper::new("box 0 0 64 32 32 96; make func_door; set targetname gate");
    let text = mapper.workbench.editor.copy().unwrap();
    mapper.point_at([112, 48, 0]);
    mapper.paste(&text, Placing::AtPointer).unwrap();
    assert_eq!(mapper.boxes()[1], bounds([96, 32, 0], [128, 64, 32]));
    assert_eq!(mapper.entity(2).get("targetname"), Some("gate_1"));
    mapper.run("select all; delete");
    mapper.paste(&text, Placing::InPlace).unwrap();
    assert_eq!(mapper.boxes(), [bounds([0, 0, 64], [32, 32, 96])]);
    assert_eq!(mapper.entity(1).get("targetname"), Some("gate"));
}

#[test]
fn a_paste_takes_the_dialect_of_the_map_and_bare_brushes_too() {
    let games = ["quake", "halflife", "quake2", "quake3", "doom3"];
    for (from, to) in games.iter().flat_map(|from| games.map(|to| (from, to))) {
        let source = Mapper::in_game(from, "box 0 0 0 64 32 16 wall; rotate z 30");
        let mut mapper = Mapper::in_game(to, "box -8 -8 -8 0 0 0");
        mapper.paste(&source.workbench.editor.copy().unwrap(), Placing::InPlace).unwrap();
        let reopened = jamb_document::Document::from_bytes(mapper.text()).unwrap();
        let brush = reopened.primitives().nth(1).unwrap().1.brush().unwrap();
        assert!(brush.bounds().max.abs_diff_eq(source.boxes()[0].max, 1e-5), "{from} to {to}");
        assert_eq!(
            brush.faces()[0].surface.projection.kind(),
            mapper.workbench.editor.document().projection_kind()
        );
    }

    let mut mapper = Mapper::new("box 0 0 0 64 32 16");
    let text = mapper.workbench.editor.copy().unwrap();
    let bare = &text[text.find("// brush").unwrap()..text.rfind('}').unwrap()];
    mapper.paste(&bare.repeat(2), Placing::InPlace).unwrap();
    assert_eq!(mapper.boxes(), [bounds([0; 3], [64, 32, 16]); 3]);
    for junk in ["", "a shopping list", "{ ( 1 2 3 ) }", "{}"] {
        assert!(mapper.paste(junk, Placing::InPlace).is_err(), "{junk}");
    }
    assert_eq!(mapper.steps(), 2);
}

#[test]
fn radiants_mouse_selects_with_shift_and_resizes_from_beside() {
    let mut mapper = Mapper::new(&format!("{ROW}; select none"));
    mapper
        .workbench
        .editor
        .preferences
        .update(|it| it.mouse = MouseBindings::new(Preset::Radiant, &Default::default()).0);
    mapper.holding(Modifiers::SHIFT, |mapper| {
        [16, 110].into_iter().for_each(|x| mapper.click([x, 0, 16]))
    });
    assert_eq!(selected(&mapper), [0, 2]);
    mapper.holding(Modifiers::CTRL, |mapper| mapper.click([16, 0, 16]));
    assert_eq!(mapper.workbench.editor.selection().faces().len(), 1);
    mapper.click([110, 0, 16]);
    mapper.view = 1;
    mapper.drag([200, 16, 0], [232, 16, 0]);
    assert_eq!(mapper.boxes()[2], bounds([96, 0, 0], [160, 32, 32]));
}

#[test]
fn escape_takes_back_what_was_painted() {
    let mut mapper = Mapper::new(ROW);
    mapper.modifiers = Modifiers::CTRL;
    mapper.press_at([16, 0, 16]);
    mapper.point_at([48, 0, 16]);
    assert_eq!(selected(&mapper), [0, 1, 2]);
    mapper.press_key("Escape");
    assert_eq!(selected(&mapper), [2]);
}

#[test]
fn a_paste_says_when_it_leaves_out_damaged_text() {
    let mut mapper = Mapper::new("box 0 0 0 64 32 16");
    let text = mapper.workbench.editor.copy().unwrap() + "stray words\n";
    mapper.paste(&text, Placing::InPlace).unwrap();
    assert!(
        format!("{:?}", mapper.workbench.editor.take_notices())
            .contains("damaged text is left out")
    );
    assert_eq!(mapper.boxes().len(), 2);
}

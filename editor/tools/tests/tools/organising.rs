//! Hiding, locking, filters, layers and groups.

use std::sync::Arc;

use jamb_assets::Game;
use jamb_document::{Document, ObjectId, hierarchy, search};
use jamb_tools::features::organise::outline::{Node, Outline};
use jamb_tools::input::Modifiers;

use crate::mapper::*;

const TWO_BOXES: &str = "box 0 0 0 64 64 64; box 128 0 0 192 64 64; select none";

fn open(text: &str) -> Mapper {
    let mut mapper = Mapper::new("");
    let game = Arc::new(Game::built_in("quake3").unwrap());
    mapper.workbench =
        jamb_tools::Workbench::new(Document::from_bytes(text).unwrap(), game, Default::default());
    mapper.workbench.editor.now = Some(0.0);
    mapper
}

fn selected(mapper: &Mapper) -> usize {
    mapper.workbench.editor.selection().objects().len()
}

fn double_click(mapper: &mut Mapper, at: [i32; 3]) {
    mapper.click(at);
    mapper.press_at(at);
    mapper.release();
}

/// For each selected object, the names of the containers around it, from the inside out.
fn places(mapper: &Mapper) -> Vec<String> {
    let document = mapper.workbench.editor.document();
    let place = |&id: &ObjectId| {
        let around = hierarchy::ancestors(document, id);
        let containers = around.filter(|&id| hierarchy::is_container(document, id));
        Vec::from_iter(containers.map(|id| hierarchy::name(document, id))).join("<")
    };
    mapper.workbench.editor.selection().objects().iter().map(place).collect()
}

#[test]
fn hidden_and_locked_things_are_not_picked_carved_or_selected() {
    for (away, back) in [
        ("hide", "show all"),
        ("lock", "unlock all"),
        ("select brush 0 1; isolate", "show all"),
        ("layer new L; layer move; layer hide; layer current 'default layer'", "layer hide L"),
        ("layer new L; layer move; layer lock; layer current 'default layer'", "layer lock L"),
    ] {
        let mut mapper = Mapper::new(&format!("{TWO_BOXES}; select brush 0 0; {away}"));
        mapper.click([32, 32, 64]);
        assert_eq!(selected(&mapper), 0, "{away}");
        mapper.run("select all");
        assert_eq!(selected(&mapper), 1, "{away}");
        mapper.run("box -8 -8 32 256 72 72; subtract");
        assert!(mapper.boxes().contains(&bounds([0, 0, 0], [64, 64, 64])), "{away}");
        assert!(mapper.boxes().contains(&bounds([128, 0, 0], [192, 64, 32])), "{away}");
        mapper.run(&format!("select none; {back}"));
        mapper.click([32, 32, 64]);
        assert_eq!(selected(&mapper), 1, "{away}");
    }
}

#[test]
fn a_new_brush_does_not_inherit_the_hiding_of_an_undone_one() {
    let mapper = Mapper::new("box 0 0 0 8 8 8; hide; undo; box 0 0 0 9 9 9; select all");
    assert_eq!(selected(&mapper), 1);
}

#[test]
fn each_filter_leaves_out_its_own_kinds() {
    let tools =
        "caulk clip weapclip botclip donotenter trigger hint areaportal clusterportal lightgrid";
    let mut things =
        Vec::from_iter(tools.split(' ').map(|it| (it, format!("box 0 0 0 8 8 8 common/{it}"))));
    things.extend(
        [
            ("wall", "box 0 0 0 8 8 8"),
            ("water", "box 0 0 0 8 8 8 jamb/water"),
            ("sky", "box 0 0 0 8 8 8 jamb/sky"),
            ("decal", "box 0 0 0 8 8 8 decals/crack"),
            ("detail", "box 0 0 0 8 8 8; make func_detail"),
            ("door", "box 0 0 0 8 8 8; make func_door"),
            ("patch", "box 0 0 0 8 8 8; patch cone"),
            ("light", "place light 0 0 0"),
            ("model", "place misc_model 0 0 0"),
            ("corner", "place path_corner 0 0 0"),
        ]
        .map(|(name, lines)| (name, lines.to_owned())),
    );
    let mut mapper = Mapper::new("");
    let mut made = Vec::new();
    for (name, lines) in things {
        mapper.run(&lines);
        made.push((name, mapper.workbench.editor.selection().first().unwrap()));
    }
    let see_through = tools.replace("caulk ", "") + " water";
    for (filter, wanted) in [
        ("world", &*format!("{tools} wall water sky decal detail patch")),
        ("entities", "door light model corner"),
        ("areaportal", "areaportal"),
        ("translucent", &see_through),
        ("liquid", "water"),
        ("caulk", "caulk"),
        ("clip", "clip weapclip botclip"),
        ("paths", "corner"),
        ("clusterportal", "clusterportal"),
        ("lights", "light"),
        (
            "structural",
            "caulk clip weapclip botclip donotenter trigger hint areaportal wall water sky decal door",
        ),
        ("detail", "clusterportal lightgrid detail"),
        ("patches", "patch"),
        ("hint", "hint"),
        ("models", "model"),
        ("trigger", "trigger"),
        ("botclip", "botclip donotenter"),
        ("sky", "sky"),
        ("decals", "decal"),
        ("lightgrid", "lightgrid"),
    ] {
        mapper.run(&format!("filter none; filter {filter}"));
        let left_out = made.iter().filter(|(_, id)| !mapper.workbench.editor.can_pick(*id));
        assert_eq!(Vec::from_iter(left_out.map(|it| it.0)).join(" "), wanted, "{filter}");
    }
    assert!(mapper.refusal_of("filter fog").contains("caulk, clip"));
}

#[test]
fn new_things_go_to_the_current_layer_and_copies_stay_in_theirs() {
    let mut mapper = Mapper::new("place light 0 0 0; layer new Props; duplicate");
    assert_eq!(places(&mapper), ["Default layer"]);
    for line in ["place light 8 8 8", "box 0 0 0 8 8 8", "layer new Other; make func_door"] {
        mapper.run(line);
        assert_eq!(places(&mapper), ["Props"], "{line}");
    }
    mapper.run("make worldspawn; layer omit props");
    assert_eq!(places(&mapper), ["Props"]);
    let brush = mapper.workbench.editor.selection().first().unwrap();
    assert!(hierarchy::is_omitted(mapper.workbench.editor.document(), brush));
    assert!(mapper.text().contains(
        "\"classname\" \"func_group\"\n\"_tb_type\" \"_tb_layer\"\n\"_tb_name\" \"Props\"\n\
         \"_tb_id\" \"1\"\n\"_tb_layer_sort_index\" \"0\"\n\"_tb_layer_omit_from_export\" \"1\"\n"
    ));
    assert!(mapper.refusal_of("layer new PROPS").contains("already"));
    mapper.run("layer remove Props; layer remove Other; select all");
    assert_eq!(places(&mapper), ["Default layer"; 4]);
    assert!(!mapper.text().contains("_tb_"));
}

#[test]
fn a_click_takes_a_group_whole_and_a_double_click_opens_it() {
    let mut mapper = Mapper::new(&format!(
        "{TWO_BOXES}; select all; group Inner; place light 96 32 96; select all; group Outer"
    ));
    mapper.holding(Modifiers::CTRL, |mapper| mapper.click([32, 32, 64]));
    assert_eq!(selected(&mapper), 0);
    for count in [2, 1] {
        double_click(&mut mapper, [32, 32, 64]);
        assert_eq!(selected(&mapper), count);
    }
    mapper.run("place light 0 0 200");
    assert_eq!(places(&mapper), ["Inner<Outer<Default layer"]);
    double_click(&mut mapper, [96, 32, 96]);
    assert_eq!(selected(&mapper), 3);
    mapper.run("escape; escape");
    assert_eq!((selected(&mapper), mapper.workbench.editor.visibility().open_group), (4, None));
    mapper.run("duplicate; rename group Copy; ungroup");
    assert_eq!(places(&mapper)[..2], ["Default layer", "Inner<Default layer"]);
    mapper.run("select all; delete");
    assert_eq!(mapper.text(), Mapper::new("").text());
}

#[test]
fn groups_that_hold_each_other_do_not_hang() {
    let group = |own, parent| {
        format!(
            "{{\n\"classname\" \"func_group\"\n\"_tb_type\" \"_tb_group\"\n\"_tb_id\" \"{own}\"\n\
             \"_tb_group\" \"{parent}\"\n}}\n"
        )
    };
    let light = "{\n\"classname\" \"light\"\n\"_tb_group\" \"1\"\n}\n";
    let mut mapper = open(&format!("{}{}{light}", group(1, 2), group(2, 1)));
    mapper.run("select all; duplicate; group");
    assert_eq!(places(&mapper), ["Unnamed<Group 1<Default layer"]);
}

#[test]
fn an_edit_inside_a_linked_group_is_made_in_each_copy() {
    let mut mapper = Mapper::new(
        "box 0 0 0 64 16 8; place light 8 8 32; set targetname lamp; select all; group Bench; \
         duplicate linked; rotate z 90 about 0 0 0; translate 512 0 0",
    );
    assert_eq!(mapper.boxes(), [bounds([0, 0, 0], [64, 16, 8]), bounds([496, 0, 0], [512, 64, 8])]);
    assert!(
        mapper.text().contains("\"_tb_transformation\" \"0 -1 0 512 1 0 0 0 0 0 1 0 0 0 0 1\"")
    );
    mapper = open(&mapper.text());
    mapper.run("select entity 2; enter group; select all; translate 16 0 0; box 0 0 8 8 8 16");
    assert_eq!(mapper.boxes()[1], bounds([496, 16, 0], [512, 80, 8]));
    assert_eq!(mapper.boxes()[3], bounds([504, 0, 8], [512, 8, 16]));
    mapper.run("select entity 1; set light 50; set targetname other");
    let keys = ["origin", "light", "targetname"].map(|key| mapper.entity(3).get(key).unwrap());
    assert_eq!(keys, ["504 24 32", "50", "lamp_1"]);
    mapper.run("delete; leave group");
    assert_eq!(mapper.workbench.editor.document().entity_count(), 3);

    mapper.run("box -8 -8 4 600 20 6");
    assert!(mapper.refusal_of("subtract").contains("in different ways"));
    mapper.run("delete; select entity 1; separate; enter group; select brush 1 0; delete");
    assert_eq!(mapper.boxes().len(), 3);
}

/// Each brush's and light's least x, with the layer that NetRadiant-custom would read for it.
fn radiant_layers(text: &str) -> Vec<(i32, u32)> {
    let (mapper, mut layer, mut found) = (open(text), 0, Vec::new());
    let document = mapper.workbench.editor.document();
    let brushes = document.primitives().map(|(_, it)| (it.line(), it.bounds().unwrap().min.x));
    let lights = document.entities().filter(|(_, it)| it.class() == "light");
    let objects: Vec<_> = brushes.chain(lights.map(|(_, it)| (it.line(), it.origin().x))).collect();
    for (number, line) in (1..).zip(text.lines()) {
        layer = line.strip_prefix("//@$& layer ").map_or(layer, |it| it.parse().unwrap());
        found.extend(
            objects.iter().filter(|it| it.0 == Some(number)).map(|it| (it.1 as i32, layer)),
        );
    }
    found.sort_unstable();
    found
}

#[test]
fn netradiant_layers_survive_deleting_copying_and_reordering() {
    let plain =
        Mapper::new("box 0 0 0 8 8 8; box 1 0 0 8 8 8; box 2 0 0 8 8 8; place light 3 0 0").text();
    let text = format!(
        "//@$& layerdef \"0\" -1 0 0 0\n//@$& layerdef \"Roof\" -1 0 0 0\n{}",
        plain.replace("// brush 1\n", "// brush 1\n//@$& layer 1\n")
    );
    assert_eq!(open(&text).text(), text);
    for (lines, wanted) in [
        ("select brush 0 1; delete", &[(0, 0), (2, 1), (3, 1)][..]),
        ("select brush 0 0; make func_door", &[(0, 0), (1, 1), (2, 1), (3, 1)]),
        ("select brush 0 1; make func_door", &[(0, 0), (1, 1), (2, 1), (3, 1)]),
        ("box 4 0 0 8 8 8", &[(0, 0), (1, 1), (2, 1), (3, 1), (4, 0)]),
        ("select brush 0 2; duplicate", &[(0, 0), (1, 1), (2, 1), (2, 1), (3, 1)]),
        ("select brush 0 1; netradiant move 0", &[(0, 0), (1, 0), (2, 1), (3, 1)]),
        ("netradiant nest 0 Roof", &[(0, 1), (1, 0), (2, 0), (3, 0)]),
        ("netradiant remove 0", &[(0, 0), (1, 0), (2, 0), (3, 0)]),
        ("netradiant current Roof; box 4 0 0 8 8 8", &[(0, 0), (1, 1), (2, 1), (3, 1), (4, 1)]),
    ] {
        let mut mapper = open(&text);
        mapper.run(lines);
        assert_eq!(radiant_layers(&mapper.text()), wanted, "{lines}");
    }
}

const FURNISHED: &str = "box 0 0 0 8 8 8 wood/oak; make func_door; set targetname gate; \
    box 16 0 0 24 8 8 wood/pine; place light 0 0 0; set target gate; select add brush 0 0; \
    group Lamp; box 32 0 0 40 8 8 stone";

#[test]
fn search_goes_by_class_key_value_and_material() {
    let mut mapper = Mapper::new(FURNISHED);
    for (query, count) in [
        ("GATE", 2),
        ("class:door", 1),
        ("key:target", 2),
        ("targetname=ga", 1),
        ("value:light", 1),
        ("material:wood", 2),
        ("door oak", 1),
        ("door pine", 0),
        ("lamp", 1),
        ("material:gate", 0),
    ] {
        assert_eq!(search::find(mapper.workbench.editor.document(), query).len(), count, "{query}");
    }
    mapper.run("select matching class:light");
    assert_eq!(places(&mapper), ["Lamp<Default layer"]);
    mapper.run("leave group; duplicate; select matching class:light");
    assert_eq!(places(&mapper), ["Lamp<Default layer"; 2]);
}

#[test]
fn the_outline_unfolds_to_what_is_wanted_and_is_not_remade_by_a_move() {
    let (mut mapper, mut outline) = (Mapper::new(FURNISHED), Outline::default());
    let depths = |outline: &Outline| Vec::from_iter(outline.rows().iter().map(|row| row.depth));
    outline.follow(mapper.workbench.editor.document());
    assert_eq!(depths(&outline), [0, 1, 1, 1]);
    mapper.run("select all; translate 8 0 0");
    assert!(!outline.follow(mapper.workbench.editor.document()));
    let pine = search::find(mapper.workbench.editor.document(), "pine")[0];
    assert_eq!(outline.reveal(mapper.workbench.editor.document(), Node::Object(pine)), Some(4));
    assert_eq!(depths(&outline), [0, 1, 1, 2, 3, 2, 1]);
    outline.search("oak");
    outline.follow(mapper.workbench.editor.document());
    assert_eq!(depths(&outline), [0, 1, 2]);
    mapper.run("delete");
    outline.follow(mapper.workbench.editor.document());
    assert_eq!(outline.rows(), []);
}

#[test]
fn an_edit_inside_a_group_changes_only_its_own_lines() {
    let text =
        Mapper::new(&format!("layer new Props; {FURNISHED}").replace("brush 0 0", "brush 1 0"))
            .text()
            .replace(
                "\"_tb_name\" \"Lamp\"\n",
                "\"_tb_name\" \"Lamp\"\n\"_tb_linked_group_id\" \"{a}\"\n",
            );
    for (lines, changed) in [
        ("select matching pine; translate 8 8 8", 6),
        ("select matching class:light; set target other", 1),
        ("select matching lamp; translate 8 8 8", 7),
    ] {
        let mut mapper = open(&text);
        mapper.run(lines);
        let saved = mapper.text();
        let differing = saved.lines().zip(text.lines()).filter(|(new, old)| new != old).count();
        assert_eq!((differing, saved.lines().count()), (changed, text.lines().count()), "{lines}");
    }
}

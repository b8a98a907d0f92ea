//! Binding entities, and completing names in a script.

use jamb_tools::features::entity::script_names::complete;

use crate::mapper::*;

const LIFT: &str = "box 0 0 0 64 64 8; make func_mover; set name lift; \
                    place light 0 0 64; set name lamp; place light 0 64 64; set name other_lamp";

#[test]
fn entities_are_bound_to_the_first_selected_and_never_in_a_circle() {
    let mut mapper = Mapper::in_game("doom3", LIFT);
    mapper.run("select entity 1; select add entity 2; select add entity 3; bind");
    let masters =
        |mapper: &Mapper| [1, 2, 3].map(|it| mapper.entity(it).get("bind").map(String::from));
    assert_eq!(masters(&mapper), [None, Some("lift".into()), Some("lift".into())]);

    mapper.run("select entity 3; bind lamp; select entity 1");
    assert!(mapper.refusal_of("bind other_lamp").contains("to itself"));
    assert!(mapper.refusal_of("bind Lamp").contains("no entity is named"));
    assert!(mapper.refusal_of("bind").contains("then those that ride"));
    mapper.run("select entity 2; unbind");
    assert_eq!(masters(&mapper), [None, None, Some("lamp".into())]);
    assert!(Mapper::new("place light 0 0 0").refusal_of("bind").contains("cannot bind"));
}

/// What is offered where `|` stands.
fn offered(text: &str, on_request: bool) -> Vec<String> {
    let editor = Mapper::in_game("doom3", LIFT).workbench.editor;
    let (cursor, text) = (text.find('|').unwrap(), text.replace('|', ""));
    let found = complete(&text, cursor, on_request, editor.document(), editor.game(), None);
    found.into_iter().flat_map(|it| it.choices).map(|choice| choice.name).collect()
}

#[test]
fn a_dollar_offers_entities_and_a_dot_the_events_that_the_receiver_answers() {
    assert_eq!(offered("/* é */ $LAM|;", false), ["lamp", "other_lamp"]);
    assert_eq!(offered("$lift.rotateO|", false), ["rotateOnce"]);
    assert_eq!(offered("$lamp.rotateO|", false), [""; 0]);
    assert_eq!(offered("$lamp.fadei|", false), ["fadeInLight"]);
    assert_eq!(offered("sys.fadei|", false), ["fadeIn"]);
    assert_eq!(offered("thing.fadei|", false), ["fadeInLight"]);
    assert_eq!(offered("sys.wait|", false)[..2], ["wait", "waitFor"]);
    assert_eq!(offered("float height; he|", true), ["height"]);
    for quiet in ["// $|", "x = \"sys.|\";", "x = 1.|", "float height; he|", "$lift|"] {
        assert_eq!(offered(quiet, false), [""; 0], "{quiet}");
    }
}

//! The file that lists a map in the game's menus.

use jamb_assets::pack::PackSetup;

use super::entities::{Keys, value_of};

const MOST_BOTS: usize = 3;

/// `bots` is empty unless the map has an `.aas` file.
pub(super) fn arena(setup: &PackSetup, name: &str, entities: &[&Keys], bots: &[String]) -> String {
    let count = |class: &str| {
        let classes = entities.iter().filter_map(|keys| value_of(keys, "classname"));
        classes.filter(|own| own.eq_ignore_ascii_case(class)).count()
    };
    let message = entities.first().and_then(|world| value_of(world, "message"));
    let types = setup.game_types.iter().filter(|[class, _]| count(class) > 0);
    let opponents = count("info_player_deathmatch").saturating_sub(1).clamp(1, MOST_BOTS);
    let keys = [
        ("map", name.to_owned()),
        ("longname", message.filter(|it| !it.is_empty()).unwrap_or(name).to_owned()),
        ("type", Vec::from_iter(types.map(|[_, types]| types.as_str())).join(" ")),
        ("bots", bots[..opponents.min(bots.len())].join(" ")),
    ];
    let mut text = "{\n".to_owned();
    for (key, value) in keys.iter().filter(|(_, value)| !value.is_empty()) {
        // The game keeps these in an info string, which refuses a value with any of them.
        let value = value.replace("\\n", " ").replace(['\\', ';', '"', '\n', '\r'], " ");
        text += &format!("\t{key} \"{value}\"\n");
    }
    text + "}\n"
}

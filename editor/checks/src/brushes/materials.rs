//! Materials that the game lacks, or that its compiler will not read.

use std::collections::{BTreeMap, BTreeSet};

use jamb_document::PrimitiveId;

use crate::limits::severity;
use crate::wording::{count, folded};
use crate::{Context, Problem};

/// What editors write on a face that has no material yet.
const BLANK_NAMES: [&str; 4] = ["null", "__tb_empty", "_emptyname", "_default"];

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let game = context.game;
    let mut missing = BTreeMap::<_, (&str, BTreeSet<PrimitiveId>)>::new();
    let mut unlisted = BTreeMap::<String, Vec<&str>>::new();
    for (name, users) in &context.brush_index.users_of_material {
        let material = game.materials.get(name);
        if material.is_missing() {
            let entry = missing.entry(name.to_lowercase()).or_insert((name, BTreeSet::new()));
            entry.1.extend(users);
        }
        if let Some(place) = material.declared_at.as_ref().filter(|_| material.is_unlisted) {
            let script = place.rsplit(['/', '\\']).next().and_then(|it| it.split('.').next());
            unlisted.entry(script.unwrap_or(place).to_owned()).or_default().push(name);
        }
        let length = game.profile.assets.texture_prefix.len() + name.len();
        if let Some(most) =
            game.profile.compiler.limits.material_name_bytes.filter(|&it| length > it)
        {
            let message =
                format!("The name {name} takes {length} bytes, and the compiler allows {most}.");
            let problem = Problem::new("limit", severity(context), message).about(name.as_str());
            problems.push(problem.on_all(users.iter().copied()));
        }
    }

    let missing = missing.into_iter().map(|(key, (name, users))| {
        let uses = count(users.len(), ["brush or patch", "brushes or patches"]);
        let message = if BLANK_NAMES.contains(&key.as_str()) {
            format!("Some faces of {uses} have no material: they say {name}.")
        } else {
            format!("The material {name} is missing. It is on {uses}.")
        };
        Problem::warning("missing-material", message).about(name).on_all(users)
    });
    if game.files.game_dirs().is_empty() {
        problems.extend(folded(missing.collect(), |number| {
            format!("{number} materials are missing, because no folder of game data is set.")
        }));
    } else {
        problems.extend(missing);
    }

    if !unlisted.is_empty() {
        let message = format!(
            "The compiler ignores {} that the map uses, because scripts/shaderlist.txt lacks {}.",
            count(unlisted.values().map(Vec::len).sum(), ["shader", "shaders"]),
            Vec::from_iter(unlisted.keys().map(String::as_str)).join(", ")
        );
        let names = Vec::from_iter(unlisted.into_values().flatten()).join(", ");
        let detail = format!("Their sky, light, liquid and clip will not work: {names}");
        problems.push(Problem::warning("unlisted-shader", message).with_detail(detail));
    }
}

//! Numbers that the game cannot read. It takes such junk for 0, and says nothing.

use jamb_assets::definitions::KeyType::*;
use jamb_document::values;

use crate::wording::describe;
use crate::{Context, Problem};

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, game) = (context.document, context.game);
    for (id, entity) in document.entities() {
        for (index, property) in entity.properties().iter().enumerate() {
            let (key, value) = (property.key(), property.value().trim());
            let key_type = values::key_type(game, entity, key);
            let is_single = matches!(key_type, Integer | Number | Boolean | Angle | Direction);
            if !(is_single || matches!(key_type, Vector | Angles | Color | Color255))
                || entity.position(key) != Some(index)
            {
                continue;
            }
            let read = |text: &str| values::check(document, game, id, key, text).map(|it| it.value);
            // A game reads the first of several numbers, and compilers often read them all.
            let is_list =
                is_single && value.split_whitespace().all(|it| read(it).as_deref() == Ok(it));
            let fault = match read(value) {
                Ok(written) if written == value => continue,
                _ if is_list => continue,
                Ok(_) => "the game stops reading at the comma".to_owned(),
                Err(refusal) => refusal.0,
            };
            let message =
                format!("The {key} of {} is \"{value}\": {fault}.", describe(context, id));
            let problem = Problem::warning("bad-value", message).on(id);
            // Commas stand for decimal points, or between the numbers.
            let readings = [".", " "].map(|comma| value.replace(", ", " ").replace(',', comma));
            let key = key.to_owned();
            problems.push(match readings.iter().find_map(|reading| read(reading).ok()) {
                None => problem,
                Some(mended) => problem.with_fix(format!("Write \"{mended}\""), move |edit| {
                    Ok(edit.document.update_entity(id, |entity| entity.set(&key, &mended))?)
                }),
            });
        }
    }
}

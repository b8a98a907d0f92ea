//! Text that Jamb reads whole and saves as it is, but that a compiler would cut short or refuse.

use jamb_formats::map::Dialect;

use crate::{Context, Problem};

const CODE: &str = "misread-text";

pub fn check(context: &Context<'_>, problems: &mut Vec<Problem>) {
    let (document, dialect) = (context.document, context.document.dialect());
    if !context.game.profile.has_compiler {
        if !document.encoding().byte_order_mark().is_empty() {
            let message = "The file starts with a byte order mark, behind which TrenchBroom finds \
                           no header and importers may stop. Export writes it without one.";
            problems.push(Problem::warning(CODE, message).about("byte order mark"));
        }
        return;
    }
    if document.encoding().is_utf16() {
        let message =
            "The file is UTF-16, which compilers cannot read. Export and Build convert it.";
        problems.push(Problem::warning(CODE, message).about("UTF-16"));
    }
    for (id, entity) in document.entities() {
        for property in entity.properties() {
            let Some(fault) = fault_of_value(property.value(), dialect) else { continue };
            let message = format!("The value of {} {fault}.", property.key());
            problems.push(Problem::warning(CODE, message).about(property.key()).on(id));
        }
    }
    if dialect.is_idtech3() || dialect.is_idtech4() {
        return;
    }
    for (name, users) in
        context.brush_index.users_of_material.iter().filter(|(it, _)| it.contains(' '))
    {
        let message = format!(
            "The name \"{name}\" has a space, where this game's original compiler ends it."
        );
        problems.push(
            Problem::warning(CODE, message).about(name.as_str()).on_all(users.iter().copied()),
        );
    }
}

fn fault_of_value(value: &str, dialect: Dialect) -> Option<&'static str> {
    let is_for_q3map2 = dialect.is_idtech3();
    if value.contains('"') && (is_for_q3map2 || dialect.is_idtech4()) {
        Some("holds a quote, where the compiler ends it in spite of the backslash")
    } else if value.contains(['\n', '\r']) && dialect.is_idtech4() {
        Some("holds a line break, which the game refuses")
    } else if value.contains(['\n', '\r']) {
        Some("holds a line break, which Radiant and some compilers refuse")
    } else if is_for_q3map2 && value.ends_with(|last: char| !last.is_ascii()) {
        Some("ends in a letter outside ASCII, which q3map2 drops")
    } else {
        None
    }
}

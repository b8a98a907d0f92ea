//! Telling the mapper at once that part of a map's text could not be read.

use super::Feature;
use crate::App;
use crate::shell::dialog;

const MOST_LISTED: usize = 5;

pub(super) const FEATURE: Feature = Feature { map_opened, ..Feature::NONE };

/// Brushes without a shape are common in sound files, so only Problems lists those.
fn map_opened(app: &mut App) {
    let document = app.editor.document();
    let broken = document.primitives().filter_map(|(_, primitive)| primitive.broken());
    let unread = broken.filter(|broken| broken.is_syntax_error).map(|broken| &broken.diagnostic);
    let mut damage: Vec<_> = document.damage().iter().chain(unread).collect();
    if damage.is_empty() {
        return;
    }
    damage.sort_by_key(|place| place.line);
    let mut text =
        "The rest is open. What could not be read is not shown, and is saved as it is.\n"
            .to_owned();
    for place in damage.iter().take(MOST_LISTED) {
        text += &format!("\nLine {}, column {}: {}", place.line, place.column, place.message);
    }
    if damage.len() > MOST_LISTED {
        text += &format!("\nProblems lists {} more.", damage.len() - MOST_LISTED);
    }
    app.dialogs
        .push(dialog::message(format!("Part of {} could not be read", app.map.name()), text));
}

//! Describing a game of the user's own.

use super::command::{Command, WindowState, command, optional_word};
use crate::action::GameAction;

pub(super) const PROJECT: &[Command] = &[
    Command::new("door class", "This class is a door…", |words| {
        Ok(GameAction::DeclareDoor(optional_word(words)?).into())
    })
    .help("Says which keys of a class in your own game give its swing or slide, speed and wait.")
    .usage("[CLASS]")
    .menu("Door")
    .enabled_when(is_own_game),
    command!("body", "Body and scale…", GameAction::SizeBody)
        .help("Sets how many units make a metre in your own game, and the size of who walks in it.")
        .menu("Play")
        .enabled_when(is_own_game),
];

fn is_own_game(window: &WindowState<'_>) -> bool {
    window.map.game().profile.body.is_some()
}

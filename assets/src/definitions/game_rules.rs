//! Makes a mover's definition agree with the game's code, which never reads definition files.

use super::{EntityClass, Flag, Key, KeyType, Warning};
use crate::profile::MoverClass;

/// Gives `class` the game's flag bits and defaults. Warns if a check box had the wrong bit.
pub(super) fn apply(class: &mut EntityClass, mover: &MoverClass, game: &str) -> Option<Warning> {
    apply_defaults(class, mover);
    let corrections = apply_flags(class, mover, game);
    (!corrections.is_empty()).then(|| Warning {
        place: class.declared_at.clone(),
        message: format!(
            "{}: the flags are not on the bits that {game} tests, so the game's are used: {}",
            class.name,
            corrections.join(", ")
        ),
    })
}

fn apply_flags(class: &mut EntityClass, mover: &MoverClass, game: &str) -> Vec<String> {
    let mut corrections = Vec::new();
    let (mut flags, mut others) = (Vec::new(), Vec::new());
    for flag in class.flags.drain(..) {
        match mover.flags.iter().find(|tested| same_name(&tested.name, &flag.name)) {
            Some(tested) => {
                if tested.mask != flag.mask {
                    corrections
                        .push(format!("{} is {}, not {}", flag.name, tested.mask, flag.mask));
                }
                flags.push(Flag { mask: tested.mask, ..flag });
            }
            None => others.push(flag),
        }
    }
    // An unknown name on a tested bit is taken for another label, unless the list has proved wrong.
    let is_trusted = corrections.is_empty();
    for flag in others {
        let tested = mover.flags.iter().find(|tested| tested.mask == flag.mask);
        match tested.filter(|_| !is_trusted) {
            Some(tested) => {
                corrections.push(format!("{} is {}, not {}", flag.mask, tested.name, flag.name))
            }
            None => flags.push(flag),
        }
    }
    for tested in &mover.flags {
        match (flags.iter_mut().find(|flag| flag.mask == tested.mask), tested.does.is_empty()) {
            (Some(flag), true) => flag.help = format!("Does nothing in {game}."),
            (None, false) => {
                flags.push(Flag { name: tested.name.clone(), mask: tested.mask, ..Flag::default() })
            }
            _ => {}
        }
    }
    flags.sort_by_key(|flag| flag.mask);
    flags.dedup_by_key(|flag| flag.mask);
    class.flags = flags;
    corrections
}

/// `X_AXIS` in one format is `X Axis` in another.
fn same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase())
    }
    letters(one).eq(letters(other))
}

fn apply_defaults(class: &mut EntityClass, mover: &MoverClass) {
    let numbers = [&mover.swing, &mover.speed, &mover.wait, &mover.lip, &mover.damage];
    for number in numbers.into_iter().flatten() {
        let documented =
            class.keys.iter().position(|key| key.name.eq_ignore_ascii_case(&number.key));
        let index = documented.unwrap_or_else(|| {
            class.keys.push(Key {
                name: number.key.clone(),
                label: number.key.clone(),
                ..Key::default()
            });
            class.keys.len() - 1
        });
        let key = &mut class.keys[index];
        key.default = Some(number.default.to_string());
        if key.key_type == KeyType::Text {
            key.key_type = KeyType::Number;
        }
    }
}

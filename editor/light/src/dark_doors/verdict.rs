//! What the light on a door's sides means, and its cures.

use glam::DVec3;
use jamb_checks::{Mark, Problem};
use jamb_document::{EntityId, format_number};

use super::side::Side;
use crate::Compiler;

/// In q3map2's bytes. Below the first, a texture cannot be made out; from the second, it is lit.
const BLACK: f32 = 4.0;
const LIT: f32 = 16.0;
/// A rim with less than this share of its neighbour's light shows as a stripe.
const STRIPE_SHARE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Door {
    pub entity: EntityId,
    /// The way that it opens, unless it is hinged.
    pub slide: Option<DVec3>,
}

/// `has_bounce` is whether a side that sees no light gets some all the same.
pub(super) fn judge(
    door: Door,
    mut sides: Vec<Side>,
    compiler: Compiler,
    has_bounce: bool,
) -> Vec<Problem> {
    let largest = sides.iter().map(|side| side.area).fold(0.0, f64::max);
    let longest = sides.iter().map(Side::length).fold(0.0, f64::max);
    let is_broad = |side: &Side| side.area >= largest / 2.0;
    // Nobody minds the side of a handle.
    sides.retain(|side| is_broad(side) || side.length() >= longest / 3.0);
    let brightest = sides.iter().map(Side::mean).fold(0.0, f32::max);
    // The older games show a byte half as bright.
    let unit = if compiler.is_classic() { 2.0 } else { 1.0 };
    if brightest < LIT * unit {
        return Vec::new();
    }
    // A sliding door's broad sides stay in their rooms, and only its trailing edge comes out.
    let comes_out = |side: &Side| match door.slide {
        Some(way) => side.normal.dot(way) < -0.7,
        None => is_broad(side) || side.normal.z.abs() < 0.9,
    };
    let is_black = |side: &Side| side.mean() < BLACK * unit && (side.is_buried || !has_bounce);

    let mut problems = Vec::new();
    let black = Vec::from_iter(sides.iter().filter(|side| comes_out(side) && is_black(side)));
    if !black.is_empty() {
        let level = (brightest / 3.0).clamp(2.0 * BLACK * unit, 2.0 * LIT * unit).round();
        let (key, value) = least_light(compiler, level);
        let (what, cure) = if black.iter().any(|side| is_broad(side)) {
            ("One side", "So does a light on that side of the shut door.")
        } else if compiler.is_classic() {
            ("An edge", "Or leave a gap of 2 units to the frame, with a light that shines into it.")
        } else {
            ("An edge", "So does a gap of 2 units to the frame, together with `_receiveShadows` 0.")
        };
        let message =
            format!("{what} of this door will be black when it opens: it is lit once, shut.");
        let problem = Problem::warning("door-dark", message)
            .with_detail(format!("`{key}` on the door cures it. {cure}"));
        problems.push(with_cure(problem, door, &black, key, format_number(value)));
    }
    let striped = Vec::from_iter(sides.iter().filter(|side| is_broad(side) && has_stripe(side)));
    if !striped.is_empty() && !compiler.is_classic() {
        let message = "This door will have a dark stripe down one side, where its frame shades it.";
        let problem = Problem::warning("door-stripe", message).with_detail(
            "`_receiveShadows` 0 removes it, but then the door gets no sun, and light reaches it \
             through walls. `-super 2` in the build fades it.",
        );
        problems.push(with_cure(problem, door, &striped, "_receiveShadows", "0".into()));
    }
    problems
}

/// The key and value that give a door's darkest luxel about this many bytes.
fn least_light(compiler: Compiler, bytes: f32) -> (&'static str, f64) {
    let bytes = f64::from(bytes);
    let hundredths = |value: f64| (value * 100.0).ceil() / 100.0;
    match compiler {
        Compiler::Q3map2 => ("_ambient", bytes),
        Compiler::Ericw => ("_minlight", 2.0 * bytes),
        Compiler::EricwQuake2 => ("_minlight", hundredths(bytes / 128.0)),
        Compiler::Hlrad => ("_minlight", hundredths((bytes / 256.0).powf(1.0 / 0.55))),
    }
}

fn has_stripe(side: &Side) -> bool {
    let is_stripe = |rim: f32, next: f32| next >= LIT && rim < next * STRIPE_SHARE;
    match side.columns[..] {
        [first, second, .., last_but_one, last] => {
            is_stripe(first, second) || is_stripe(last, last_but_one)
        }
        _ => false,
    }
}

fn with_cure(
    problem: Problem,
    door: Door,
    sides: &[&Side],
    key: &'static str,
    value: String,
) -> Problem {
    let mut problem = problem.on(door.entity);
    problem.marks.extend(sides.iter().map(|side| Mark::Box(side.bounds)));
    problem.with_fix(format!("Set {key} to {value}"), move |edit| {
        Ok(edit.document.update_entity(door.entity, |entity| entity.set(key, &value))?)
    })
}

//! The readers of game data: archives, images, shaders, materials and models.

mod archives;
mod compiled;
mod game_configs;
mod images;
mod models;
mod scripts;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// Hands `read` several hundred damaged copies of `sound`, the same ones on every run.
fn for_mutations_of(sound: &[u8], read: impl Fn(Vec<u8>)) {
    let config = Config {
        cases: 400,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..Config::default()
    };
    let byte = prop_oneof![any::<u8>(), prop::sample::select(&b"\0\xFF\x7F{}\"/*-9\n"[..])];
    let edits = prop::collection::vec((0..8, any::<Index>(), byte), 1..5);
    let outcome = TestRunner::new(config).run(&edits, |edits| {
        let mut bytes = sound.to_vec();
        for (kind, place, byte) in edits {
            let at = place.index(bytes.len() + 1);
            match kind {
                0 => bytes.truncate(at),
                1 => bytes.insert(at, byte),
                2 => drop(bytes.drain(at..bytes.len().min(at + 3))),
                3 => bytes.iter_mut().skip(at).take(4).for_each(|old| *old = byte),
                _ => bytes.iter_mut().skip(at).take(1).for_each(|old| *old = byte),
            }
        }
        read(bytes);
        Ok(())
    });
    outcome.unwrap();
}

fn padded(name: &str, width: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(width).collect()
}

fn numbers(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

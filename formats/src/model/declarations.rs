//! Doom 3's `model` and `skin` declarations.

use super::words::numbers;
use crate::material::blocks::{self, Block, Kind};

/// A `model` block of a `.def` file. What it leaves out comes from its parent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelDeclaration {
    pub parent: Option<String>,
    pub mesh: Option<String>,
    pub skin: Option<String>,
    /// Moves the mesh.
    pub offset: Option<[f32; 3]>,
}

/// Pairs of a material, or `*` for any, and what replaces it. The first that matches counts.
pub type SkinDeclaration = Vec<(String, String)>;

/// The `model` blocks of a `.def` file, with their names.
pub fn models(text: &str) -> Vec<(String, ModelDeclaration)> {
    let mut declarations = Vec::new();
    blocks::for_each(text, |block| {
        if block.keyword.is_some_and(|keyword| keyword.text.eq_ignore_ascii_case("model")) {
            declarations.push((block.name.text.to_owned(), read_model(&block)));
        }
    });
    declarations
}

fn read_model(block: &Block<'_>) -> ModelDeclaration {
    let mut model = ModelDeclaration::default();
    // An animation's frame commands are in braces, and `skin` is one of them.
    for (_, run) in blocks::sections(&block.body).filter(|(is_nested, _)| !is_nested) {
        let mut words = run.iter().map(|token| token.text);
        while let Some(word) = words.next() {
            match word.to_ascii_lowercase().as_str() {
                "inherit" => model.parent = words.next().map(str::to_owned),
                "mesh" => model.mesh = words.next().map(str::to_owned),
                "skin" => model.skin = words.next().map(str::to_owned),
                "offset" => model.offset = numbers(&mut words.by_ref().skip(1)),
                // An animation or a joint may be called as a keyword is.
                "anim" | "remove" => _ = words.next(),
                "channel" => _ = words.find(|word| *word == ")"),
                _ => {}
            }
        }
    }
    model
}

/// The skins of a `.skin` file, with their names.
pub fn skins(text: &str) -> Vec<(String, SkinDeclaration)> {
    let mut declarations = Vec::new();
    blocks::for_each(text, |block| {
        let words = block.body.iter().filter(|token| token.kind == Kind::Word);
        let words = Vec::from_iter(words.map(|token| token.text));
        // `model PATH` only tells editors which models the skin suits.
        let swaps =
            words.as_chunks().0.iter().filter(|[from, _]| !from.eq_ignore_ascii_case("model"));
        let swaps = swaps.map(|&[from, to]| (from.to_owned(), to.to_owned()));
        declarations.push((block.name.text.to_owned(), swaps.collect()));
    });
    declarations
}

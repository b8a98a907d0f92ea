//! id Tech 4's sound shaders (`sound/*.sndshd`).

use crate::material::blocks::{self, Block};

#[derive(Clone, Debug, PartialEq)]
pub struct SoundShader {
    /// The game plays one of them.
    pub files: Vec<String>,
    /// In metres: it is at full volume within the first, and silent beyond the second.
    pub min_distance: f32,
    pub max_distance: f32,
    pub decibels: f32,
    pub loops: bool,
    /// Heard everywhere alike.
    pub is_global: bool,
    /// Fades with distance, but comes from no side.
    pub is_omnidirectional: bool,
}

impl Default for SoundShader {
    fn default() -> Self {
        Self {
            files: Vec::new(),
            min_distance: 1.0,
            max_distance: 10.0,
            decibels: 1.0,
            loops: false,
            is_global: false,
            is_omnidirectional: false,
        }
    }
}

/// Each with its name.
pub fn parse(text: &str) -> Vec<(String, SoundShader)> {
    let mut shaders = Vec::new();
    blocks::for_each(text, |block| shaders.push((block.name.text.to_owned(), read(&block))));
    shaders
}

fn read(block: &Block<'_>) -> SoundShader {
    let mut shader = SoundShader::default();
    let mut lead_in = None;
    let mut words = block.body.iter().map(|token| token.text);
    while let Some(word) = words.next() {
        let mut number = || words.next()?.parse().ok().filter(|it: &f32| it.is_finite());
        match word.to_ascii_lowercase().as_str() {
            "mindistance" => shader.min_distance = number().unwrap_or(shader.min_distance),
            "maxdistance" => shader.max_distance = number().unwrap_or(shader.max_distance),
            "volume" => shader.decibels = number().unwrap_or(shader.decibels),
            "looping" => shader.loops = true,
            "global" => shader.is_global = true,
            "omnidirectional" => shader.is_omnidirectional = true,
            "leadin" => lead_in = words.next(),
            "description" | "altsound" => {
                words.next();
            }
            file if file.contains(".wav") || file.contains(".ogg") => {
                shader.files.push(word.into())
            }
            _ => {}
        }
    }
    if shader.files.is_empty() {
        shader.files.extend(lead_in.map(str::to_owned));
    }
    shader
}

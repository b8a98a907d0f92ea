//! A decoded sound.

use std::io::Cursor;

use hound::{SampleFormat, WavReader};
use jamb_assets::sounds::{BuiltInSound, SAMPLE_RATE};
use lewton::inside_ogg::OggStreamReader;

/// About twelve minutes at 44 kHz.
const MAX_FRAMES: usize = 1 << 25;

#[derive(Debug, thiserror::Error)]
pub enum ClipError {
    #[error("Jamb plays only WAV and Ogg Vorbis")]
    UnknownFormat,
    #[error("it holds no sound")]
    Empty,
    #[error("it is longer than the limit of {MAX_FRAMES} samples")]
    TooLong,
    #[error(transparent)]
    Wav(#[from] hound::Error),
    #[error(transparent)]
    Vorbis(#[from] lewton::VorbisError),
}

#[derive(Debug)]
pub struct Clip {
    /// Left and right. Never empty.
    pub(crate) frames: Vec<[i16; 2]>,
    pub(crate) rate: u32,
    pub(crate) is_stereo: bool,
    /// The frame of a WAV's cue point, from which Quake, Quake II and Half-Life repeat it.
    pub(crate) loop_start: Option<usize>,
}

impl Clip {
    /// The format is told from the content.
    pub fn decode(bytes: &[u8]) -> Result<Self, ClipError> {
        match bytes.first_chunk() {
            Some(b"RIFF") => decode_wav(bytes),
            Some(b"OggS") if !bytes.get(28..).is_some_and(|it| it.starts_with(b"OpusHead")) => {
                decode_vorbis(bytes)
            }
            _ => Err(ClipError::UnknownFormat),
        }
    }

    pub fn built_in(sound: &BuiltInSound) -> Self {
        let frames = sound.samples().into_iter().map(|sample| [sample; 2]).collect();
        Self { frames, rate: SAMPLE_RATE, is_stereo: false, loop_start: sound.loops.then_some(0) }
    }

    pub fn seconds(&self) -> f64 {
        self.frames.len() as f64 / f64::from(self.rate)
    }

    /// Of more than two channels, the first two are kept.
    fn interleaved(samples: &[i16], channels: usize, rate: u32) -> Result<Self, ClipError> {
        if rate == 0 || channels == 0 || samples.len() < channels {
            return Err(ClipError::Empty);
        }
        let right = usize::from(channels > 1);
        let frames = samples.chunks_exact(channels).map(|frame| [frame[0], frame[right]]).collect();
        Ok(Self { frames, rate, is_stereo: channels > 1, loop_start: None })
    }
}

/// The body of the first chunk of this name, as much of it as the file has.
fn riff_chunk<'a>(file: &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (own, after_name) = rest.split_first_chunk::<4>()?;
        let (length, body) = after_name.split_first_chunk::<4>()?;
        let length = u32::from_le_bytes(*length) as usize;
        if own == name {
            return Some(&body[..length.min(body.len())]);
        }
        rest = body.get(length.checked_next_multiple_of(2)?..)?;
    }
}

fn decode_wav(file: &[u8]) -> Result<Clip, ClipError> {
    let format = riff_chunk(file, b"fmt ").ok_or(ClipError::Empty)?;
    let data = riff_chunk(file, b"data").ok_or(ClipError::Empty)?;
    // Games take files with odd chunks or a short end, which hound refuses. So it gets just these two.
    let frame_bytes = format.get(12).map_or(1, |&bytes| usize::from(bytes).max(1));
    if data.len() / frame_bytes > MAX_FRAMES {
        return Err(ClipError::TooLong);
    }
    let mut tidy = b"RIFF\0\0\0\0WAVE".to_vec();
    for (name, body) in
        [(b"fmt ", format), (b"data", &data[..data.len() / frame_bytes * frame_bytes])]
    {
        tidy.extend(name.iter().chain(&(body.len() as u32).to_le_bytes()).chain(body));
    }
    let reader = WavReader::new(&tidy[..])?;
    let spec = reader.spec();
    let samples: Result<Vec<i16>, _> = match spec.sample_format {
        SampleFormat::Float => {
            reader.into_samples().map(|it| it.map(|value: f32| (value * 32767.0) as i16)).collect()
        }
        SampleFormat::Int => {
            let to_16_bits =
                |value: i32| ((i64::from(value) << 16) >> spec.bits_per_sample.min(32)) as i16;
            reader.into_samples().map(|it| it.map(to_16_bits)).collect()
        }
    };
    let mut clip = Clip::interleaved(&samples?, spec.channels.into(), spec.sample_rate)?;
    let cue = riff_chunk(file, b"cue ").and_then(|points| points.get(24..)?.first_chunk());
    clip.loop_start =
        cue.map(|&frame| u32::from_le_bytes(frame) as usize).filter(|&it| it < clip.frames.len());
    Ok(clip)
}

fn decode_vorbis(file: &[u8]) -> Result<Clip, ClipError> {
    let mut reader = OggStreamReader::new(Cursor::new(file))?;
    let channels = usize::from(reader.ident_hdr.audio_channels);
    let rate = reader.ident_hdr.audio_sample_rate;
    let mut samples = Vec::new();
    // A damaged packet ends the sound, as it does in the games.
    while let Ok(Some(packet)) = reader.read_dec_packet_itl() {
        samples.extend(packet);
        if samples.len() > MAX_FRAMES * channels.min(2) {
            return Err(ClipError::TooLong);
        }
    }
    Clip::interleaved(&samples, channels, rate)
}

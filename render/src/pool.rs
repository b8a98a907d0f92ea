//! Hands out pieces of a few large buffers.
//!
//! With a buffer for each mesh, wgpu's allocator takes time quadratic in their number: the staging buffers freed in
//! between leave holes, and it searches them all.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const BLOCK_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug)]
pub(crate) struct Pool {
    usage: wgpu::BufferUsages,
    state: Arc<Mutex<State>>,
}

#[derive(Debug, Default)]
struct State {
    /// The newest block, and how much of it has been handed out.
    newest: Option<(wgpu::Buffer, u64)>,
    /// Returned pieces, by capacity.
    free: HashMap<u64, Vec<(wgpu::Buffer, u64)>>,
    pieces_out: usize,
}

/// Returns to its pool when dropped.
pub(crate) struct Piece {
    pool: Pool,
    buffer: wgpu::Buffer,
    bytes: Range<u64>,
}

impl Pool {
    pub fn new(usage: wgpu::BufferUsages) -> Self {
        Self { usage, state: Arc::default() }
    }

    /// `contents` must be a whole number of 32-bit words.
    pub fn upload(&self, device: &wgpu::Device, queue: &wgpu::Queue, contents: &[u8]) -> Piece {
        let length = contents.len() as u64;
        let capacity = capacity_for(length);
        let mut state = self.lock();
        state.pieces_out += 1;
        let (buffer, start) =
            state.free.get_mut(&capacity).and_then(Vec::pop).unwrap_or_else(|| {
                state.newest.take_if(|(block, used)| *used + capacity > block.size());
                let (block, used) = state.newest.get_or_insert_with(|| {
                    let descriptor = wgpu::BufferDescriptor {
                        label: Some("meshes"),
                        size: BLOCK_BYTES.max(capacity),
                        usage: self.usage | wgpu::BufferUsages::COPY_DST,
                        mapped_at_creation: false,
                    };
                    (device.create_buffer(&descriptor), 0)
                });
                *used += capacity;
                (block.clone(), *used - capacity)
            });
        drop(state);
        queue.write_buffer(&buffer, start, contents);
        Piece { pool: self.clone(), buffer, bytes: start..start + length }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Piece {
    pub fn slice_from(&self, offset: u64) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(self.bytes.start + offset..self.bytes.end)
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        let mut state = self.pool.lock();
        state.pieces_out -= 1;
        if state.pieces_out == 0 {
            *state = State::default();
        } else {
            let capacity = capacity_for(self.bytes.end - self.bytes.start);
            state.free.entry(capacity).or_default().push((self.buffer.clone(), self.bytes.start));
        }
    }
}

/// Rounds up by an eighth at most, so that a rebuilt mesh usually fits a piece that was just returned.
fn capacity_for(length: u64) -> u64 {
    length.next_multiple_of((length.next_power_of_two() / 16).max(256))
}

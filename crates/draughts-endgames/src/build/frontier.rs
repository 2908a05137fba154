//! The solved blocks that a man's step can still lead to. Each is dropped after its last reader.

use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use super::BuildError;
use super::workers::Tick;
use crate::material::Force;
use crate::solve::Matrix;

/// How often a thread that waits for a block checks whether the build has stopped.
const PATIENCE: Duration = Duration::from_millis(50);
const POISONED: &str = "no thread panics while it holds the lock";

/// The force that has just moved, its chunk, and the mover's chunk.
pub(super) type BlockId = (Force, usize, usize);
/// A block, and how many have yet to read it.
type Entry<C> = (Arc<Matrix<C>>, usize);

pub(super) struct Frontier<C> {
    blocks: Mutex<HashMap<BlockId, Entry<C>>>,
    added: Condvar,
}

impl<C> Frontier<C> {
    pub(super) fn new() -> Self {
        Self { blocks: Mutex::default(), added: Condvar::new() }
    }

    pub(super) fn add(&self, id: BlockId, block: Arc<Matrix<C>>, readers: usize) {
        if readers > 0 {
            self.blocks.lock().expect(POISONED).insert(id, (block, readers));
            self.added.notify_all();
        }
    }

    /// Waits for a block, and counts one of its readers off.
    pub(super) fn read(&self, id: BlockId, tick: Tick<'_>) -> Result<Arc<Matrix<C>>, BuildError> {
        loop {
            let mut blocks = self.blocks.lock().expect(POISONED);
            if let Some((block, readers)) = blocks.remove(&id) {
                blocks.extend((readers > 1).then(|| (id, (block.clone(), readers - 1))));
                return Ok(block);
            }
            drop(self.added.wait_timeout(blocks, PATIENCE));
            tick(0)?;
        }
    }
}

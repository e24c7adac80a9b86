//! A search on another thread, whose answer is collected some frames later.

use std::sync::atomic::AtomicBool;

use crate::background::Background;

/// An answer sooner than this would land on top of the move that it replies to.
const SHORTEST_FRAMES: u32 = 36;

/// Work that should give up soon after its flag is raised. What it returns then is not used.
pub type Job<T> = Box<dyn FnOnce(&AtomicBool) -> T + Send>;

/// A search under way. Dropping it calls the search off.
pub struct BackgroundSearch<T> {
    work: Background<T>,
    frames: u32,
    repeatable: bool,
}

impl<T: Send + 'static> BackgroundSearch<T> {
    /// A `repeatable` search always answers in the same frame, by making that frame wait for it.
    pub(crate) fn start(job: Job<T>, repeatable: bool) -> Self {
        let mut work = Background::default();
        work.start_cancellable(job);
        Self { work, frames: 0, repeatable }
    }

    /// Call once a frame. It gives the answer once.
    pub fn poll(&mut self) -> Option<T> {
        self.frames = self.frames.saturating_add(1);
        match self.frames {
            ..SHORTEST_FRAMES => None,
            _ if self.repeatable => self.work.wait(),
            _ => self.work.poll(),
        }
    }
}

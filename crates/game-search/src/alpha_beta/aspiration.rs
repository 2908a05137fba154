//! Aspiration windows: the root is searched near the value that the last depth found.

use crate::shared::{Value, Window};

/// Shallower scores swing too much to be worth a narrow window.
const FIRST_DEPTH: u32 = 4;
const GROWTH: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct Aspiration {
    pub(super) window: Window,
    width: i32,
}

impl Aspiration {
    pub(super) fn new(expected: Option<Value>, width: i32, depth: u32) -> Self {
        let window = match expected {
            // A win or loss is certain, so it can only turn out to be faster.
            Some(win) if win.is_win() => Window { alpha: win.plus(-1), ..Window::FULL },
            Some(loss) if loss.is_loss() => Window { beta: loss.plus(1), ..Window::FULL },
            Some(value) if width > 0 && depth >= FIRST_DEPTH => {
                Window { alpha: value.plus(-width), beta: value.plus(width) }
            }
            _ => Window::FULL,
        };
        Self { window, width }
    }

    /// Widens the side of the window that `value` lies beyond.
    pub(super) fn widen(&mut self, value: Value) {
        let is_far = value.is_decisive() || self.width == 0;
        self.width = if is_far { i32::MAX } else { self.width.saturating_mul(GROWTH) };
        if value >= self.window.beta {
            self.window.beta = value.plus(self.width);
        } else {
            self.window.alpha = value.plus(-self.width);
        }
    }
}

use std::fmt::{self, Debug};

/// A way in which a [`Game`](crate::Game) breaks the trait's promises. It prints, with `Debug`
/// too, as an explanation.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{explanation}")]
pub struct Fault {
    code: &'static str,
    explanation: String,
}

impl Fault {
    pub(super) fn new(
        code: &'static str,
        what: &str,
        state: &dyn Debug,
        played: &dyn Debug,
    ) -> Self {
        let explanation = format!("{what}\n  in the state {state:?}\n  after the moves {played:?}");
        Self { code, explanation }
    }

    /// A stable string that says which promise is broken: `stuck`, `side`, `unrepeatable`, `key`, `symmetric-key`,
    /// `undo`, `illegal-move`, `candidates`, `bounds`, `draws`, `pass`, `weights`, `endless-chance`, `margin`,
    /// `information`, `leak` or `recall`.
    pub fn code(&self) -> &'static str {
        self.code
    }
}

impl Debug for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explanation)
    }
}

use draughts_rules::Variant;

use crate::Place;

/// What a check needs beyond the game itself: the reader's settings and its progress.
#[derive(Default)]
pub(crate) struct Context {
    /// The variant that the user gave, which overrides the tags.
    pub(crate) forced_variant: Option<Variant>,
    /// The variant of the game before, or of this one before an edit. Inference tries it first.
    pub(crate) previous_variant: Option<Variant>,
    /// For a file's first game, the variant that it and the games after it fit.
    pub(crate) later_variant: Option<Variant>,
    pub(crate) strict: bool,
    pub(crate) syntax_only: bool,
    /// Where the game begins, if it has just been read. `None` after an edit.
    pub(crate) place_in_file: Option<Place>,
}

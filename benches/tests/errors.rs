//! Every public error can cross threads and be boxed, which this file shows by compiling.

const fn is_portable<E: std::error::Error + Send + Sync + 'static>() {}

macro_rules! errors {
    ($($library:ident: $($name:ident)*;)*) => {
        const _: () = { $($(is_portable::<$library::$name>();)*)* };
    };
}

errors! {
    board_geometry: ParseHexError ParseSquareError StarSizeError;
    chinese_checkers: IllegalMove PositionError RhombusError RulesError;
    draughts_endgames: BuildError FileProblem LoadError ParseEndingError;
    draughts_engine: HubError LevelError;
    draughts_pdn: Diagnostic EditError TagNameError;
    draughts_rules: FenError FenProblem IllegalMove LineError ParseSquareError ParseVariantError PerftError RowsError SetupError;
    game_search: Fault RetrogradeError SearchError;
    imperfect_information: CfrError;
    shortest_moves: BishopError BoardError CostError GridError HoleError HoleListError ParsePieceError RelayError ShortestGameError Stop TransferError;
}

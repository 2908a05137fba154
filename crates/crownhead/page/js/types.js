// The shapes that the server sends and the page keeps. Squares are named as the variant writes them.

/** @typedef {"black" | "white"} Side */
/** @typedef {{ side: Side, isKing: boolean }} Piece */
/** @typedef {{ name: string, row: number, column: number }} Square */
/** @typedef {{ heading: string, sentences: string[] }} RuleSection */
/** @typedef {{ name: string, title: string, size: number, firstMover: Side, squares: Square[], rules: RuleSection[] }} Variant */
/** @typedef {{ variant: string, fen: string | null, moves: string[], resigned: Side | null }} GameRecord */
/** @typedef {{ game: GameRecord, side: Side, level: number, replacesGame: boolean, replacesLevel: boolean }} Launch */
/** @typedef {{ variants: Variant[], levels: number, launch: Launch }} Setup */

/**
 * @typedef {object} Route
 * @property {string} text
 * @property {string[]} squares
 * @property {string[]} captured
 * @property {number | null} [crownedAfter] How many legs make its man a king, where that happens in mid-capture.
 */

/** @typedef {Route & { side: Side, crowns: boolean }} Ply */
/** @typedef {Route & { next: string[], isFinished: boolean }} Legs */
/** @typedef {Route & { line: string[], gain: string }} BestMove */
/** @typedef {{ winner: Side | null, text: string }} Result */

/**
 * @typedef {object} View The game, seen after some of its plies.
 * @property {Ply[]} plies All of them.
 * @property {Result | null} ending How the whole game ends.
 * @property {Result | null} result The same, if that is the position shown.
 * @property {string} fen
 * @property {Side} turn
 * @property {Record<string, Piece>} pieces
 * @property {Record<string, string[]>} destinations For each piece that can move, its first legs.
 */

/** @typedef {{ kind: "estimate" | "win" | "loss" | "draw", value: number | null }} Score */
/** @typedef {{ score: Score, exact: boolean, pv: string[] }} AnalysisLine */
/** @typedef {{ depth: number, lines: AnalysisLine[] }} Analysis */

/** @typedef {{ ply: number, text: string }} Comment */
/** @typedef {{ pdn: string, game: GameRecord, tags: [string, string][], comments: Comment[] }} Source */

/**
 * @typedef {object} Imported
 * @property {string[]} titles One for each game of the file.
 * @property {GameRecord | null} game
 * @property {Source | null} source
 * @property {string[]} faults The errors of the chosen game.
 * @property {string[]} warnings Why the file's names and comments may look wrong: its encoding.
 */

/**
 * @typedef {object} State All that a reload brings back.
 * @property {GameRecord} game
 * @property {number} ply How many of its moves are on the board.
 * @property {Source | null} source The file that it came from.
 * @property {number} seed
 * @property {"computer" | "people" | "watch"} mode
 * @property {Side} side The person's, against the computer.
 * @property {number} level
 * @property {boolean} wantsRegicide
 * @property {boolean} isPaused Whether the computer waits to be told to go on.
 * @property {boolean} isFlipped
 * @property {boolean} showsMoves
 * @property {boolean} showsNumbers
 * @property {boolean} showsAnalysis
 * @property {"light" | "dark" | null} theme
 * @property {string} launch The command line's last wish, so that it is granted only once.
 */

export {};

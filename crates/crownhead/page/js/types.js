// The shapes that the server sends and the page keeps. Squares are named as the variant writes them.

/** @typedef {"black" | "white"} Side */
/** @typedef {{ side: Side, isKing: boolean }} Piece */
/** @typedef {{ name: string, row: number, column: number }} Square */
/** @typedef {{ heading: string, sentences: string[] }} RuleSection */
/** @typedef {{ name: string, title: string, size: number, firstMover: Side, removesAtOnce: boolean, squares: Square[], rules: RuleSection[] }} Variant */
/** @typedef {{ variant: string, fen: string | null, moves: string[] }} GameRecord */
/** @typedef {{ id: string, game: GameRecord, side: Side, level: number, replacesGame: boolean, replacesLevel: boolean }} Launch */
/** @typedef {{ variants: Variant[], levels: number, launch: Launch, hasTables: boolean }} Setup */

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
/** @typedef {Record<Side, string | null>} Players Their names in the tags. */
/** @typedef {{ winner: Side | null, text: string }} Result */

/**
 * @typedef {object} TreeNode The start, or the position after a ply or a set-up. Its index is its number.
 * @property {number | null} parent
 * @property {number | null} next In its own line.
 * @property {boolean} isMain
 * @property {Side | null} turn Nobody's, after an illegal move.
 * @property {string | null} text The ply, if it is one.
 * @property {number | null} number
 * @property {string | null} mark
 */

/** @typedef {{ node: number } | { comment: string } | { nag: number } | { variation: Item[] }} Item */

/**
 * @typedef {object} View A game, seen from one of its nodes.
 * @property {string} pdn
 * @property {number} node
 * @property {TreeNode[]} nodes
 * @property {Item[]} items
 * @property {[string, string][]} tags
 * @property {Players} players
 * @property {string[]} comments Those of the node.
 * @property {string[]} faults
 * @property {GameRecord | null} start
 * @property {GameRecord} game The moves that lead to the node.
 * @property {Ply | null} last The last of them.
 * @property {Result | null} ending How the main line ends.
 * @property {Result | null} result Why nobody can move at the node.
 * @property {string} fen
 * @property {Side} turn
 * @property {Record<string, Piece>} pieces
 * @property {Record<string, string[]>} destinations For each piece that can move, its first legs.
 */

/** @typedef {{ kind: "estimate" | "win" | "loss" | "draw", value: number | null }} Score */
/** @typedef {{ score: Score, exact: boolean, pv: string[] }} AnalysisLine */
/** @typedef {{ depth: number, lines: AnalysisLine[] }} Analysis */
/** @typedef {{ text: string, result: "win" | "draw" | "loss", plies: number | null, isProved: boolean }} MoveValue */

/**
 * @typedef {object} FileGame
 * @property {string} pdn
 * @property {string} variant
 * @property {boolean} isVariantInferred
 * @property {boolean} hasFen
 * @property {Players} players
 * @property {string[]} faults
 * @property {string | null} refusal Why it cannot be shown.
 */

/**
 * @typedef {object} GameFile
 * @property {{ title: string, words: string }[]} list Each game's title, and the values of all its tags.
 * @property {boolean} hasMore Whether the file has more games than can be listed.
 * @property {FileGame[]} games The one that was asked for, or else all.
 * @property {string[]} warnings Why its names and comments may look wrong: its encoding.
 */

/** @typedef {GameFile | { game: GameRecord, turn: Side }} Imported The second is a FEN. */
/** @typedef {{ variant: string, readAs?: string, encoding?: string, index?: number }} ImportOptions */

/**
 * @typedef {{ kind: "play", text: string, promotes: boolean }
 *   | { kind: "follow", game: GameRecord, ply: number }
 *   | { kind: "resign" | "withdraw-resignation" }} Edit
 */

/**
 * @typedef {object} Seats
 * @property {"computer" | "people" | "watch"} mode
 * @property {Side} side The person's, against the computer.
 * @property {number} level
 */

/**
 * @typedef {object} GameFields
 * @property {string} id
 * @property {string} variant
 * @property {string | null} pdn Null until the server has written it.
 * @property {number} node The one on the board.
 * @property {number | null} [undoneFrom] The node that Redo leads back to.
 * @property {Edit | null} edit One that the server has yet to make.
 * @property {Side | null} resigned
 * @property {"start" | "position" | "file"} origin
 * @property {boolean} isEdited Whether the user has added to it.
 * @property {boolean} isOver Whether its main line has ended.
 * @property {string} notice What was wrong with its file.
 * @property {number} seed
 * @property {boolean} isPaused Whether the computer waits to be told to go on.
 * @property {boolean} isFlipped
 * @property {string} summary For the list of games.
 * @property {string} [occasion] Its event and date, for that list.
 * @property {string} [launch] The position and side on the command line that began it.
 * @property {number} savedAt In milliseconds since 1970.
 */

/** @typedef {Seats & GameFields} SavedGame */

/**
 * @typedef {object} Preferences
 * @property {boolean} wantsRegicide
 * @property {boolean} showsMoves
 * @property {boolean} showsNumbers
 * @property {boolean} showsAnalysis
 * @property {"light" | "dark" | null} theme
 * @property {string} launch The position and side on the last command line.
 * @property {string} [launchId] The last run whose options were applied.
 */

/** @typedef {Seats & Preferences} Settings Their seats are those of the next game. */

export {};

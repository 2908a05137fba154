//! The route `tree`: a game as PDN, an edit to it, and all that the page shows of one of its nodes.

use axum::Json;
use draughts_pdn::{Diagnostic, Game, GameResult, Item, Node, NodeId, Reader, Tag, Tree};
use draughts_rules::{Color, History, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{outcome_to_json, ply_to_json, position_to_json};
use super::error::JsonBody;
use super::record::MAX_PLIES;
use super::{ApiError, GameRecord, MAX_BODY_BYTES, run_blocking};
use crate::position::Side;

/// Leaves room in a request for all that comes with the PDN.
const MAX_PDN_BYTES: usize = MAX_BODY_BYTES - (64 << 10);
/// Setting a tag checks the whole game again, so their number is limited.
const MAX_ADDED_TAGS: usize = 20;
const MAX_SHOWN_ERRORS: usize = 3;

#[derive(Deserialize)]
pub(super) struct TreeRequest {
    variant: String,
    /// A game with none begins with the edit `follow`.
    pdn: Option<String>,
    #[serde(default)]
    node: usize,
    edit: Option<Edit>,
    /// An edit sets them, unless the game has a result.
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Who gave up at the end of the main line.
    resigned: Option<Side>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
enum Edit {
    /// Adds a move at the node. With `promotes` it becomes the main line, unless the game has a result.
    Play {
        text: String,
        promotes: bool,
    },
    /// Adds the moves of a record, and goes to its `ply`.
    Follow {
        game: GameRecord,
        ply: usize,
    },
    /// Goes to the end of the main line, where `resigned` gives up.
    Resign,
    WithdrawResignation,
}

pub(super) async fn tree(
    JsonBody(request): JsonBody<TreeRequest>,
) -> Result<Json<Value>, ApiError> {
    run_blocking(move || {
        let mut game = request.read_game()?;
        if request.tags.len() > MAX_ADDED_TAGS {
            let reason = format!("at most {MAX_ADDED_TAGS} tags can be added");
            return Err(ApiError::unprocessable("beyond-limit", reason));
        }
        let node = match &request.edit {
            Some(edit) => request.apply(edit, &mut game)?,
            None => NodeId::new(request.node),
        };
        if let Some(loser) = request.resigned {
            // A game that has ended in another way keeps that end.
            _ = game.resign(loser.into());
        }
        Ok(Json(to_json(&game, node)?))
    })
    .await
}

/// Whether the page could send `game` back, and play at any of its nodes.
pub(super) fn check_size(game: &Game) -> Result<(), String> {
    if game.tree().nodes().len() - 1 > MAX_PLIES {
        Err(format!("a game may have at most {MAX_PLIES} plies with its variations"))
    } else if json!(game.to_string()).to_string().len() > MAX_PDN_BYTES {
        Err(format!("a game may take at most {MAX_PDN_BYTES} bytes"))
    } else {
        Ok(())
    }
}

impl TreeRequest {
    fn read_game(&self) -> Result<Game, ApiError> {
        let variant: Variant = self.variant.parse()?;
        let game = match (&self.pdn, &self.edit) {
            (Some(pdn), _) => {
                Reader::new(pdn.as_bytes()).variant(variant).next().and_then(Result::ok)
            }
            (None, Some(Edit::Follow { game, .. })) => Some(Game::new(*game.replay()?.start())),
            (None, _) => None,
        };
        game.ok_or_else(|| ApiError::unprocessable("bad-file", "there is no game in that PDN"))
    }

    /// Returns the node to show.
    fn apply(&self, edit: &Edit, game: &mut Game) -> Result<NodeId, ApiError> {
        let (from, size) = (NodeId::new(self.node), game.tree().nodes().len());
        if game.result().is_none() {
            for (name, value) in &self.tags {
                game.set_tag(Tag::new(name, value)?)?;
            }
        }
        let node = match edit {
            Edit::Play { text, promotes } => {
                let route = playable(&game.tree(), from)?.1.parse_route(text)?;
                let node = game.add_line(from, &[route])?;
                if *promotes && game.result().is_none() { game.promote(node)? } else { node }
            }
            Edit::Follow { game: record, ply } => {
                let history = record.replay()?;
                let played = history.earlier_states().iter().zip(record.moves());
                let routes = played.map(|(state, text)| state.position().parse_route(text));
                let routes = routes.collect::<Result<Vec<_>, _>>()?;
                let start = last_set_up(&game.tree(), history.start())?;
                game.add_line(start, &routes)?;
                game.add_line(start, &routes[..routes.len().min(*ply)])?
            }
            Edit::Resign => return Ok(game.tree().root().end_of_line().id()),
            Edit::WithdrawResignation => {
                game.remove_result();
                from
            }
        };
        if game.tree().nodes().len() > size {
            check_size(game).map_err(|reason| ApiError::unprocessable("beyond-limit", reason))?;
        }
        // A resignation after a draw by rule shows that nobody claimed the draw.
        if self.resigned.is_none() {
            game.settle_result()?;
        }
        Ok(node)
    }
}

fn playable<'a>(tree: &'a Tree<'_>, id: NodeId) -> Result<(Node<'a>, &'a Position), ApiError> {
    let found = tree.node(id).and_then(|node| Some((node, node.position()?)));
    let reason = || format!("node {} has no position", id.number());
    found.ok_or_else(|| ApiError::unprocessable("bad-node", reason()))
}

/// The last node of the main line that sets `start` up, be it the root.
fn last_set_up(tree: &Tree<'_>, start: &Position) -> Result<NodeId, ApiError> {
    let sets_up = |node: &Node<'_>| {
        node.is_on_main_line() && node.ply().is_none() && node.position() == Some(start)
    };
    let found = tree.nodes().filter(sets_up).last().map(Node::id);
    found.ok_or_else(|| ApiError::unprocessable("bad-fen", "the game does not begin there"))
}

fn to_json(game: &Game, node: NodeId) -> Result<Value, ApiError> {
    let tree = game.tree();
    let (node, _) = playable(&tree, node)?;
    let history = node.history().expect("it has a position");
    let is_last = node.id() == tree.root().end_of_line().id();
    let outcome = history.outcome().or_else(|| game.outcome().filter(|_| is_last));
    let comments = node.starting_comments().chain(node.comments());
    let mut data = position_to_json(&history);
    data["result"] = json!(outcome.map(outcome_to_json));
    data["pdn"] = game.to_string().into();
    data["node"] = node.id().number().into();
    data["game"] = json!(GameRecord::of(&history));
    data["start"] = json!(game.start().map(|&start| GameRecord::of(&History::new(start))));
    data["last"] = json!(last_ply(node));
    data["comments"] = comments.map(|comment| comment.text()).collect();
    data["nodes"] = tree.nodes().map(node_to_json).collect();
    data["items"] = items_to_json(game.items(), &mut 0);
    data["tags"] = game.tags().iter().map(|tag| json!([tag.name(), tag.value()])).collect();
    data["players"] = players_to_json(game);
    data["ending"] = json!(ending(game));
    data["faults"] = errors(game).map(|fault| fault.message()).collect();
    Ok(data)
}

pub(super) fn players_to_json(game: &Game) -> Value {
    json!({ "black": game.player(Color::Black), "white": game.player(Color::White) })
}

/// The first few.
pub(super) fn errors(game: &Game) -> impl Iterator<Item = &Diagnostic> {
    game.diagnostics().iter().filter(|found| found.is_error()).take(MAX_SHOWN_ERRORS)
}

fn last_ply(node: Node<'_>) -> Option<Value> {
    Some(ply_to_json(node.parent()?.position()?, node.ply()?.legal()?, node.route()))
}

fn ending(game: &Game) -> Option<Value> {
    game.outcome().map(outcome_to_json).or_else(|| {
        let winner = if let GameResult::Win(winner) = game.result()? { Some(winner) } else { None };
        // The result of a problem is its answer, and no move has led to it.
        let words = match game.plies().next() {
            Some(_) => "the game ends here, with the result",
            None => "the result is given as",
        };
        let text = format!("{words} {}", game.tag("Result")?);
        Some(json!({ "winner": winner.map(Side::from), "text": text }))
    })
}

fn node_to_json(node: Node<'_>) -> Value {
    let written = || node.ply().map(|ply| ply.written().to_string());
    json!({
        "parent": node.parent().map(|parent| parent.id().number()),
        "next": node.next().map(|next| next.id().number()),
        "isMain": node.is_on_main_line(),
        "turn": node.position().map(|position| Side::from(position.side_to_move())),
        "text": node.route().map(|route| route.to_string()).or_else(written),
        "number": node.ply().map(|ply| ply.number()),
        "mark": node.ply().and_then(|ply| ply.strength()),
    })
}

/// `last` is the number of the latest node, which counts up in the order of the text.
fn items_to_json(items: &[Item], last: &mut usize) -> Value {
    let to_json = |item: &Item| match item {
        Item::Ply(_) | Item::SetUp(_) => {
            *last += 1;
            Some(json!({ "node": *last }))
        }
        Item::Comment(comment) => Some(json!({ "comment": comment.text() })),
        Item::Nag(nag) => Some(json!({ "nag": nag })),
        Item::Variation(inner) => Some(json!({ "variation": items_to_json(inner, last) })),
        _ => None,
    };
    items.iter().filter_map(to_json).collect()
}

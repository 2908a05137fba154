//! The route `tree`: a game as PDN, an edit to it, and all that the page shows of one of its nodes.

use axum::Json;
use draughts_pdn::{Game, GameResult, Item, Node, Reader, Tag, Tree};
use draughts_rules::{Color, History, Position, Variant};
use serde::Deserialize;
use serde_json::{Value, json};

use super::board::{ply_to_json, position_to_json, result_to_json};
use super::error::JsonBody;
use super::files::{check_tag_count, errors};
use super::{ApiError, GameRecord, run_blocking};
use crate::position::Side;

const MAX_NODES: usize = 20_000;

#[derive(Deserialize)]
pub(super) struct TreeRequest {
    variant: String,
    /// A game with none begins with the edit `follow`.
    pdn: Option<String>,
    #[serde(default)]
    node: usize,
    edit: Option<Edit>,
    /// They are set while the game has no result.
    #[serde(default)]
    tags: Vec<(String, String)>,
    /// Who gave up at the end of the main line. PDN has only the result.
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
    /// Gives the game the result that `resigned` implies, and goes to its end.
    Resign,
    WithdrawResignation,
}

pub(super) async fn tree(
    JsonBody(request): JsonBody<TreeRequest>,
) -> Result<Json<Value>, ApiError> {
    run_blocking(move || {
        let mut game = request.read_game()?;
        check_size(&game)?;
        check_tag_count(&request.tags)?;
        if game.result().is_none() {
            for (name, value) in &request.tags {
                game.set_tag(Tag::new(name, value)?);
            }
        }
        let node = request.apply_edit(&mut game)?;
        Ok(Json(to_json(&game, node, request.resigned)?))
    })
    .await
}

pub(super) fn check_size(game: &Game) -> Result<(), ApiError> {
    if game.tree().nodes().len() > MAX_NODES {
        let reason = format!("a game may have at most {MAX_NODES} plies with its variations");
        return Err(ApiError::unprocessable("beyond-limit", reason));
    }
    Ok(())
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
    fn apply_edit(&self, game: &mut Game) -> Result<usize, ApiError> {
        let node = match &self.edit {
            None => return Ok(self.node),
            Some(Edit::Play { text, promotes }) => {
                let node = add_move(game, self.node, text)?;
                if *promotes && game.result().is_none() { game.promote(node)? } else { node }
            }
            Some(Edit::Follow { game: record, ply }) => {
                let start = *record.replay()?.start();
                let mut nodes = vec![last_set_up(&game.tree(), &start)?];
                for text in record.moves() {
                    nodes.push(add_move(game, nodes[nodes.len() - 1], text)?);
                }
                // Each move is written after the one before, so the earlier numbers still hold.
                nodes[(*ply).min(nodes.len() - 1)]
            }
            Some(Edit::Resign) => game.tree().root().end_of_line().number(),
            Some(Edit::WithdrawResignation) => {
                game.remove_tag("Result");
                self.node
            }
        };
        let outcome =
            main_line_end(game, &game.tree(), self.resigned).and_then(|end| end.outcome());
        if let Some(outcome) = outcome.filter(|_| game.result().is_none()) {
            game.set_result(outcome.winner().map_or(GameResult::Draw, GameResult::Win));
        }
        Ok(node)
    }
}

fn playable<'a>(tree: &'a Tree<'_>, node: usize) -> Result<(Node<'a>, &'a Position), ApiError> {
    let found = tree.node(node).and_then(|node| Some((node, node.position()?)));
    found.ok_or_else(|| ApiError::unprocessable("bad-node", format!("node {node} has no position")))
}

fn add_move(game: &mut Game, node: usize, text: &str) -> Result<usize, ApiError> {
    let route = playable(&game.tree(), node)?.1.parse_route(text)?;
    let add = if game.result().is_some() { Game::add_variation } else { Game::add_move };
    Ok(add(game, node, &route)?)
}

/// The last node of the main line that sets `start` up, be it the root.
fn last_set_up(tree: &Tree<'_>, start: &Position) -> Result<usize, ApiError> {
    let sets_up = |node: &Node<'_>| {
        node.is_on_main_line() && node.ply().is_none() && node.position() == Some(start)
    };
    let found = tree.nodes().filter(sets_up).last().map(Node::number);
    found.ok_or_else(|| ApiError::unprocessable("bad-fen", "the game does not begin there"))
}

fn main_line_end(game: &Game, tree: &Tree<'_>, resigned: Option<Side>) -> Option<History> {
    let mut history = tree.root().end_of_line().history()?;
    if let Some(loser) = resigned.map(Color::from)
        && game.result().is_none_or(|result| result == GameResult::Win(loser.opponent()))
    {
        history.waive_draw();
        // A game that the rules have ended keeps that end.
        _ = history.resign(loser);
    }
    Some(history)
}

fn to_json(game: &Game, node: usize, resigned: Option<Side>) -> Result<Value, ApiError> {
    let tree = game.tree();
    let (node, _) = playable(&tree, node)?;
    let history = node.history().expect("it has a position");
    let record = GameRecord::of(&history);
    record.check_length()?;
    let end = main_line_end(game, &tree, resigned);
    let is_last = node.number() == tree.root().end_of_line().number();
    let mut data = position_to_json(end.as_ref().filter(|_| is_last).unwrap_or(&history));
    data["pdn"] = game.to_string().into();
    data["node"] = node.number().into();
    data["game"] = json!(record);
    data["start"] = json!(game.start().map(|&start| GameRecord::of(&History::new(start))));
    data["last"] = json!(last_ply(node));
    data["nodes"] = tree.nodes().map(node_to_json).collect();
    data["items"] = items_to_json(game.items(), &mut 0);
    data["tags"] = game.tags().iter().map(|tag| json!([tag.name(), tag.value()])).collect();
    data["ending"] = json!(ending(game, end.as_ref()));
    data["faults"] = errors(game).map(|fault| fault.message()).collect();
    Ok(data)
}

fn last_ply(node: Node<'_>) -> Option<Value> {
    Some(ply_to_json(node.parent()?.position()?, node.ply()?.legal()?, node.route()))
}

/// How the game ended: by the rules if its result agrees, and otherwise as recorded.
fn ending(game: &Game, end: Option<&History>) -> Option<Value> {
    let winner = |result| if let GameResult::Win(winner) = result { Some(winner) } else { None };
    let recorded = game.result().map(winner);
    let by_rule = end.filter(|end| {
        end.outcome()
            .is_some_and(|outcome| recorded.is_none_or(|winner| winner == outcome.winner()))
    });
    by_rule.and_then(result_to_json).or_else(|| {
        let text = format!("the game ends here, with the result {}", game.tag("Result")?);
        Some(json!({ "winner": recorded?.map(Side::from), "text": text }))
    })
}

fn node_to_json(node: Node<'_>) -> Value {
    let written = || node.ply().map(|ply| ply.written().to_string());
    json!({
        "parent": node.parent().map(Node::number),
        "next": node.next().map(Node::number),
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

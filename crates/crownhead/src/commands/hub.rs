use std::io;
use std::path::PathBuf;

use clap::Args;
use draughts_engine::{Engine, HubServer};
use draughts_rules::Variant;

use super::tables;
use crate::error::CommandError;
use crate::position::variant_parser;

#[derive(Args)]
pub(crate) struct Hub {
    /// The variant, until the client sets them [default: english, or international for a position of that size]
    #[arg(long, value_name = "NAME", value_parser = variant_parser(), ignore_case = true)]
    variant: Option<Variant>,
    /// Play with the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Hub {
    pub(super) fn run(self) -> Result<(), CommandError> {
        let mut engine = Engine::new();
        if let Some(folder) = &self.tables {
            engine = engine.tables(tables::open(folder, self.variant.unwrap_or(Variant::English))?);
        }
        let mut server = HubServer::new(engine);
        if let Some(variant) = self.variant {
            server = server.variant(variant);
        }
        server.serve(io::stdin().lock(), io::stdout()).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidData => {
                CommandError::new("beyond-limit", error).at("standard input")
            }
            _ => error.into(),
        })
    }
}

use std::io;
use std::path::PathBuf;

use clap::Args;
use draughts_engine::{Engine, HubServer, Tables};
use draughts_rules::Variant;

use super::tables;
use crate::error::CommandError;
use crate::position::variant_parser;

#[derive(Args)]
pub(crate) struct Hub {
    /// The variant, until the client sets them [default: that of the tables, or english, or international for a position of that size]
    #[arg(long, value_name = "NAME", value_parser = variant_parser(), ignore_case = true)]
    variant: Option<Variant>,
    /// Play with the endgame tables in this folder
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
}

impl Hub {
    pub(super) fn run(self) -> Result<(), CommandError> {
        let (mut engine, mut variant) = (Engine::new(), self.variant);
        if let Some(folder) = &self.tables {
            let tables = Tables::open(folder)?;
            let wanted = variant.unwrap_or(tables.variant());
            // English is the server's own default, under which it still recognises an International position.
            variant = variant.or(Some(wanted).filter(|&wanted| wanted != Variant::English));
            engine = engine.tables(tables::for_variant(tables, folder, wanted)?);
        }
        let mut server = HubServer::new(engine);
        if let Some(variant) = variant {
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

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use draughts_pdn::{Diagnostic, Encoding, Game, Reader};
use draughts_rules::Variant;
use serde::Serialize;

use crate::error::CommandError;
use crate::input;
use crate::output::{Output, pluralize, stderr, stdout, warn};
use crate::position::variant_parser;
use crate::replacement::Replacement;

/// The JSON report lists this many errors and as many warnings, so that its memory is bounded.
const MAX_LISTED: usize = 10_000;
/// This many warnings of one code are printed, so that they do not bury the errors.
const MAX_SHOWN_PER_CODE: u64 = 10;

#[derive(Subcommand)]
pub(crate) enum PdnCommand {
    /// Report the errors in a game file, and what had to be repaired
    Check {
        #[command(flatten)]
        file: FileOptions,
        /// Check only the syntax, and not the moves
        #[arg(long)]
        syntax_only: bool,
    },
    /// Print the games of a file as clean PDN 3.0
    Format {
        #[command(flatten)]
        file: FileOptions,
        /// Write to this file instead, which may be the input
        #[arg(long, value_name = "FILE")]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub(crate) struct FileOptions {
    /// The PDN file; - is standard input
    file: PathBuf,
    /// Take every game to be of this variant, whatever its tags say
    #[arg(long, value_name = "NAME", value_parser = variant_parser(), ignore_case = true)]
    variant: Option<Variant>,
    /// The file's character encoding, such as windows-1250; by default it is detected
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// Treat whatever the PDN 3.0 reading grammar forbids as an error
    #[arg(long)]
    strict: bool,
    /// Show every warning, and not only the first few of each kind
    #[arg(long)]
    all_warnings: bool,
}

#[derive(Default, Serialize)]
struct Report {
    games: u64,
    plies: u64,
    errors: Vec<Entry>,
    warnings: Vec<Entry>,
    error_count: u64,
    warning_count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pdn: Option<String>,
    #[serde(skip)]
    warnings_by_code: HashMap<&'static str, u64>,
}

#[derive(Serialize)]
struct Entry {
    game: u64,
    line: u32,
    column: u32,
    code: &'static str,
    message: String,
}

impl PdnCommand {
    pub(super) fn run(self, output: &Output) -> Result<(), CommandError> {
        let (file, report) = match &self {
            Self::Check { file, syntax_only } => {
                let mut log = (!output.is_json()).then(|| Box::new(stdout()) as Box<dyn Write>);
                let report = file.read(*syntax_only, log.as_deref_mut(), |_| Ok(()))?;
                output.answer(&report, || report.summary(file.all_warnings))?;
                (file, report)
            }
            Self::Format { file, output: Some(path) } if path != Path::new("-") => {
                (file, file.format_into(path, output)?)
            }
            Self::Format { file, .. } => (file, file.print(output)?),
        };
        match report.errors.first() {
            None => Ok(()),
            Some(Entry { game, line, column, message, .. }) => {
                Err(CommandError::Reported(format!(
                    "{} has {}; the first is in game {game}, line {line}, column {column}: {message}",
                    input::name(&file.file),
                    pluralize(report.error_count, "error"),
                )))
            }
        }
    }
}

impl FileOptions {
    fn print(&self, output: &Output) -> Result<Report, CommandError> {
        if !output.is_json() {
            return self.format(&mut stdout(), output);
        }
        let mut text = Vec::new();
        let mut report = self.format(&mut text, output)?;
        report.pdn = Some(String::from_utf8_lossy(&text).into_owned());
        output.answer(&report, String::new)?;
        Ok(report)
    }

    /// The input is replaced only by a reading that surely has all of it.
    fn format_into(&self, path: &Path, output: &Output) -> Result<Report, CommandError> {
        let unwritable = |error| CommandError::unwritable(path, &error);
        let mut replacement = Replacement::of(path).map_err(unwritable)?;
        let report =
            self.format(&mut replacement.writer(), output).map_err(|error| match error {
                CommandError::Output(error) => unwritable(error),
                other => other,
            })?;
        let is_input = input::is_same_file(&self.file, path);
        if report.games == 0 || is_input && report.error_count > 0 {
            warn(&format!("{} is left as it was", path.display()));
        } else if is_input && report.warnings_by_code.contains_key("encoding") {
            let reason = "it is left as it was, as its encoding is in doubt; give the right --encoding, or another --output";
            return Err(CommandError::new("bad-file", reason).at(path.display()));
        } else {
            replacement.commit().map_err(unwritable)?;
        }
        if output.is_json() {
            output.answer(&report, String::new)?;
        }
        Ok(report)
    }

    /// Writes the games to `out`, and for a person the diagnostics to standard error.
    fn format(&self, out: &mut dyn Write, output: &Output) -> Result<Report, CommandError> {
        let (mut out, mut separator) = (BufWriter::new(out), "");
        let mut log = (!output.is_json()).then(|| Box::new(stderr()) as Box<dyn Write>);
        let report = self.read(false, log.as_deref_mut(), |game| {
            write!(out, "{}{game}", std::mem::replace(&mut separator, "\n"))
        })?;
        out.flush()?;
        if let Some(mut log) = log.filter(|_| report.error_count + report.warning_count > 0) {
            writeln!(log, "{}", report.summary(self.all_warnings))?;
        }
        Ok(report)
    }

    /// Reads every game, and prints the diagnostics to `log` as they come.
    fn read(
        &self,
        syntax_only: bool,
        mut log: Option<&mut (dyn Write + 'static)>,
        mut each_game: impl FnMut(&Game) -> io::Result<()>,
    ) -> Result<Report, CommandError> {
        let mut reader =
            Reader::new(input::open(&self.file)?).strict(self.strict).syntax_only(syntax_only);
        if let Some(variant) = self.variant {
            reader = reader.variant(variant);
        }
        if let Some(encoding) = self.encoding {
            reader = reader.encoding(encoding);
        }
        let mut report = Report::default();
        let mut record = |report: &mut Report, diagnostics: &[Diagnostic]| -> io::Result<()> {
            for diagnostic in diagnostics {
                let is_shown = report.add(diagnostic) || self.all_warnings;
                if is_shown && let Some(log) = &mut log {
                    let severity = if diagnostic.is_error() { "error" } else { "warning" };
                    let hint =
                        if diagnostic.code() == "encoding" { " (--encoding LABEL)" } else { "" };
                    writeln!(log, "{severity}: {diagnostic}{hint}")?;
                }
            }
            Ok(())
        };
        for game in &mut reader {
            let game = game.map_err(|error| input::unreadable(&self.file, &error))?;
            report.games += 1;
            report.plies += game.plies().count() as u64;
            record(&mut report, game.diagnostics())?;
            each_game(&game)?;
        }
        record(&mut report, reader.stray_diagnostics())?;
        Ok(report)
    }
}

impl Report {
    /// Counts and lists `diagnostic`. Returns whether to print it: always for an error, and for
    /// the first few warnings of each code.
    fn add(&mut self, diagnostic: &Diagnostic) -> bool {
        let (list, count) = match diagnostic.is_error() {
            true => (&mut self.errors, &mut self.error_count),
            false => (&mut self.warnings, &mut self.warning_count),
        };
        *count += 1;
        if list.len() < MAX_LISTED {
            let (game, place, code) = (diagnostic.game(), diagnostic.place(), diagnostic.code());
            list.push(Entry {
                game,
                line: place.line(),
                column: place.column(),
                code,
                message: diagnostic.message().into(),
            });
        }
        if diagnostic.is_error() {
            return true;
        }
        let seen = self.warnings_by_code.entry(diagnostic.code()).or_default();
        *seen += 1;
        *seen <= MAX_SHOWN_PER_CODE
    }

    fn summary(&self, all_were_shown: bool) -> String {
        let hidden: u64 = self
            .warnings_by_code
            .values()
            .map(|count| count.saturating_sub(MAX_SHOWN_PER_CODE))
            .sum();
        let plies = if self.plies == 1 { "1 ply".into() } else { format!("{} plies", self.plies) };
        let [games, errors, warnings] =
            [(self.games, "game"), (self.error_count, "error"), (self.warning_count, "warning")]
                .map(|(count, noun)| pluralize(count, noun));
        let hint = if hidden == 0 || all_were_shown {
            String::new()
        } else {
            format!(" ({hidden} not shown; --all-warnings shows them)")
        };
        format!("{games}, {plies}, {errors}, {warnings}{hint}.")
    }
}

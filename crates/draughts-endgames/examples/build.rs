//! Builds tables: `cargo run --release -p draughts-endgames --example build FOLDER PIECES THREADS`

use draughts_endgames::Builder;
use draughts_rules::Variant;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, pieces, threads] = arguments.as_slice() else {
        return Err("give a folder, a number of pieces and a number of threads".into());
    };
    let builder = Builder::new(Variant::English, pieces.parse()?).threads(threads.parse()?);
    let report = builder.build_into(folder)?;
    println!("{} positions in {} bytes", report.positions(), report.bytes());
    Ok(())
}

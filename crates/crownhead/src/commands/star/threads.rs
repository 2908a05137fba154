use clap::{Args, value_parser};

#[derive(Args)]
pub(super) struct Threads {
    /// How many threads search (at most 64) [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=64))]
    threads: Option<u16>,
}

impl Threads {
    pub(super) fn count(&self) -> usize {
        match self.threads {
            Some(threads) => threads.into(),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

//! The `corpuscle` command.

mod destination;
mod failure;
mod input;
mod interrupt;
#[cfg(feature = "web")]
mod play;
mod progress;
mod render;
mod run;
mod scenes;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::{Failure, Outcome};

/// Particle physics from one scene file: play it, run it, render it.
#[derive(Parser)]
#[command(name = "corpuscle", version, after_help = EXAMPLES)]
struct Cli {
    /// Left out, it is `play`
    #[command(subcommand)]
    action: Option<Action>,
    /// The number of threads, which does not change results [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 99)]
    threads: Option<u16>,
}

const EXAMPLES: &str = "Examples:
  corpuscle                                          open the playground
  corpuscle new orbit && corpuscle play orbit.json   start a scene, and watch it as you edit
  corpuscle run solar-system --until 365.25 --final year.csv
  corpuscle render fireworks -o fireworks.mp4

Exit codes: 0 done, 1 the run failed, 2 bad input, 130 interrupted.";

#[derive(Subcommand)]
enum Action {
    /// Open the playground in a browser; a scene file reloads when it is saved
    #[cfg(feature = "web")]
    Play(play::Play),
    /// Simulate a scene, or resume a checkpoint, and write the results
    Run(run::Run),
    /// Paint a picture or a film, with no browser or GPU
    Render(render::Render),
    /// Write one HTML file that plays offline
    #[cfg(feature = "web")]
    Export(play::Export),
    /// Find the mistakes in a scene
    #[command(
        after_help = "Examples:\n  corpuscle check orbit.json\n  corpuscle check orbit.json --bodies stars.csv"
    )]
    Check(input::Input),
    /// List the gallery's scenes
    List,
    /// Start a scene file
    New(scenes::New),
    /// Print a shell's completion script
    #[command(
        after_help = "Examples:\n  source <(corpuscle completions bash)\n  corpuscle completions fish | source"
    )]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    act(Cli::parse()).map_or_else(
        |failure| {
            failure.print();
            ExitCode::from(failure.exit_code())
        },
        |()| ExitCode::SUCCESS,
    )
}

fn act(cli: Cli) -> Outcome {
    if let Some(threads) = cli.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global()
            .map_err(|error| Failure::Run(format!("could not start {threads} threads: {error}")))?;
    }
    match cli.action {
        #[cfg(feature = "web")]
        None => play::Play::default().execute(),
        #[cfg(not(feature = "web"))]
        None => Err(Failure::input(
            "play",
            "this build lacks the feature `web`; see --help for the rest",
        )),
        #[cfg(feature = "web")]
        Some(Action::Play(play)) => play.execute(),
        #[cfg(feature = "web")]
        Some(Action::Export(export)) => export.execute(),
        Some(Action::Run(run)) => run.execute(),
        Some(Action::Render(render)) => render.execute(),
        Some(Action::Check(input)) => scenes::check(&input),
        Some(Action::List) => scenes::list(),
        Some(Action::New(new)) => new.execute(),
        Some(Action::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "corpuscle", &mut script);
            failure::print(String::from_utf8_lossy(&script))
        }
    }
}

/// Parses a time or a length of time.
fn not_negative(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (0.0..f64::INFINITY).contains(value))
        .ok_or("expected a number from 0 up")
}

fn positive(text: &str) -> Result<f64, &'static str> {
    not_negative(text).ok().filter(|&value| value > 0.0).ok_or("expected a number above 0")
}

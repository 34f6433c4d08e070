//! The `gridlab` command: the libraries in reach of a shell script.

mod files;
mod interrupt;
mod life;
mod maze;
mod options;
mod pipe;
mod progress;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use tui::Explorer;

const EXAMPLES: &str = "\
Examples:
  gridlab                                       explore Life and mazes in the terminal
  gridlab life run --pattern acorn -g 5206      run a built-in pattern
  gridlab life info glider.rle                  find its period and speed
  gridlab maze new --size 30x10 --seed 7        draw a maze
  gridlab maze solve maze.txt --solver a-star   find the way through one";

/// Cellular automata and mazes.
#[derive(Parser)]
#[command(name = "gridlab", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A pattern, a maze or a saved census to open in the terminal explorer, a folder to browse, or - for stdin
    file: Option<PathBuf>,
    /// Show the two console programs that gridlab grew from
    #[arg(long, conflicts_with = "file")]
    classic: bool,
    /// The seed of the explorer's first soup and maze [default: drawn and shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A folder of .rule files, besides the pattern's own, GRIDLAB_RULES and Golly's; repeatable
    #[arg(long, value_name = "DIR", value_parser = life::values::folder, conflicts_with = "classic")]
    rules: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Run and analyse Life patterns
    #[command(subcommand)]
    Life(life::Command),
    /// Generate, solve and measure mazes
    #[command(subcommand)]
    Maze(maze::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(gridlab completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// A mistyped command passes for a file, so its error comes from a parser that takes no file.
fn parse() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        let commands = Command::augment_subcommands(clap::Command::new("gridlab"));
        let typo = commands.try_get_matches().err();
        typo.filter(|typo| typo.get(ContextKind::SuggestedSubcommand).is_some())
            .unwrap_or(error)
            .exit()
    })
}

fn explore(arguments: Arguments) -> anyhow::Result<()> {
    let is_word = |text: &str| text.chars().all(char::is_alphabetic);
    if let Some(word) =
        arguments.file.as_ref().filter(|file| file.to_str().is_some_and(is_word) && !file.exists())
    {
        anyhow::bail!(
            "there is no file or command called {word:?}; the commands begin with life or maze, and --help lists them"
        );
    }
    let explorer = Explorer::new().with_classic(arguments.classic);
    let explorer = explorer.with_seed(options::seed_or_fresh(arguments.seed));
    let explorer = arguments.rules.into_iter().fold(explorer, Explorer::with_rule_folder);
    Ok(arguments.file.into_iter().fold(explorer, Explorer::with_file).run()?)
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    // The explorer has its own way with signals: it must give the terminal back.
    let Some(command) = arguments.command else { return explore(arguments) };
    interrupt::install()?;
    match command {
        Command::Life(command) => command.run(),
        Command::Maze(command) => command.run(),
        Command::Completions { shell } => {
            // clap_complete panics on a failed write, so it gets a buffer.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "gridlab", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(files::is_closed_pipe)
}

fn main() -> ExitCode {
    let code = match run(parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            error.downcast_ref::<clap::Error>().inspect(|usage| usage.exit());
            report::tell(format_args!("gridlab: {error:#}"));
            ExitCode::FAILURE
        }
    };
    interrupt::die_if_signalled();
    code
}

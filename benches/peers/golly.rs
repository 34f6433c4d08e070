//! Whole processes on Golly's own patterns: our engines against its algorithms, and `auto`
//! against our best engine. Each run's population is checked.

use std::cell::{Cell, LazyCell};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use automata_core::{Format, Pattern, RuleSpec};
use serde_json::Value;

use crate::table::{Table, find_program, output_of, seconds};

/// A file of Golly's collection, or `soup SIDE RULE`; and the base-2 logarithm of the generations.
type Work = (&'static str, u32);

const TILED: [Work; 11] = [
    ("soup 1024 B3/S23", 17),
    ("Life/Methuselahs/lidka-predecessor.rle", 19),
    ("Life/Methuselahs/ark1.rle", 17),
    ("Life/Puffers/puffer-train.rle", 17),
    ("Life/Puffers/line-puffer-unstable.rle", 15),
    ("Life/Breeders/breeder.lif", 13),
    ("Life/Breeders/switch-engine-breeder.rle", 15),
    ("Life/Guns/2c5-spaceship-gun-p690.rle", 15),
    ("Life/Miscellaneous/twinprimes.rle", 14),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 14),
    ("Life/Signal-Circuitry/Unit-Life-Deep-Cell.rle", 17),
];

const HASHLIFE: [Work; 10] = [
    ("soup 1024 B3/S23", 8),
    ("Life/Methuselahs/iwona.rle", 16),
    ("Life/Puffers/line-puffer-unstable.rle", 14),
    ("Life/Guns/2c5-spaceship-gun-p690.rle", 14),
    ("Life/Miscellaneous/twinprimes.rle", 19),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("HashLife/metapixel-galaxy.mc.gz", 22),
    ("HashLife/hexadecimal.mc.gz", 15),
    ("HashLife/unlimited-novelty.mc", 15),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 17),
];

/// Other rules, on `auto`, each with the algorithm of Golly's that is best for it.
const RULES: [(Work, &str); 9] = [
    (("soup 1024 B36/S23", 15), "QuickLife"),
    (("soup 1024 B3678/S34678", 12), "QuickLife"),
    (("soup 1024 B2/S34H", 15), "QuickLife"),
    (("soup 1024 B3/S2-i34q", 17), "QuickLife"),
    (("soup 2048 B2ce3aeiy4tw5-ky/S1e2-n3ry4z6k7c", 12), "QuickLife"),
    (("Non-Totalistic/horiship-guns.rle", 13), "QuickLife"),
    (("soup 256 /2/3", 9), "Generations"),
    (("soup 256 345/2/4", 9), "Generations"),
    (("soup 128 234/34678/24", 8), "Generations"),
];

/// Both programs get this much.
const MEMORY_MB: u32 = 4096;

struct Race<'a> {
    gridlab: &'a Path,
    file: PathBuf,
    generations: String,
    population: Cell<Option<u128>>,
}

impl Race<'_> {
    fn check(&self, population: &str) {
        let population = population.replace(',', "").parse().expect("a population");
        let expected = self.population.replace(Some(population)).unwrap_or(population);
        assert_eq!(population, expected, "the populations differ for {}", self.file.display());
    }

    fn our_command(&self, engine: &str) -> Command {
        let mut command = Command::new(self.gridlab);
        command.args([
            "life",
            "run",
            "--json",
            "--threads",
            "1",
            "--engine",
            engine,
            "-g",
            &self.generations,
        ]);
        command.args(["--memory", &format!("{MEMORY_MB}M")]).arg(&self.file);
        command
    }

    fn ours(&self, engine: &str) -> f64 {
        let mut output = String::new();
        let time = seconds(|| output = output_of(&mut self.our_command(engine)));
        self.check(
            &serde_json::from_str::<Value>(&output).expect("JSON")["population"].to_string(),
        );
        time
    }

    fn golly(&self, bgolly: &Path, algorithm: &str) -> f64 {
        let mut command = Command::new(bgolly);
        command.args([
            "-a",
            algorithm,
            "-M",
            &MEMORY_MB.to_string(),
            "-m",
            &self.generations,
            "-i",
            &self.generations,
        ]);
        let mut output = String::new();
        let time = seconds(|| output = output_of(command.arg(&self.file)));
        self.check(output.split_whitespace().last().unwrap_or_default());
        time
    }

    /// The engine that finishes first. On some patterns the other one never would.
    fn best_engine(&self, likely: &'static str, other: &'static str) -> &'static str {
        let deadline = Duration::from_secs_f64(self.ours(likely));
        let mut command = self.our_command(other);
        let mut child =
            command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("gridlab starts");
        let started = Instant::now();
        while started.elapsed() < deadline && child.try_wait().is_ok_and(|status| status.is_none())
        {
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().expect("gridlab stops");
        if child.wait().is_ok_and(|status| status.success()) { other } else { likely }
    }
}

/// Builds the `gridlab` binary, and returns its path.
fn build_gridlab() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    let messages = output_of(cargo.args([
        "build",
        "--release",
        "--package",
        "gridlab",
        "--message-format",
        "json",
    ]));
    let executable = |line| {
        Some(PathBuf::from(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?))
    };
    messages.lines().find_map(executable).expect("cargo names the binary")
}

fn write_soup(recipe: &str, folder: &Path) -> PathBuf {
    let (side, rule) = recipe.split_once(' ').expect("a side and a rule");
    let (side, rule): (usize, RuleSpec) =
        (side.parse().expect("a side"), rule.parse().expect("a rule"));
    let soup =
        Pattern::random(side, side, 0.5, 1).and_then(|soup| soup.with_rule(rule)).expect("a soup");
    let path = folder.join("soup.rle");
    soup.write(Format::Rle, File::create(&path).expect("a file")).expect("room for the soup");
    path
}

fn title(kind: &str, (source, power): Work) -> String {
    let name = if source.starts_with("soup") {
        source
    } else {
        source.rsplit('/').next().unwrap_or(source)
    };
    format!("{kind}, {name}, 2^{power}")
}

pub(crate) fn contests(table: &mut Table) {
    let patterns =
        PathBuf::from(env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()));
    let Some(bgolly) = find_program("bgolly", "BGOLLY").filter(|_| patterns.is_dir()) else {
        return table
            .skip("Golly", "it needs `bgolly` (PATH or BGOLLY) and its patterns (GOLLY_PATTERNS)");
    };
    let gridlab = LazyCell::new(build_gridlab);
    let scratch = tempfile::tempdir().expect("a temporary folder");
    let race = |(source, power): Work| Race {
        gridlab: &gridlab,
        file: source
            .strip_prefix("soup ")
            .map_or_else(|| patterns.join(source), |recipe| write_soup(recipe, scratch.path())),
        generations: (1_u64 << power).to_string(),
        population: Cell::new(None),
    };
    let against_golly =
        |table: &mut Table, kind: &str, work: Work, engine: &str, algorithm: &str| {
            let race = LazyCell::new(|| race(work));
            table.contest(
                &title(kind, work),
                &mut || race.ours(engine),
                &mut [(algorithm, &mut || race.golly(&bgolly, algorithm))],
            )
        };

    for (engine, algorithm, works) in
        [("tiled", "QuickLife", &TILED[..]), ("hashlife", "HashLife", &HASHLIFE)]
    {
        let ratios: Vec<_> = works
            .iter()
            .filter_map(|&work| against_golly(table, engine, work, engine, algorithm))
            .collect();
        table.geometric_mean(engine, &ratios);
    }
    for (work, algorithm) in RULES {
        against_golly(table, "rules", work, "auto", algorithm);
    }
    for (works, likely, other) in
        [(&TILED[..], "tiled", "hashlife"), (&HASHLIFE, "hashlife", "tiled")]
    {
        for &work in works {
            if table.includes(&title("auto", work)) {
                let race = race(work);
                let best = race.best_engine(likely, other);
                table.contest(
                    &title("auto", work),
                    &mut || race.ours("auto"),
                    &mut [(best, &mut || race.ours(best))],
                );
            }
        }
    }
}

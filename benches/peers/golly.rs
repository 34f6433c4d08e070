//! Whole processes on Golly's own patterns: our engines against its algorithms, and `auto`
//! against our best engine. Each run's population is checked.

use std::cell::{Cell, LazyCell, RefCell};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use automata_core::{Format, Pattern, RuleSpec};
use serde_json::Value;
use walkdir::WalkDir;

use crate::programs::{backends, find_program, gridlab, output_of};
use crate::table::{Table, seconds};

/// The name of a file in Golly's collection, or `soup SIDE RULE`; and the base-2 logarithm of the
/// generations.
type Work = (&'static str, u32);

const TILED: [Work; 10] = [
    ("soup 2048 B3/S23", 12),
    ("justyna.rle", 18),
    ("ark2.rle", 17),
    ("LWSS-breeder.rle", 13),
    ("p90-rake-factory.rle", 13),
    ("p270-frothing-puffer-rake.rle", 16),
    ("Cordership-gun-p784.rle", 15),
    ("fermat-primes.rle", 14),
    ("Unit-Life-Cell-512x512.rle", 17),
    ("constructor-memory-tape.rle", 17),
];

const HASHLIFE: [Work; 8] = [
    ("fermat-primes.rle", 18),
    ("metapixel-p216-gun.mc.gz", 16),
    ("metapixel-parity64.mc.gz", 19),
    ("fangtian-p72-lepagun.mc.gz", 18),
    ("loafer-gun-p8388608-linear.mc.gz", 17),
    ("high-bandwidth-telegraph.rle.gz", 11),
    ("linear-propagator-p237228340.mc.gz", 21),
    ("constructor-memory-tape.rle", 18),
];

/// On `auto`, each with the algorithm of Golly's that runs it.
const MANY_STATES: [(Work, &str); 13] = [
    (("Tempesti-Loop.rle", 18), "RuleLoader"),
    (("Boustrophedon-replicator.rle", 15), "JvN"),
    (("codon5-auto-retract.rle", 24), "JvN"),
    (("NP-replicator.rle.gz", 24), "JvN"),
    (("Devore-rep.rle", 23), "RuleLoader"),
    (("Banks-IV-constructor.rle.gz", 19), "RuleLoader"),
    (("NylesHeise.mcl", 15), "RuleLoader"),
    (("TMGas_largeWithHole.rle", 9), "RuleLoader"),
    (("DLA.rle", 11), "RuleLoader"),
    (("ComputerArt.rle", 20), "RuleLoader"),
    (("bloomerang.rle", 9), "Generations"),
    (("exploratorium.rle.gz", 10), "Super"),
    (("art-on-a-torus-LifeSuper.rle", 11), "Super"),
];

const WIDE_RANGES: [Work; 9] = [
    ("soup 512 R2,C0,S6-11,B9-11,NC", 9),
    ("4c273954-slow-ship.rle", 15),
    ("soldier-bugs.rle", 16),
    ("bug-gun.rle", 12),
    ("modern-art.rle", 7),
    ("r100-neumann-bug.rle", 9),
    ("hexagonal-grid-diagonal-solid-ship.rle", 15),
    ("triangular-grid-orthogonal-solid-ship.rle", 14),
    ("waffle.rle", 8),
];

/// The rules on bytes at their weakest, on `auto`.
const HARDEST: [(Work, &str); 5] = [
    (("Hutton-replicator.rle", 15), "JvN"),
    (("Evoloop-finite.rle", 14), "RuleLoader"),
    (("crystal-cathedral-09-novelty.rle", 17), "Super"),
    (("jitterbug.rle", 21), "Larger than Life"),
    (("r50-unknown-fate-bug.rle", 14), "Larger than Life"),
];

/// Other rules on bit planes, on `auto`.
const RULES: [(Work, &str); 9] = [
    (("soup 1024 B36/S23", 15), "QuickLife"),
    (("soup 1024 B3678/S34678", 12), "QuickLife"),
    (("soup 1024 B2/S34H", 15), "QuickLife"),
    (("soup 1024 B3/S2-i34q", 17), "QuickLife"),
    (("soup 2048 B2ce3aeiy4tw5-ky/S1e2-n3ry4z6k7c", 12), "QuickLife"),
    (("horiship-guns.rle", 13), "QuickLife"),
    (("soup 256 /2/3", 9), "Generations"),
    (("soup 256 345/2/4", 9), "Generations"),
    (("soup 128 234/34678/24", 8), "Generations"),
];

const LARGE_SOUP: Work = ("soup 4096 B3/S23", 13);

/// Both programs get this much.
const MEMORY_MB: u32 = 4096;

struct Race<'a> {
    file: PathBuf,
    rules: &'a Path,
    /// Golly is told the generation to end at, which is more if the file does not start at 0.
    end: RefCell<String>,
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
        let mut command = gridlab();
        command.args(["life", "run", "--json", "--engine", engine]);
        command.args(["-g", &self.generations, "--memory", &format!("{MEMORY_MB}M")]);
        command.env("RAYON_NUM_THREADS", "1").arg("--rules").arg(self.rules).arg(&self.file);
        command
    }

    fn time(&self, command: &mut Command) -> f64 {
        let mut output = String::new();
        let time = seconds(|| output = output_of(command));
        let report: Value = serde_json::from_str(&output).expect("JSON");
        self.check(&report["population"].to_string());
        self.end.replace(report["generation"].to_string());
        time
    }

    fn ours(&self, engine: &str) -> f64 {
        self.time(&mut self.our_command(engine))
    }

    /// It must follow a run of ours.
    fn golly(&self, bgolly: &Path, algorithm: &str) -> f64 {
        let mut command = Command::new(bgolly);
        command.args(["-a", algorithm, "-M", &MEMORY_MB.to_string()]);
        command.args(["-m", &self.end.borrow(), "-i", &self.generations]);
        command.arg("-s").arg(self.rules.join(""));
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

/// The folder of Golly's collection.
pub(crate) fn patterns() -> Option<PathBuf> {
    let named = env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into());
    PathBuf::from(named).canonicalize().ok()
}

pub(crate) fn find(name: &str, folder: &Path) -> PathBuf {
    let mut files = WalkDir::new(folder).into_iter().flatten();
    let file = files.find(|file| file.file_name() == name);
    file.unwrap_or_else(|| panic!("Golly 5.1 has {name}, but {} lacks it", folder.display()))
        .into_path()
}

fn title(kind: &str, (source, power): Work) -> String {
    format!("{kind}, {source}, 2^{power}")
}

pub(crate) fn contests(table: &mut Table) {
    let Some((bgolly, patterns)) = find_program("bgolly", "BGOLLY").zip(patterns()) else {
        return table
            .skip("Golly", "it needs `bgolly` (PATH or BGOLLY) and its patterns (GOLLY_PATTERNS)");
    };
    let (scratch, rules) =
        (tempfile::tempdir().expect("a temporary folder"), patterns.with_file_name("Rules"));
    let race = |(source, power): Work| Race {
        file: source
            .strip_prefix("soup ")
            .map_or_else(|| find(source, &patterns), |recipe| write_soup(recipe, scratch.path())),
        rules: &rules,
        end: RefCell::default(),
        generations: (1_u64 << power).to_string(),
        population: Cell::new(None),
    };

    let all_on =
        |works: &[Work], algorithm| works.iter().map(|&work| (work, algorithm)).collect::<Vec<_>>();
    let on_each_back_end = backends().map(|backend| {
        (format!("tiled, {backend}"), "tiled", backend, all_on(&TILED, "QuickLife"))
    });
    let on_the_widest = [
        ("hashlife", "hashlife", all_on(&HASHLIFE, "HashLife")),
        ("states", "auto", MANY_STATES.to_vec()),
        ("ranges", "auto", all_on(&WIDE_RANGES, "Larger than Life")),
        ("hardest", "auto", HARDEST.to_vec()),
        ("rules", "auto", RULES.to_vec()),
    ]
    .map(|(kind, engine, works)| (kind.to_owned(), engine, automata_core::backend(), works));
    for (kind, engine, backend, works) in on_each_back_end.chain(on_the_widest) {
        let contest = |(work, algorithm)| {
            let race = LazyCell::new(|| race(work));
            table.contest(
                &title(&kind, work),
                &mut || race.time(race.our_command(engine).env("GRIDLAB_BACKEND", backend)),
                &mut [(algorithm, &mut || race.golly(&bgolly, algorithm))],
            )
        };
        let ratios: Vec<_> = works.into_iter().filter_map(contest).collect();
        table.geometric_mean(&kind, &ratios);
    }

    let large_soup = LazyCell::new(|| race(LARGE_SOUP));
    table.contest(
        &title("threads", LARGE_SOUP),
        &mut || large_soup.time(large_soup.our_command("tiled").env("RAYON_NUM_THREADS", "2")),
        &mut [("one thread", &mut || large_soup.ours("tiled"))],
    );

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

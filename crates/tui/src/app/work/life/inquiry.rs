//! Answers about some cells, as lines to read.

use automata_core::{Analysis, Kind, Objects, Pattern};

use super::region::detached;
use super::{Failure, start};
use crate::app::text::{count, labelled};
use crate::app::work::JobContext;

/// What the cells are, if they are left alone on the plane.
pub(super) fn identify(cells: &Pattern, context: &JobContext) -> Result<Vec<String>, Failure> {
    let mut reporter = context.progress_reporter();
    let found = start(&detached(cells, cells)?)?
        .identify_with(Analysis::DEFAULT_GENERATIONS, |progress| reporter(progress.share()))?;
    let analysis = found.analysis();
    let kind = match (analysis.kind(), analysis.growth()) {
        (_, Some(growth)) => format!("grows by {} cells a period", growth.cells()),
        (Kind::Unknown, _) => {
            format!("does not repeat in {} generations", count(Analysis::DEFAULT_GENERATIONS, 9))
        }
        (kind, _) => kind.to_string(),
    };
    let delay = analysis.settles_at().filter(|&generations| generations > 0);
    let period = analysis.period().or(analysis.growth().map(|growth| growth.period()));
    let size =
        cells.bounds().map(|bounds| format!(", in {} × {}", bounds.width(), bounds.height()));
    Ok(labelled([
        ("cells", Some(count(cells.population(), usize::MAX) + &size.unwrap_or_default())),
        ("after", delay.map(|generations| format!("{generations} generations, it is this:"))),
        ("name", found.name().map(str::to_owned)),
        ("kind", Some(kind)),
        ("apgcode", found.apgcode().map(str::to_owned)),
        ("period", period.map(|period| period.to_string())),
        ("speed", analysis.speed()),
    ]))
}

/// What the pattern settles into, object by object.
pub(super) fn census(all: &Pattern, context: &JobContext) -> Result<Vec<String>, Failure> {
    let (limit, mut reporter) = (Objects::DEFAULT_GENERATIONS, context.progress_reporter());
    let objects = all.objects_with(limit, |done| reporter(done as f64 / limit as f64))?;
    let generations = count(objects.generations(), usize::MAX);
    let heading = match objects.has_settled() {
        true => format!("It has settled into these objects within {generations} more generations."),
        false => format!("It has not settled after {generations} more generations."),
    };
    let row = |number: &str, name: &str, code: &str| format!("{number:>9}  {name:24}  {code}");
    let rows = objects.counts().iter().map(|object| {
        row(&count(object.count(), 9), object.name().unwrap_or_default(), object.apgcode())
    });
    Ok([heading, String::new(), row("count", "name", "apgcode")].into_iter().chain(rows).collect())
}

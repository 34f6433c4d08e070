//! A list of live cells without a header: two numbers a line, or a table whose heading names them.

use gridlab_support::rows::{Page, Spacing, integers, whole_number, words};
use gridlab_support::{Fault, Line, Remedy};

use crate::error::Result;
use crate::pattern::tree::{Builder, Tree};

/// Enough to tell a list from a matrix.
const SAMPLED_ROWS: usize = 50;

/// Which fields of a record say what.
pub(super) struct Columns {
    x: usize,
    y: usize,
    /// A column in which 0 stands for a dead cell.
    state: Option<usize>,
    count: usize,
    /// Whether a heading accounts for any further fields.
    are_named: bool,
}

impl Columns {
    /// `None` if the page is no list.
    pub(super) fn of(page: &Page<'_>) -> Option<Self> {
        let numbers = |line| {
            page.fields(&line).iter().filter(|it| *it != " ").map(|it| whole_number(it)).collect()
        };
        let sample: Vec<Vec<_>> = page.rows().take(SAMPLED_ROWS).map(numbers).collect();
        // A heading may also be written as a title or a comment, with a word a column: `# y x`.
        let above = page.notes.iter().rfind(|note| note.number < page.first.number);
        let titled = words(above.map_or("", |note| note.text).trim_start_matches(['#', '!']));
        let is_titled = page.heading.is_empty() && titled.clone().count() == sample.first()?.len();
        let names =
            if is_titled { &titled.map(str::to_lowercase).collect() } else { &page.heading };
        let find = |known: &[&str]| names.iter().position(|name| known.contains(&name.as_str()));
        if let Some((x, y)) = find(&["x", "col", "column"]).zip(find(&["y", "row"])) {
            let state = find(&["state", "alive", "live", "value"]);
            return Some(Self { x, y, state, count: names.len(), are_named: true });
        }
        let pairs = sample.iter().filter(|row| matches!(row[..], [Some(_), Some(_)])).count();
        // Two columns of 0 and 1 that name a cell twice are a matrix.
        let is_matrix = sample.iter().flatten().all(|field| matches!(field, Some(0 | 1)))
            && (1..sample.len()).any(|at| sample[..at].contains(&sample[at]));
        let is_list = page.spacing != Spacing::Packed && 2 * pairs > sample.len() && !is_matrix;
        is_list.then_some(Self { x: 0, y: 1, state: None, count: 2, are_named: false })
    }

    /// The cell of a record, and whether it is live.
    fn cell<'a>(&self, line: &Line<'a>, page: &Page<'a>) -> Result<([i64; 2], bool), Fault> {
        let mut room = [0; 4];
        if let Some(values) = room.get_mut(..self.count).and_then(|it| integers(line.text, it))
            && let state @ (0 | 1) = self.state.map_or(1, |at| values[at])
        {
            return Ok(([values[self.x], values[self.y]], state == 1));
        }
        let fields = page.fields(line);
        let number = |at: usize| fields.get(at).and_then(|field| whole_number(field));
        let has_more = !self.are_named && fields.iter().skip(2).any(|field| field != " ");
        let Some((x, y)) = number(self.x).zip(number(self.y)).filter(|_| !has_more) else {
            let cause = format_args!("expected two 64-bit coordinates, found {:.40?}", line.text);
            return Err(line.doubt(Remedy::SkippedLines, cause));
        };
        match self.state.map_or(Some(1), number) {
            Some(state @ (0 | 1)) => Ok(([x, y], state == 1)),
            _ => Err(line.fault(0, "expected 0 or 1 as the cell's state")),
        }
    }
}

pub(super) fn read(page: &Page<'_>, columns: &Columns, starts_exactly: bool) -> Result<Tree> {
    let mut cells = Builder::limited(1);
    // The first cell, and the least and the greatest coordinates of the others.
    let (mut first, mut least, mut most, mut count) = (None, i64::MAX, [i64::MIN; 2], 0);
    for line in page.rows() {
        let ([x, y], is_live) = columns.cell(&line, page)?;
        match first {
            None => first = Some([x, y]),
            Some(_) => (least, most) = (least.min(x).min(y), [most[0].max(x), most[1].max(y)]),
        }
        if is_live {
            cells.set_run(x, y, 1, 1)?;
            count += 1;
        }
    }
    let is_count_or_side =
        |&(number, _): &(i64, _)| number == count || number > most[0].max(most[1]);
    let may_be_size = first.is_some_and(|[width, height]| {
        let margins = [width.saturating_sub(most[0]), height.saturating_sub(most[1])];
        count > 1 && least >= 0 && margins[0].min(margins[1]) > 0 && margins[0].max(margins[1]) > 2
    });
    if let Some((_, line)) = page.numbers.last() {
        line.require(line.number < page.last.number, 0, "expected two coordinates")?;
        if !page.numbers.iter().any(is_count_or_side) {
            let cause =
                "this is neither a cell, nor the number of cells, nor the size of their grid";
            return Err(line.doubt(Remedy::SkippedLines, cause).into());
        }
    }
    if may_be_size && !starts_exactly && !columns.are_named {
        let cause = "this may be the size of the grid, or a lone cell";
        return Err(page.first.doubt(Remedy::SkippedLines, cause).into());
    }
    // They would be merged, though the other columns tell them apart, as generations do.
    let cause = "the table has several rows for one cell; keep those of one pattern";
    let tree = cells.finish()?;
    page.first.require(columns.count == 2 || tree.population() == count as u128, 0, cause)?;
    Ok(tree)
}

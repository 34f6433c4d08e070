//! Runs of cells, as RLE, MCell, dblife and Life 1.05 list them: `2.3A$`.

use gridlab_support::Line;

use crate::error::{Error, Result};
use crate::life::plane_count;
use crate::pattern::tree::Builder;

const TOO_LONG: &str = "this run is longer than the plane is wide";

pub(super) struct Pen {
    pub(super) cells: Builder,
    /// Where each row starts.
    pub(super) left: i64,
    pub(super) x: i64,
    pub(super) y: i64,
    /// The digits so far of the next run's length.
    pub(super) count: u64,
}

impl Pen {
    pub(super) fn new(states: u16, (x, y): (i64, i64)) -> Self {
        Self { cells: Builder::limited(plane_count(states)), left: x, x, y, count: 0 }
    }

    /// Paints the runs in part of a line, and returns it from the first symbol that is no digit, `$`
    /// or cell. `cell` gives the state and the length of the cell that starts some bytes.
    #[inline]
    pub(super) fn paint<'a>(
        &mut self,
        line: &Line<'_>,
        text: &'a str,
        mut cell: impl FnMut(&[u8]) -> Option<(u8, usize)>,
    ) -> Result<&'a str> {
        let mut rest = text.as_bytes();
        while let [byte, after @ ..] = rest {
            if byte.is_ascii_digit() {
                let count =
                    self.count.checked_mul(10).and_then(|it| it.checked_add((byte - b'0').into()));
                self.count = count
                    .ok_or_else(|| line.fault_at(&text[text.len() - rest.len()..], TOO_LONG))?;
                rest = after;
            } else if let Some((state, bytes)) = cell(rest) {
                let length = std::mem::take(&mut self.count).max(1);
                if state != 0 {
                    self.cells.set_run(self.x, self.y, length, state)?;
                }
                let Some(x) = self.x.checked_add_unsigned(length) else {
                    return Err(Error::Overflow);
                };
                (self.x, rest) = (x, &rest[bytes..]);
            } else if *byte == b'$' {
                self.next_row()?;
                rest = after;
            } else {
                break;
            }
        }
        Ok(&text[text.len() - rest.len()..])
    }

    /// Moves down by the count, or by one row.
    pub(super) fn next_row(&mut self) -> Result<()> {
        let rows = std::mem::take(&mut self.count).max(1);
        (self.x, self.y) = (self.left, self.y.checked_add_unsigned(rows).ok_or(Error::Overflow)?);
        Ok(())
    }

    /// Paints a line that is a row in `.` and `O` or `*`, and returns where it ends.
    pub(super) fn paint_row(&mut self, line: &Line<'_>) -> Result<i64> {
        let cell =
            |bytes: &[u8]| b".Oo*".contains(&bytes[0]).then_some(((bytes[0] != b'.').into(), 1));
        let (rest, end) = (self.paint(line, line.text, cell)?, self.x);
        if !rest.is_empty() {
            return Err(line
                .unexpected(rest, "a count, a dead cell (.) or a live one (O or *)")
                .into());
        }
        line.require(
            self.count == 0,
            line.text.len(),
            "the row is cut short: cells should follow",
        )?;
        self.next_row().map(|()| end)
    }
}

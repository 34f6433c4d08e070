//! Whether a series of populations has come to repeat, or to rise by the same steps.

/// A trend must last this many of its periods to count.
const MIN_PERIODS: usize = 4;

/// From `start` to the end of a series, each population gains as much in the next period as it did
/// in the last. The gain may differ from phase to phase, as when a puffer leaves beacons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Trend {
    pub(crate) start: usize,
    pub(crate) period: usize,
    /// The gain in one period, summed over all its phases.
    pub(crate) total_gain: i128,
}

impl Trend {
    /// The trend of the shortest period that holds for the last `min_length` populations.
    pub(crate) fn of(series: &[u64], min_length: usize) -> Option<Self> {
        (1..=series.len() / MIN_PERIODS).find_map(|period| {
            let gain = |at: usize| series[at + period].wrapping_sub(series[at]) as i64;
            let last_break =
                (0..series.len() - 2 * period).rfind(|&at| gain(at) != gain(at + period));
            let start = last_break.map_or(0, |at| at + 1);
            (series.len() - start >= min_length.max(MIN_PERIODS * period)).then(|| {
                let total_gain = (start..start + period).map(|at| i128::from(gain(at))).sum();
                Self { start, period, total_gain }
            })
        })
    }

    /// The population at `at`, which is past `start`, if the trend goes on.
    pub(crate) fn forecast(&self, series: &[u64], at: usize) -> i128 {
        let (periods, phase) = ((at - self.start) / self.period, (at - self.start) % self.period);
        let [first, second] =
            [0, self.period].map(|by| i128::from(series[self.start + phase + by]));
        first + (second - first) * periods as i128
    }

    /// Catagolue's name for linear growth, from a series with a population for each generation.
    pub(crate) fn apgcode(&self, series: &[u64]) -> String {
        let (series, period) = (&series[self.start..], self.period);
        // The digest is of sums that wrap at 32 bits.
        let rise = |at: usize, apart: usize| series[at + apart].wrapping_sub(series[at]) as i32;
        let gains_repeat =
            |apart| (0..period).all(|at| rise(at, period) == rise(at + apart, period));
        let short = (1..period).find(|&apart| period % apart == 0 && gains_repeat(apart));
        let short = short.unwrap_or(period);
        let [sum, squares, cubes] = [1, 2, 3].map(|power| {
            (0..period).map(|at| rise(at, short).wrapping_pow(power)).fold(0, i32::wrapping_add)
        });
        format!("yl{period}_{short}_{sum}_{:x}", md5::compute(format!("{squares}#{cubes}")))
    }
}

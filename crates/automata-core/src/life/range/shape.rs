//! The neighbourhoods of Larger than Life: what follows the `N` of a rule.

use std::ops::RangeInclusive;

const MAX_RANGE: usize = 500;
const MAX_GAUSSIAN_RANGE: usize = 50;

pub(super) struct Shape {
    /// How far it reaches, which for triangles is twice the range that the rule gives.
    pub(super) range: usize,
    /// A square, row by row. A triangular shape is this way up where `x + y` is even.
    pub(super) weights: Vec<i16>,
    pub(super) is_triangular: bool,
    pub(super) state_weights: Option<Vec<u8>>,
    /// Whether the rule gives the centre's weight. If not, a live centre counts for one more.
    pub(super) weighs_centre: bool,
}

impl Shape {
    /// `text` is in lower case.
    pub(super) fn parse(text: &str, range: usize, states: u16) -> Result<Self, String> {
        let most = match text {
            "g" => MAX_GAUSSIAN_RANGE,
            "l" => MAX_RANGE / 2,
            _ => MAX_RANGE,
        };
        if !(1..=most).contains(&range) {
            return Err(format!("the range must be from 1 to {most}"));
        }
        let r = range as i32;
        let within = |has: &dyn Fn(i32, i32) -> bool| Self::of(range, |x, y| has(x, y).into());
        Ok(match text {
            "m" => within(&|_, _| true),
            "n" => within(&|x, y| x.abs() + y.abs() <= r),
            "c" => within(&|x, y| x * x + y * y <= r * r + r),
            "2" => within(&|x, y| x * x + y * y <= r * r),
            "b" => within(&|x, y| (x + y) % 2 != 0),
            "d" => within(&|x, y| (x + y) % 2 == 0),
            "+" => within(&|x, y| x == 0 || y == 0),
            "x" => within(&|x, y| x.abs() == y.abs()),
            "*" => within(&|x, y| x == 0 || y == 0 || x.abs() == y.abs()),
            "#" => within(&|x, y| x.abs() == 1 || y.abs() == 1),
            "h" => within(&|x, y| (x - y).abs() <= r),
            "a" => within(&|x, y| x == 0 || y == 0 || x == y),
            "3" => within(&|x, y| (x == 0 && y < 0) || (y == 0 && x < 0) || (x == y && x > 0)),
            "l" => {
                let half_width = |y: i32| if y < 0 { 2 * r + 1 + y } else { 2 * r - y };
                let has = |x: i32, y: i32| y.abs() <= r && x.abs() <= half_width(y);
                Self { is_triangular: true, ..Self::of(2 * range, |x, y| has(x, y).into()) }
            }
            "g" => {
                let mut shape =
                    Self::of(range, |x, y| ((r + 1 - x.abs()) * (r + 1 - y.abs())) as i16);
                shape.weights[2 * range * (range + 1)] = ((r + 1) * (r + 1) + 1) as i16;
                shape
            }
            _ => Self::spelt_out(text, range, states)?,
        })
    }

    fn of(range: usize, weight: impl Fn(i32, i32) -> i16) -> Self {
        let span = || -(range as i32)..=range as i32;
        let cells = span().flat_map(|y| span().map(move |x| (x, y)));
        let weights = cells.map(|(x, y)| if (x, y) == (0, 0) { 1 } else { weight(x, y) }).collect();
        Self { range, weights, is_triangular: false, state_weights: None, weighs_centre: false }
    }

    /// `@` and a bit a neighbour; or `W`, a weight a cell, and perhaps a comma and one a state.
    /// A last `H` only says how to draw it, and a last `L` makes it triangular.
    fn spelt_out(text: &str, range: usize, states: u16) -> Result<Self, String> {
        let bare = text.strip_suffix(['h', 'l']).unwrap_or(text);
        let cells = (2 * range + 1).pow(2);
        let mut shape = Self { is_triangular: text.ends_with('l'), ..Self::of(range, |_, _| 0) };
        if let Some(bits) = bare.strip_prefix('@') {
            let digits = hexadecimal(bits, &[cells / 4], "N@")?;
            let bits =
                digits.into_iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1));
            shape.weights = bits.map(i16::from).collect();
            shape.weights.insert(cells / 2, 1);
        } else if let Some(weights) = bare.strip_prefix('w') {
            let (weights, of_states) =
                weights.split_once(',').map_or((weights, None), |(a, b)| (a, Some(b)));
            let digits = hexadecimal(weights, &[cells, 2 * cells], "NW")?;
            // The highest bit is the sign.
            let signed = |digits: &[u8]| {
                let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit);
                if digits[0] < 8 { i16::from(size) } else { -i16::from(size) }
            };
            shape.weights = digits.chunks(digits.len() / cells).map(signed).collect();
            let of_states = of_states
                .map(|text| hexadecimal(text, &[states.into()], "the list of state weights"));
            (shape.state_weights, shape.weighs_centre) = (of_states.transpose()?, true);
        } else {
            return Err(
                "the neighbourhood after N is one of M N C 2 B D + X * # H A 3 L G @ W".to_owned()
            );
        }
        Ok(shape)
    }

    pub(super) fn side(&self) -> usize {
        2 * self.range + 1
    }

    /// What a cell in this state counts for, before its place is weighed.
    pub(super) fn value(&self, state: u8) -> i64 {
        match &self.state_weights {
            Some(weights) => weights.get(usize::from(state)).map_or(0, |&weight| weight.into()),
            None => (state == 1).into(),
        }
    }

    /// The least and the greatest count.
    pub(super) fn counts(&self) -> RangeInclusive<i64> {
        let greatest = (0..=u8::MAX).map(|state| self.value(state)).fold(1, i64::max);
        let sum = |part: fn(i16, i16) -> i16| -> i64 {
            self.weights.iter().map(|&weight| i64::from(part(weight, 0)) * greatest).sum()
        };
        sum(i16::min)..=sum(i16::max)
    }
}

fn hexadecimal(text: &str, lengths: &[usize], what: &str) -> Result<Vec<u8>, String> {
    let digits: Option<Vec<u8>> =
        text.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
    digits.filter(|digits| lengths.contains(&digits.len())).ok_or_else(|| {
        let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
        format!("{what} takes {} hexadecimal digits here", lengths.join(" or "))
    })
}

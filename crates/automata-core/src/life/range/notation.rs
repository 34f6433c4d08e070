//! The notations of Larger than Life: MCell's `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's
//! `5,34,45,34,58`, and HROT's `R5,C2,S33-57,B34-45`, which takes lists. Catagolue writes the
//! last as `r5b34t45s33t57`.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::{RangeRule, Shape, merged};
use crate::error::excerpt;

type Counts = Vec<RangeInclusive<i64>>;

/// Whether the text is meant for this family, well formed or not.
pub(in crate::life) fn is_range_rule(text: &str) -> bool {
    let digits = text.strip_prefix(['R', 'r']).unwrap_or(text);
    digits.split_once(',').is_some_and(|(range, _)| range.parse::<u64>().is_ok())
        || from_catagolue(&text.to_ascii_lowercase()).is_some()
}

fn from_catagolue(text: &str) -> Option<String> {
    let (range, rest) = text.strip_prefix('r')?.split_once('b')?;
    let (births, survivals) = rest.split_once('s')?;
    let span = |text: &str| {
        let (least, most) = text.split_once('t')?;
        Some(format!("{}-{}", least.parse::<u32>().ok()?, most.parse::<u32>().ok()?))
    };
    Some(format!("r{},c0,s{},b{}", range.parse::<u32>().ok()?, span(survivals)?, span(births)?))
}

pub(in crate::life) fn parse(text: &str) -> Result<RangeRule, String> {
    let text = text.to_ascii_lowercase();
    let text = from_catagolue(&text).unwrap_or(text);
    if !text.starts_with('r') {
        let [range, b_least, b_most, s_least, s_most] = text.split(',').collect::<Vec<_>>()[..]
        else {
            return Err("Evans's notation has five numbers, as in 5,34,45,34,58".to_owned());
        };
        return parse(&format!("r{range},c0,m1,s{s_least}..{s_most},b{b_least}..{b_most},nm"));
    }
    let (lists, shape_text) = text.split_once(",n").unwrap_or((&text, "m"));
    let expected = || "expected parts as in R5,C0,M1,S34..58,B34..45,NM or R5,C2,S33-57,B34-45";
    let (sizes, lists) = lists.split_once(",s").ok_or_else(expected)?;
    let (survivals, births) = lists.split_once(",b").ok_or_else(expected)?;
    let (range, states) = sizes[1..].split_once(",c").ok_or_else(expected)?;
    let (states, middle) = match states.split_once(",m") {
        None => (states, None),
        Some((states, middle @ ("0" | "1"))) => (states, Some(i64::from(middle == "1"))),
        Some(_) => return Err("M must be 0 or 1".to_owned()),
    };
    let states = states.parse::<u16>().ok().filter(|&states| states <= 256);
    let states = states.ok_or("C, the number of states, must be from 0 to 256")?.max(2);
    let range = range.parse().unwrap_or(usize::MAX);
    let shape = Shape::parse(shape_text, range, states)?;

    // The counts here always include the centre.
    let shift = i64::from(!shape.weighs_centre && middle != Some(1));
    let most = shape.counts().end() - shift;
    let [births, survivals] = [("B", births), ("S", survivals)]
        .map(|(label, list)| counts(list, most).map_err(|cause| format!("{label} {cause}")));
    let (births, survivals) = (births?, survivals?);

    let states_text = if states == 2 { 0 } else { states };
    let shape_text = shape_text.to_uppercase();
    let name = match (middle, &survivals[..], &births[..]) {
        (Some(middle), [survival], [birth]) => {
            let [survival, birth] =
                [survival, birth].map(|range| format!("{}..{}", range.start(), range.end()));
            format!("R{range},C{states_text},M{middle},S{survival},B{birth},N{shape_text}")
        }
        (Some(_), ..) => {
            return Err("with M, each of S and B is one range, as in S34..58".to_owned());
        }
        (None, ..) => {
            let shape = if shape_text == "M" { String::new() } else { format!(",N{shape_text}") };
            format!("R{range},C{states_text},S{},B{}{shape}", print(&survivals), print(&births))
        }
    };
    let shifted =
        survivals.iter().map(|range| range.start() + shift..=range.end() + shift).collect();
    Ok(RangeRule {
        name,
        states,
        shape,
        conditions: [births, shifted],
        shift,
        sums: OnceLock::new(),
    })
}

fn counts(list: &str, most: i64) -> Result<Counts, String> {
    let range = |item: &str| {
        let (first, last) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        match [first, last].map(str::parse::<u32>) {
            [Ok(first), Ok(last)] if first <= last && i64::from(last) <= most => {
                Ok(first.into()..=last.into())
            }
            _ => Err(format!("takes rising counts from 0 to {most}, not {:?}", excerpt(item))),
        }
    };
    let items = list.split(',').filter(|item| !item.is_empty());
    let mut ranges: Counts = items.map(range).collect::<Result<_, _>>()?;
    ranges.sort_unstable_by_key(|range| *range.start());
    Ok(merged(ranges.into_iter()))
}

fn print(counts: &Counts) -> String {
    let range = |range: &RangeInclusive<i64>| match (range.start(), range.end()) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    counts.iter().map(range).collect::<Vec<_>>().join(",")
}

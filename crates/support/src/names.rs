//! Matching a name that a person typed.

/// The letters and digits of a name, in lower case: `Brian's Brain` and `brians-brain` agree, as do
/// `A*` and `a-star`, and `Trémaux` and `tremaux`.
pub fn folded(name: &str) -> String {
    let spelt_out = name.to_lowercase().replace('é', "e").replace('*', "star");
    spelt_out.chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

/// The choice that is most like what was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nearest<'a> {
    /// The choice, as it was given.
    pub name: &'a str,
    /// The edits between the [`folded`] names. A name that is part of the other counts as one.
    pub distance: usize,
}

/// The first of the nearest choices, if there are any.
pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<Nearest<'a>> {
    let typed = folded(typed);
    let measured = choices.into_iter().map(|name| {
        let choice = folded(name);
        let is_part = typed.len() >= 3 && (choice.contains(&typed) || typed.contains(&choice));
        let edits = strsim::levenshtein(&typed, &choice);
        (Nearest { name, distance: if is_part { edits.min(1) } else { edits } }, edits)
    });
    measured.min_by_key(|&(near, edits)| (near.distance, edits)).map(|(near, _)| near)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_parts_find_their_name() {
        let choices = ["a-star", "glider", "gosper-glider-gun"];
        let near = |typed| nearest(typed, choices).map(|near| (near.name, near.distance));
        assert_eq!(near("A*"), Some(("a-star", 0)));
        assert_eq!(near("gilder"), Some(("glider", 2)));
        assert_eq!(near("Gosper"), Some(("gosper-glider-gun", 1)));
        assert_eq!(near("gosper-glider-gu"), Some(("gosper-glider-gun", 1)));
        assert_eq!(nearest("glider", []), None);
    }
}

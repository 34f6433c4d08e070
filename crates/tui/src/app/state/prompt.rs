//! A line to type in, over a list of choices that it narrows.

use super::line::{TypedLine, narrowed};
use super::question::Question;

pub(crate) struct Choice {
    pub(crate) name: String,
    pub(crate) note: &'static str,
}

pub(crate) struct Prompt {
    pub(crate) question: Question,
    pub(crate) line: TypedLine,
    pub(crate) choices: Vec<Choice>,
    /// Among the matches. Without one, the answer is what was typed.
    pub(crate) selected: Option<usize>,
    pub(crate) error: Option<String>,
}

impl Prompt {
    /// With the choice called `current` selected, if there is one.
    pub(crate) fn new(question: Question, current: &str) -> Self {
        let choice = |(name, note): (&str, _)| Choice { name: name.to_owned(), note };
        let choices = question.choices().into_iter().map(choice).collect();
        Self::among(question, choices, current)
    }

    pub(crate) fn among(question: Question, mut choices: Vec<Choice>, current: &str) -> Self {
        let is_current = |choice: &Choice| {
            !current.is_empty() && (choice.name == current || choice.note == current)
        };
        if question.is_literal(current) && !current.is_empty() && !choices.iter().any(is_current) {
            choices.insert(0, Choice { name: current.to_owned(), note: "" });
        }
        let selected = choices.iter().position(is_current).or((!choices.is_empty()).then_some(0));
        Self { question, line: TypedLine::default(), choices, selected, error: None }
    }

    /// With this typed already.
    pub(crate) fn filled(question: Question, text: &str) -> Self {
        let mut prompt = Self { line: TypedLine::new(text), ..Self::new(question, "") };
        prompt.narrow();
        prompt
    }

    pub(crate) fn matches(&self) -> Vec<&Choice> {
        let names = self.choices.iter().map(|choice| &choice.name);
        narrowed(names, self.line.text().trim()).into_iter().map(|at| &self.choices[at]).collect()
    }

    /// To be called when the line has changed.
    pub(crate) fn narrow(&mut self) {
        let is_literal = self.question.is_literal(self.line.text());
        self.selected = (!is_literal && !self.matches().is_empty()).then_some(0);
        self.error = None;
    }

    pub(crate) fn select_next(&mut self, is_forwards: bool) {
        let count = self.matches().len();
        self.selected = (count > 0).then(|| match (self.selected, is_forwards) {
            (Some(at), true) => (at + 1) % count,
            (None, true) => 0,
            (at, false) => (at.unwrap_or(0) + count - 1) % count,
        });
    }

    pub(crate) fn answer(&self) -> String {
        let choice = self.selected.and_then(|at| self.matches().get(at).copied());
        choice.map_or(self.line.text().trim(), |choice| &choice.name).to_owned()
    }
}

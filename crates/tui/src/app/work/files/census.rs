//! A saved census, as a list of finds that each lead to a soup.

use automata_core::{Error, Finds, ObjectCount, Pattern};

use super::{Document, PatternDocument, Preview};
use crate::app::text::count;

pub(crate) struct CensusDocument {
    pub(crate) title: String,
    /// The rarest objects come first, and the longest-lived soups last.
    pub(crate) finds: Vec<Find>,
    saved: Finds,
}

pub(crate) struct Find {
    /// What it is listed under, and so what typing matches.
    pub(crate) name: String,
    /// Its line in the list.
    pub(crate) label: String,
    /// There is none for a soup that is listed for its long life.
    object: Option<ObjectCount>,
    soup: String,
}

impl CensusDocument {
    pub(super) fn new(saved: Finds, title: String) -> Self {
        let objects = saved.objects();
        let width = objects.first().map_or(0, |commonest| count(commonest.count(), 9).len());
        let find = |name: String, object: Option<ObjectCount>, soup| {
            let total = object.as_ref().map(|object| count(object.count(), 9)).unwrap_or_default();
            Find { label: format!("{total:>width$} {name}"), name, object, soup }
        };
        let objects = objects.into_iter().rev().map(|object| {
            let name = Vec::from_iter(object.name().into_iter().chain([object.apgcode()]));
            let soup = object.samples().first().cloned().unwrap_or_default();
            find(name.join(" "), Some(object), soup)
        });
        let lives = saved.census().into_iter().flat_map(|census| census.longest_lived());
        let lives =
            lives.map(|(soup, age)| find(format!("lifespan {}", count(age, 9)), None, soup));
        Self { title, finds: objects.chain(lives).collect(), saved }
    }

    /// The first soup that leaves the find.
    pub(crate) fn soup(&self, find: &Find) -> Result<PatternDocument, Error> {
        let soup = self.saved.soup(&find.soup)?.with_name(&find.soup);
        let remark = format!("the soup of {}; o lists the finds", find.name);
        Ok(PatternDocument {
            warnings: vec![remark],
            ..PatternDocument::new(soup, find.soup.clone())
        })
    }

    /// The object alone, or its soup if its code holds no picture, as with growth.
    pub(crate) fn object(&self, find: &Find) -> Result<PatternDocument, Error> {
        let Some(cells) = self.cells(find) else { return self.soup(find) };
        Ok(PatternDocument::new(cells?.with_name(&find.name), find.name.clone()))
    }

    pub(crate) fn preview(&self, find: &Find) -> Preview {
        let shown = match self.cells(find) {
            Some(cells) => {
                cells.map(|it| it.with_name(&format!("first in {}: {}", find.soup, find.name)))
            }
            None => self
                .saved
                .soup(&find.soup)
                .map(|it| it.with_name(&format!("its soup, {}", find.soup))),
        };
        match shown.map(|pattern| PatternDocument::new(pattern, String::new())) {
            Ok(document) => Preview::Document(Document::Pattern(Box::new(document))),
            Err(cause) => Preview::Note(cause.to_string()),
        }
    }

    fn cells(&self, find: &Find) -> Option<Result<Pattern, Error>> {
        let code =
            find.object.as_ref().map(ObjectCount::apgcode).filter(|it| it.starts_with('x'))?;
        Some(Pattern::from_apgcode(code).and_then(|it| it.with_rule(self.saved.rule().clone())))
    }
}

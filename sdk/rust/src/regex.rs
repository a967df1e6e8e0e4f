//! Java's regular expressions, run natively by the host.

use crate::abi;
use crate::wire::Fields;
use std::io;
use std::ops::Range;

const EVERY_MATCH: i32 = 0;

/// A checked pattern. Its flags are inline, as in `(?i)`.
#[derive(Clone, Debug)]
pub struct Regex {
    pattern: String,
    names: Vec<String>,
}

/// One match's groups, of which 0 is the whole.
#[derive(Clone, Debug)]
pub struct Match<'t> {
    text: &'t str,
    spans: Vec<Option<Range<usize>>>,
}

impl<'t> Match<'t> {
    /// Gives a group's place in bytes, if it took part.
    pub fn span(&self, group: usize) -> Option<Range<usize>> {
        self.spans.get(group)?.clone()
    }

    pub fn group(&self, group: usize) -> Option<&'t str> {
        self.text.get(self.span(group)?)
    }
}

impl Regex {
    pub fn new(pattern: &str) -> io::Result<Self> {
        let names = Fields(&abi::fetch(|out| abi::regex_groups(pattern, out))?).list(Fields::text);
        Ok(Regex { pattern: pattern.into(), names })
    }

    /// Gives the names from group 0 on, empty for those without one.
    pub fn group_names(&self) -> &[String] {
        &self.names
    }

    /// Says whether it matches all of the text.
    pub fn matches(&self, text: &str) -> io::Result<bool> {
        Ok(abi::check(abi::regex_match(&self.pattern, text, 1))? != 0)
    }

    pub fn found_in(&self, text: &str) -> io::Result<bool> {
        Ok(abi::check(abi::regex_match(&self.pattern, text, 0))? != 0)
    }

    pub fn find<'t>(&self, text: &'t str) -> io::Result<Option<Match<'t>>> {
        Ok(self.search(text, 1)?.pop())
    }

    pub fn find_all<'t>(&self, text: &'t str) -> io::Result<Vec<Match<'t>>> {
        self.search(text, EVERY_MATCH)
    }

    /// The replacement has `$1`, `${name}`, and `\` to escape a character.
    pub fn replace_first(&self, text: &str, replacement: &str) -> io::Result<String> {
        self.replace(text, replacement, 1)
    }

    pub fn replace_all(&self, text: &str, replacement: &str) -> io::Result<String> {
        self.replace(text, replacement, EVERY_MATCH)
    }

    fn search<'t>(&self, text: &'t str, limit: i32) -> io::Result<Vec<Match<'t>>> {
        let record = abi::fetch(|out| abi::regex_find(&self.pattern, text, limit, out))?;
        let mut fields = Fields(&record);
        let mut found = Vec::new();
        while !fields.0.is_empty() {
            let spans = self.names.iter().map(|_| {
                let (start, end) = (fields.number(), fields.number());
                (start >= 0).then_some(start as usize..end as usize)
            });
            found.push(Match { text, spans: spans.collect() });
        }
        Ok(found)
    }

    fn replace(&self, text: &str, replacement: &str, limit: i32) -> io::Result<String> {
        abi::fetch(|out| abi::regex_replace(&self.pattern, text, replacement, limit, out)).map(abi::text)
    }
}

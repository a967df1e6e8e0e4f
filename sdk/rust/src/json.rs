//! Writing JSON. To read it, see [`crate::jsonpath`].

use std::fmt::{self, Display, Write};

/// Displays a text as a JSON string.
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        let mut rest = self.0;
        while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
            out.write_str(&rest[..at])?;
            match rest.as_bytes()[at] {
                control @ ..b' ' => write!(out, "\\u{control:04x}")?,
                mark => write!(out, "\\{}", char::from(mark))?,
            }
            rest = &rest[at + 1..];
        }
        write!(out, "{rest}\"")
    }
}

/// Part of a manifest: its fields, with their values as JSON.
#[derive(Clone, Debug, Default)]
pub(crate) struct Object(std::collections::BTreeMap<&'static str, String>);

impl Object {
    pub fn set(mut self, field: &'static str, json: impl Display) -> Self {
        self.0.insert(field, json.to_string());
        self
    }

    pub fn push(mut self, field: &'static str, json: impl Display) -> Self {
        let list = self.0.entry(field).or_default();
        let separator = if list.pop().is_some() { ',' } else { '[' };
        *list += &format!("{separator}{json}]");
        self
    }
}

impl Display for Object {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fields: Vec<_> = self.0.iter().map(|(field, json)| format!("\"{field}\":{json}")).collect();
        write!(out, "{{{}}}", fields.join(","))
    }
}

use crate::wire::{Fields, Record};
use crate::{FlowFile, Info, Scope, State, abi};
use std::io;

/// Compiled Expression Language, which the host evaluates.
#[derive(Clone, Copy, Debug)]
pub struct Expression(pub(crate) i32);

/// What an expression is evaluated against. A `&FlowFile` converts to it.
#[derive(Clone, Copy, Default)]
pub struct Inputs<'a> {
    pub file: Option<&'a FlowFile<'a>>,
    /// Facts and attributes to stand in for a FlowFile.
    pub stand_in: Option<(Info, &'a [(&'a str, &'a str)])>,
    /// More names, such as a regex's groups.
    pub extra: &'a [(&'a str, &'a str)],
    /// Answers `getStateValue`.
    pub state: Option<&'a State<'a>>,
    /// Is applied to each expression's result, and not to the literal text around it.
    pub escape: Option<&'a dyn Fn(&str) -> String>,
}

impl<'a, 's: 'a> From<&'a FlowFile<'s>> for Inputs<'a> {
    fn from(file: &'a FlowFile<'s>) -> Self {
        Inputs { file: Some(file), ..Inputs::default() }
    }
}

impl Inputs<'_> {
    fn record(&self) -> Record {
        const STAND_IN: i64 = 4;
        const IN_PARTS: i64 = 8;
        let state = match self.state.map(|state| state.scope) {
            None => 0,
            Some(Scope::Node) => 1,
            Some(Scope::Cluster) => 2,
        };
        let flags = state | self.stand_in.map_or(0, |_| STAND_IN) | self.escape.map_or(0, |_| IN_PARTS);
        if flags == 0 && self.extra.is_empty() {
            return Record::default();
        }
        let record = Record::default().number(flags).pairs(self.extra);
        let Some((info, attributes)) = self.stand_in else { return record };
        let facts = [info.id as i64, info.size as i64, info.entered, info.lineage_start, info.queued];
        facts.into_iter().fold(record, Record::number).pairs(attributes)
    }
}

impl Expression {
    /// Compiles one that sees only its inputs. An instance may compile 1,000, so keep them.
    pub fn compile(text: &str) -> io::Result<Self> {
        abi::check(abi::compile(text)).map(Expression)
    }

    /// Says whether it is one expression that gives true or false.
    pub fn is_predicate(self) -> bool {
        abi::is_predicate(self.0) != 0
    }

    pub fn eval<'a>(self, inputs: impl Into<Inputs<'a>>) -> io::Result<String> {
        let inputs = inputs.into();
        let file = inputs.file.map_or(0, |file| file.handle);
        let result = abi::fetch(|out| abi::evaluate(self.0, file, inputs.record().0, out))?;
        let Some(escape) = inputs.escape else { return Ok(abi::text(result)) };
        let parts: Vec<String> = Fields(&result).list(Fields::text);
        Ok(parts.into_iter().enumerate().map(|(i, part)| if i % 2 == 1 { escape(&part) } else { part }).collect())
    }
}

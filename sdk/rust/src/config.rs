use crate::wire::Fields;
use crate::{Expression, Inputs, abi};
use std::borrow::Cow;
use std::fmt::{self, Display};
use std::io;
use std::str::FromStr;

/// The NiFi line whose meaning the settings have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    NiFi2 = 0,
    NiFi1 = 1,
}

/// A component's settings, which have passed its descriptor's checks.
#[derive(Clone)]
pub struct Config {
    pub dialect: Dialect,
    /// The host only wants to know whether the settings are good.
    pub validating: bool,
    pub annotation: String,
    /// The properties that the user added, by name.
    pub dynamic: Vec<Value>,
    declared: Vec<Value>,
}

impl Config {
    pub(crate) fn read() -> Self {
        const IS_SET: i64 = 1;
        const IS_DYNAMIC: i64 = 2;
        let record = abi::fetch_sure(abi::config);
        let mut fields = Fields(&record);
        let dialect = if fields.number() == Dialect::NiFi1 as i64 { Dialect::NiFi1 } else { Dialect::NiFi2 };
        let (validating, annotation) = (fields.number() != 0, fields.text());
        let (mut declared, mut dynamic) = (Vec::new(), Vec::new());
        for _ in 0..fields.number() {
            let (name, text, flags, handle) = (fields.text(), fields.text(), fields.number(), fields.number());
            let expression = (handle != 0).then_some(Expression(handle as i32));
            let list = if flags & IS_DYNAMIC != 0 { &mut dynamic } else { &mut declared };
            list.push(Value { name, text, is_set: flags & IS_SET != 0, expression });
        }
        Config { dialect, validating, annotation, dynamic, declared }
    }

    /// Gives a declared property's value, and panics on any other name.
    #[track_caller]
    pub fn get(&self, name: &str) -> &Value {
        match self.declared.iter().find(|value| value.name == name) {
            Some(value) => value,
            None => panic!("property {name:?} is not declared"),
        }
    }
}

/// A property's setting, or its default.
#[derive(Clone)]
pub struct Value {
    pub name: String,
    pub is_set: bool,
    /// It has its parameters filled in. See [`crate::units`] for durations and sizes.
    pub text: String,
    /// There is none if the text is the value.
    pub expression: Option<Expression>,
}

impl Value {
    /// Gives the value for a FlowFile, or for other [`Inputs`].
    pub fn eval<'a>(&self, inputs: impl Into<Inputs<'a>>) -> io::Result<Cow<'_, str>> {
        let Some(expression) = self.expression else { return Ok(Cow::Borrowed(&self.text)) };
        let named = |error| io::Error::other(format!("property {:?}: {error}", self.name));
        expression.eval(inputs).map(Cow::Owned).map_err(named)
    }

    /// Reads a number, or gives `None` if it is not set.
    pub fn parse<T: FromStr<Err: Display>>(&self) -> Result<Option<T>, Rejection> {
        let parsed = self.is_set.then(|| self.text.trim().parse()).transpose();
        parsed.map_err(|error| Rejection::invalid(&self.name, error))
    }

    /// Reads a [`crate::Kind::Boolean`].
    pub fn is_true(&self) -> bool {
        self.text.trim().eq_ignore_ascii_case("true")
    }
}

/// The error for bad settings, which the host shows beside their properties.
#[derive(Clone, Debug)]
pub struct Rejection(Vec<Fault>);

#[derive(Clone, Debug)]
struct Fault {
    property: String,
    reason: String,
    unsupported: bool,
}

impl Rejection {
    pub fn invalid(property: &str, reason: impl Display) -> Self {
        Rejection(vec![Fault { property: property.into(), reason: reason.to_string(), unsupported: false }])
    }

    /// For a setting that NiFi would accept.
    pub fn unsupported(property: &str, reason: impl Display) -> Self {
        Rejection(vec![Fault { property: property.into(), reason: reason.to_string(), unsupported: true }])
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub(crate) fn report(&self) {
        for fault in &self.0 {
            abi::reject(&fault.property, &fault.reason, fault.unsupported.into());
        }
    }
}

impl Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let faults: Vec<_> = self.0.iter().map(|f| format!("property {:?}: {}", f.property, f.reason)).collect();
        out.write_str(&faults.join("; "))
    }
}

impl std::error::Error for Rejection {}

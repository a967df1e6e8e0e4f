use crate::json::{Object, Quoted};
use crate::{Config, Descriptor, FlowFile, Result, Session};
use std::borrow::Cow;

/// Does one component's work. Each concurrent task has its own, in a memory of its own.
pub trait Processor {
    fn start(&mut self) -> Result {
        Ok(())
    }

    /// An error or a panic undoes all since the last [`Session::settle`], and
    /// sends the FlowFile at fault to `failure`.
    fn trigger(&mut self, session: &mut Session) -> Result;

    fn stop(&mut self) -> Result {
        Ok(())
    }
}

impl<F: FnMut(&mut Session) -> Result> Processor for F {
    fn trigger(&mut self, session: &mut Session) -> Result {
        self(session)
    }
}

/// A processor that gives each FlowFile one outcome, such as a relationship's name.
pub fn each<O: Into<Outcome>>(mut work: impl FnMut(&Session, &mut FlowFile) -> Result<O>) -> impl Processor {
    move |session: &mut Session| session.each(&mut work)
}

/// What becomes of a FlowFile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Transfer(Cow<'static, str>),
    Requeue,
    Remove,
    /// Keeps it, as it was queued, in a bin of this name.
    Hold(String),
    /// Sets it aside, as [`Session::park`] does.
    Park(Option<i64>),
}

impl<T: Into<Cow<'static, str>>> From<T> for Outcome {
    fn from(relationship: T) -> Self {
        Outcome::Transfer(relationship.into())
    }
}

type Constructor = Box<dyn FnOnce(Config) -> Result<Box<dyn Processor>>>;

/// What a module offers. Give it to [`crate::export!`].
#[must_use]
pub struct Plugin {
    pub(crate) manifest: Object,
    pub(crate) constructors: Vec<Constructor>,
}

impl Plugin {
    pub fn new(name: &str, version: &str) -> Self {
        let manifest = Object::default().set("abi", 1).set("name", Quoted(name)).set("version", Quoted(version));
        Plugin { manifest, constructors: Vec::new() }
    }

    /// Suggests a grant, such as `connect:api.example.com:443`. That does not give it.
    pub fn grant(mut self, grant: &str) -> Self {
        self.manifest = self.manifest.push("grants", Quoted(grant));
        self
    }

    /// Adds a type. `new` is also how settings are validated: see [`crate::Rejection`].
    pub fn processor<P: Processor + 'static>(
        mut self,
        descriptor: Descriptor,
        new: impl FnOnce(Config) -> Result<P> + 'static,
    ) -> Self {
        self.manifest = self.manifest.push("processors", descriptor.0);
        self.constructors.push(Box::new(|config| Ok(Box::new(new(config)?))));
        self
    }
}

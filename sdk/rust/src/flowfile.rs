use crate::wire::Fields;
use crate::{Session, abi};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// Attributes and content, which the host keeps. It lasts until its session settles.
#[derive(Debug)]
#[must_use = "a FlowFile must be transferred, requeued, held or removed"]
pub struct FlowFile<'s> {
    pub(crate) handle: i32,
    session: PhantomData<&'s Session>,
}

/// A FlowFile's facts. Its times are Unix milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub id: u64,
    pub size: u64,
    pub entered: i64,
    pub lineage_start: i64,
    pub queued: i64,
}

impl FlowFile<'_> {
    pub(crate) fn new(handle: i32) -> Self {
        FlowFile { handle, session: PhantomData }
    }

    /// Gives an attribute. Any bytes of it that are not UTF-8 become U+FFFD.
    pub fn get(&self, name: &str) -> Option<String> {
        abi::lookup(|out| abi::attribute_get(self.handle, name, out))
    }

    /// Sets an attribute, whose name may not be empty. `uuid` does not change.
    pub fn set(&mut self, name: &str, value: &str) {
        abi::attribute_set(self.handle, name, value);
    }

    /// Deletes an attribute. `uuid`, `filename` and `path` stay.
    pub fn delete(&mut self, name: &str) {
        abi::attribute_delete(self.handle, name);
    }

    pub fn attributes(&self) -> BTreeMap<String, String> {
        Fields(&abi::fetch_sure(|out| abi::attribute_all(self.handle, out))).pairs()
    }

    pub fn info(&self) -> Info {
        let record = abi::fetch_sure(|out| abi::info(self.handle, out));
        let mut fields = Fields(&record);
        Info {
            id: fields.number() as u64,
            size: fields.number() as u64,
            entered: fields.number(),
            lineage_start: fields.number(),
            queued: fields.number(),
        }
    }

    /// Delays it by the Penalty Duration.
    pub fn penalize(&mut self) {
        abi::penalize(self.handle);
    }
}

use crate::wire::Fields;
use crate::{Session, abi};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// Who shares a processor's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Node = 0,
    Cluster = 1,
}

/// Keys and values whose changes commit with the session.
pub struct State<'s> {
    pub(crate) scope: Scope,
    session: PhantomData<&'s Session>,
}

impl State<'_> {
    pub(crate) fn open(scope: Scope) -> Self {
        abi::state_open(scope as i32);
        State { scope, session: PhantomData }
    }

    pub fn get(&self, key: &str) -> Option<String> {
        abi::lookup(|out| abi::state_get(self.scope as i32, key, out))
    }

    pub fn set(&self, key: &str, value: &str) {
        abi::state_set(self.scope as i32, key, value);
    }

    pub fn delete(&self, key: &str) {
        abi::state_delete(self.scope as i32, key);
    }

    pub fn all(&self) -> BTreeMap<String, String> {
        Fields(&abi::fetch_sure(|out| abi::state_all(self.scope as i32, out))).pairs()
    }
}

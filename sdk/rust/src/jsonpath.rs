//! NiFi's JSONPath, run natively by the host.

use crate::exports::{CALLS, SETTLES};
use crate::{FlowFile, abi};
use std::io;

/// Checks a path, and says whether it names one value and not an array of any number.
pub fn is_definite(path: &str) -> io::Result<bool> {
    Ok(abi::check(abi::json_check(path))? != 0)
}

/// A JSON value that the host keeps, until the session settles or the host's call ends.
#[derive(Debug)]
pub struct Document {
    handle: i32,
    opened: (u64, u64),
}

fn period() -> (u64, u64) {
    (CALLS.get(), SETTLES.get())
}

impl Document {
    pub fn parse(json: impl AsRef<[u8]>) -> io::Result<Self> {
        Ok(Document { handle: abi::check(abi::json_open(json))?, opened: period() })
    }

    /// Parses a content, which never enters the plugin's memory.
    pub fn open(file: &FlowFile) -> io::Result<Self> {
        Ok(Document { handle: abi::check(abi::json_open_content(file.handle))?, opened: period() })
    }

    /// Gives what the path selects as compact JSON.
    pub fn json(&self, path: &str) -> io::Result<Option<String>> {
        self.read(path, 1)
    }

    /// The same, but a string has no quotes or escapes, and `null` is empty.
    pub fn text(&self, path: &str) -> io::Result<Option<String>> {
        self.read(path, 0)
    }

    fn read(&self, path: &str, form: i32) -> io::Result<Option<String>> {
        Ok(abi::fetch_optional(|out| abi::json_read(self.handle, path, form, out))?.map(abi::text))
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        if self.opened == period() {
            abi::json_close(self.handle);
        }
    }
}

//! Write Runnel's processors in Rust, for `wasm32-unknown-unknown`.
//!
//! ```
//! use runnel::{Config, Descriptor, Plugin, Processor, Result, SUCCESS};
//!
//! runnel::export!(
//!     Plugin::new("stamp", "0.1.0").processor(Descriptor::new("Stamp").success_and_failure(), stamp)
//! );
//!
//! fn stamp(_: Config) -> Result<impl Processor> {
//!     Ok(runnel::each(|_, file| {
//!         file.set("bytes", &file.size().to_string());
//!         Ok(SUCCESS)
//!     }))
//! }
//! ```
//!
//! On this target the standard library has no clock, console or environment: see [`host`] and [`log`].

mod abi;
mod config;
mod content;
mod descriptor;
mod expression;
mod flowfile;
mod processor;
mod session;
mod state;
mod wire;

#[doc(hidden)]
pub mod exports;
pub mod host;
pub mod http;
pub mod json;
pub mod jsonpath;
pub mod log;
pub mod regex;
#[cfg(not(target_family = "wasm"))]
pub mod testing;
pub mod units;

pub use config::{Config, Dialect, Rejection, Value};
pub use content::{Reader, Writer};
pub use descriptor::{
    Choice, Condition, Descriptor, DynamicProperty, Expressions, Input, Kind, Need, Property, Relationship,
};
pub use expression::{Expression, Inputs};
pub use flowfile::{FlowFile, Info};
pub use processor::{Outcome, Plugin, Processor, each};
pub use session::{Bin, Event, Session};
pub use state::{Scope, State};

/// Any error will do, and so will a text: `Err("too long".into())`.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The usual way out.
pub const SUCCESS: &str = "success";
/// Where the host sends the FlowFile that caused an error or a panic.
pub const FAILURE: &str = "failure";

//! What the host calls. An instance of the module runs one processor, on one thread.

use crate::{Config, Plugin, Processor, Rejection, Result, Session, abi};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;

/// Makes a [`Plugin`] this module's.
#[macro_export]
macro_rules! export {
    ($plugin:expr $(,)?) => {
        const _: () = {
            fn runnel_plugin() -> $crate::Plugin {
                $plugin
            }
            #[unsafe(no_mangle)]
            extern "C" fn runnel_describe() {
                $crate::exports::describe(runnel_plugin)
            }
            #[unsafe(no_mangle)]
            extern "C" fn runnel_new(index: usize) {
                $crate::exports::new(runnel_plugin, index)
            }
        };
    };
}

type Callback = Box<dyn FnOnce(io::Result<()>)>;

thread_local! {
    static PROCESSOR: RefCell<Option<Box<dyn Processor>>> = const { RefCell::new(None) };
    static CALLBACKS: RefCell<BTreeMap<i64, Callback>> = const { RefCell::new(BTreeMap::new()) };
    // These count the times that the host has ended handles, so that a late drop does not close one again.
    pub(crate) static CALLS: Cell<u64> = const { Cell::new(0) };
    pub(crate) static SETTLES: Cell<u64> = const { Cell::new(0) };
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(|place| format!(", at {place}")).unwrap_or_default();
        abi::abort(format!("panic: {}{place}", panic.payload_as_str().unwrap_or("no message")));
    }));
}

fn finish(result: Result) {
    CALLS.set(CALLS.get() + 1);
    match result.map_err(|error| error.downcast::<Rejection>()) {
        Ok(()) => {}
        Err(Ok(rejection)) => rejection.report(),
        Err(Err(error)) => abi::fail(error.to_string()),
    }
}

fn run(call: impl FnOnce(&mut dyn Processor) -> Result) {
    finish(PROCESSOR.with_borrow_mut(|processor| call(processor.as_deref_mut().expect("runnel_new comes first"))));
}

pub fn describe(plugin: fn() -> Plugin) {
    report_panics();
    abi::declare(plugin().manifest.to_string());
}

pub fn new(plugin: fn() -> Plugin, index: usize) {
    report_panics();
    let constructor = plugin().constructors.swap_remove(index);
    finish(constructor(Config::read()).map(|processor| PROCESSOR.set(Some(processor))));
}

pub(crate) fn remember(callback: Callback) -> i64 {
    CALLBACKS.with_borrow_mut(|waiting| {
        let token = waiting.last_key_value().map_or(0, |(last, _)| last + 1);
        waiting.insert(token, callback);
        token
    })
}

#[unsafe(no_mangle)]
extern "C" fn runnel_start() {
    run(|processor| processor.start());
}

#[unsafe(no_mangle)]
extern "C" fn runnel_trigger() {
    run(|processor| processor.trigger(&mut Session(())));
}

#[unsafe(no_mangle)]
extern "C" fn runnel_after(token: i64, undone: i32) {
    let callback = CALLBACKS.with_borrow_mut(|waiting| waiting.remove(&token)).expect("each token comes back once");
    callback(if undone == 0 { Ok(()) } else { Err(abi::failure()) });
    finish(Ok(()));
}

#[unsafe(no_mangle)]
extern "C" fn runnel_stop() {
    run(|processor| processor.stop());
}

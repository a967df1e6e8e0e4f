use crate::exports::{self, SETTLES};
use crate::wire::{Fields, Record};
use crate::{FlowFile, Outcome, Result, Scope, State, abi};
use std::io;
use std::time::{Duration, SystemTime};

/// A transaction over FlowFiles and state. Each FlowFile that it gives must be
/// transferred, requeued, held or removed.
pub struct Session(pub(crate) ());

/// FlowFiles that are held together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bin {
    pub name: String,
    pub count: u64,
    pub bytes: u64,
    /// When its first one was held.
    pub since: SystemTime,
}

/// The kinds of provenance event that a processor reports itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Receive,
    Fetch,
    Send,
    Upload,
    RemoteInvocation,
    AddInfo,
}

impl Session {
    /// Takes a queued FlowFile. `None` ends the batch.
    #[inline]
    pub fn take(&self) -> Option<FlowFile<'_>> {
        Some(abi::next()).filter(|&handle| handle != 0).map(FlowFile::new)
    }

    /// Runs the batch one FlowFile at a time, so that an error fails that one alone.
    pub fn each<O: Into<Outcome>>(&mut self, mut work: impl FnMut(&Session, &mut FlowFile) -> Result<O>) -> Result {
        while let Some(mut file) = self.take() {
            match work(self, &mut file)?.into() {
                Outcome::Transfer(relationship) => self.transfer(file, &relationship),
                Outcome::Requeue => self.requeue(file),
                Outcome::Remove => self.remove(file),
                Outcome::Hold(bin) => self.hold(file, &bin),
                Outcome::Park(until) => self.park(file, until),
            }
            self.settle();
        }
        Ok(())
    }

    /// Makes an empty FlowFile from nothing.
    pub fn create(&self) -> FlowFile<'_> {
        self.create_from([])
    }

    /// Makes an empty FlowFile with the attributes that its parents have in common.
    pub fn create_from<'a>(&self, parents: impl IntoIterator<Item = &'a FlowFile<'a>>) -> FlowFile<'_> {
        let handles = parents.into_iter().fold(Record::default(), |record, parent| record.number(parent.handle.into()));
        FlowFile::new(abi::create(handles.0))
    }

    /// Makes a FlowFile that shares another's attributes and content.
    pub fn copy(&self, file: &FlowFile) -> FlowFile<'_> {
        FlowFile::new(abi::clone(file.handle))
    }

    #[inline]
    pub fn transfer(&self, file: FlowFile, relationship: &str) {
        abi::transfer(file.handle, relationship);
    }

    /// Returns a taken FlowFile, with its changes, to its queue.
    pub fn requeue(&self, file: FlowFile) {
        abi::requeue(file.handle);
    }

    pub fn remove(&self, file: FlowFile) {
        abi::remove(file.handle);
    }

    /// Keeps a taken FlowFile, as it was queued, for a later session.
    pub fn hold(&self, file: FlowFile, bin: &str) {
        abi::hold(file.handle, bin);
    }

    /// Sets a taken FlowFile aside until a time, in Unix milliseconds, or until the flow has moved.
    pub fn park(&self, file: FlowFile, until: Option<i64>) {
        abi::park(file.handle, until.unwrap_or(0));
    }

    /// Asks for the next trigger to come by a time, in Unix milliseconds.
    pub fn wake_at(&self, at: i64) {
        abi::wake_at(at);
    }

    /// Says whether a relationship's connections are short of back pressure.
    pub fn has_room(&self, relationship: &str) -> bool {
        abi::has_room(relationship) != 0
    }

    /// Says whether no other component feeds the processor.
    pub fn is_source(&self) -> bool {
        abi::is_source() != 0
    }

    /// Gives the bins, oldest first.
    pub fn bins(&self) -> Vec<Bin> {
        Fields(&abi::fetch_sure(abi::bins)).list(|fields| Bin {
            name: fields.text(),
            count: fields.number() as u64,
            bytes: fields.number() as u64,
            since: SystemTime::UNIX_EPOCH + Duration::from_millis(fields.number() as u64),
        })
    }

    /// Takes a bin's FlowFiles.
    pub fn release(&self, bin: &str) -> Vec<FlowFile<'_>> {
        let handles = abi::fetch_sure(|out| abi::release(bin, out));
        Fields(&handles).numbers().map(|handle| FlowFile::new(handle as i32)).collect()
    }

    /// Marks the work so far as complete: it commits even if the trigger fails later.
    #[inline]
    pub fn settle(&mut self) {
        SETTLES.set(SETTLES.get() + 1);
        abi::settle();
    }

    /// Waits for this session's turn at the state.
    pub fn state(&self, scope: Scope) -> State<'_> {
        State::open(scope)
    }

    pub fn report(&self, file: &FlowFile, event: Event, transit_uri: &str, details: &str) {
        let kind = match event {
            Event::Receive => "RECEIVE",
            Event::Fetch => "FETCH",
            Event::Send => "SEND",
            Event::Upload => "UPLOAD",
            Event::RemoteInvocation => "REMOTE_INVOCATION",
            Event::AddInfo => "ADDINFO",
        };
        abi::report(file.handle, kind, transit_uri, details);
    }

    /// Adds to a counter at the commit.
    pub fn count(&self, counter: &str, delta: i64) {
        abi::count(counter, delta);
    }

    /// Calls back between triggers, once the work is synced to disk or has been undone.
    pub fn after(&self, callback: impl FnOnce(io::Result<()>) + 'static) {
        abi::after(exports::remember(Box::new(callback)));
    }

    /// Asks not to be triggered for the Yield Duration.
    pub fn back_off(&self) {
        abi::r#yield();
    }

    /// Says that a source stopped short of the end of its listing.
    pub fn unfinished(&self) {
        abi::unfinished();
    }
}

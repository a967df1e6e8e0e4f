//! The Rust plugin's upper-casing, over Bento's ABI.

use std::cell::RefCell;

#[link(wasm_import_module = "bento_wasm")]
unsafe extern "C" {
    fn v0_msg_as_bytes() -> u64;
    fn v0_msg_set_bytes(start: *const u8, length: usize);
}

thread_local! {
    /// One buffer serves every message, which spares Bento a call to free it.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[unsafe(no_mangle)]
extern "C" fn allocate(length: usize) -> *mut u8 {
    MESSAGE.with_borrow_mut(|message| {
        message.resize(length, 0);
        message.as_mut_ptr()
    })
}

#[unsafe(no_mangle)]
extern "C" fn process() {
    // SAFETY: Bento fills the buffer that `allocate` gives it.
    unsafe { v0_msg_as_bytes() };
    MESSAGE.with_borrow_mut(|message| {
        message.make_ascii_uppercase();
        // SAFETY: Bento only copies it.
        unsafe { v0_msg_set_bytes(message.as_ptr(), message.len()) };
    });
}

use crate::Route;
use runnel::{FlowFile, SUCCESS, Session, host};
use std::time::{Duration, UNIX_EPOCH};

// The SDK does not offer these, so the specimen asks for itself.
#[link(wasm_import_module = "wasi_snapshot_preview1")]
unsafe extern "C" {
    safe fn environ_sizes_get(count: &mut u32, bytes: &mut u32) -> i32;
    safe fn args_sizes_get(count: &mut u32, bytes: &mut u32) -> i32;
    safe fn fd_prestat_get(descriptor: i32, directory: &mut u64) -> i32;
    safe fn fd_write(descriptor: i32, piece: &[usize; 2], pieces: i32, written: &mut u32) -> i32;
}

/// Tells what it can see of the world.
pub fn look(_: &Session, file: &mut FlowFile) -> Route {
    let (mut variables, mut arguments, line) = (9, 9, "to \x1b[2Jthe console\n");
    environ_sizes_get(&mut variables, &mut 0);
    args_sizes_get(&mut arguments, &mut 0);
    fd_write(1, &[line.as_ptr() as usize, line.len()], 1, &mut 0);
    let mut noise = [0; 16];
    host::random(&mut noise);
    assert_ne!(noise, [0; 16]);

    let (before, nap) = (host::monotonic(), Duration::from_millis(2));
    host::sleep(nap);
    let (no_directory, slept) = (fd_prestat_get(3, &mut 0) != 0, host::monotonic() - before >= nap);
    file.set("now", &host::now().duration_since(UNIX_EPOCH)?.as_secs().to_string());
    file.set_bytes(format!("{variables} {arguments} {no_directory} {slept}"))?;
    Ok(SUCCESS)
}

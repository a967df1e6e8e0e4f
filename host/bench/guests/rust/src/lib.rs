//! The benchmark's Rust plugin.

use runnel::{Descriptor, FlowFile, Plugin, Result, SUCCESS, Session, each};

runnel::export!(
    Plugin::new("bench", "1.0")
        .processor(Descriptor::new("Upper").success_and_failure(), |_| Ok(each(upper)))
        .processor(Descriptor::new("Spin").success_and_failure(), |_| Ok(each(spin)))
);

fn upper(_: &Session, file: &mut FlowFile) -> Result<&'static str> {
    let mut content = file.bytes(1 << 20)?;
    content.make_ascii_uppercase();
    file.set_bytes(content)?;
    Ok(SUCCESS)
}

fn spin(_: &Session, _: &mut FlowFile) -> Result<&'static str> {
    while std::hint::black_box(true) {}
    Ok(SUCCESS)
}

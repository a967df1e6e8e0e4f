//! Turns logs of `key=value` pairs into JSON.

mod convert;

use runnel::{Descriptor, FlowFile, Plugin, Result, SUCCESS, Session};

runnel::export!(
    Plugin::new("logfmt", env!("CARGO_PKG_VERSION")).processor(descriptor(), |_| Ok(runnel::each(convert)))
);

fn descriptor() -> Descriptor {
    Descriptor::new("LogfmtToJSON")
        .description(
            "Turns each line of key=value pairs into a line of JSON, in content of any size. Values are strings, \
             a key alone is true, and a repeated key gives an array. A line may have 1 MiB of UTF-8.",
        )
        .tag("logfmt")
        .tag("json")
        .writes("mime.type", "application/x-ndjson")
        .writes("record.count", "The number of lines written.")
        .success_and_failure()
}

fn convert(_: &Session, file: &mut FlowFile) -> Result<&'static str> {
    let records = file.rewrite(|from, to| convert::lines(from, to))?;
    file.set("mime.type", "application/x-ndjson");
    file.set("record.count", &records.to_string());
    Ok(SUCCESS)
}

//! The processors that use what the host lends.

use crate::{Route, get};
use runnel::http::Request;
use runnel::jsonpath::{self, Document};
use runnel::regex::Regex;
use runnel::{Expression, FlowFile, SUCCESS, Session, host, units};
use std::cell::Cell;
use std::io::{self, ErrorKind};

pub fn search(_: &Session, file: &mut FlowFile) -> Route {
    let (regex, text, with) = (Regex::new(&get(file, "pattern"))?, file.text(1 << 20)?, get(file, "with"));
    let all = regex.replace_all(&text, &with)?;
    let names: Vec<_> = regex.group_names().iter().map(|name| format!("{name:?}")).collect();
    let mut groups = Vec::new();
    for found in regex.find_all(&text)? {
        groups.extend((0..names.len()).map(|group| {
            let start = found.span(group).map_or(-1, |span| span.start as i64);
            format!("{}@{start}", found.group(group).unwrap_or_default())
        }));
    }
    let (whole, anywhere, found) = (regex.matches(&text)?, regex.found_in(&text)?, regex.find(&text)?.is_some());
    let first = regex.replace_first(&text, &with)?;
    file.set("seen", &format!("[{}] {whole} {anywhere} {found} {first} [{}]", names.join(" "), groups.join(" ")));
    file.set_bytes(all)?;
    Ok(SUCCESS)
}

thread_local! {
    /// Outlives its handle, and is dropped after the next settle.
    static KEPT: Cell<Option<Document>> = const { Cell::new(None) };
}

pub fn select(_: &Session, file: &mut FlowFile) -> Route {
    let path = get(file, "path to read");
    let (definite, document) = (jsonpath::is_definite(&path)?, Document::open(file)?);
    let text = document.text(&path)?.ok_or("path not found")?;
    KEPT.set(Some(document));
    let json = Document::parse(file.bytes(1 << 20)?)?.json(&path)?.ok_or("path not found")?;
    file.set_bytes(format!("{definite}|{text}|{json}"))?;
    Ok(SUCCESS)
}

/// Makes the request that the attributes describe, and keeps the response.
pub fn fetch(_: &Session, file: &mut FlowFile) -> Route {
    let mut request = Request::new(file.get("method").as_deref().unwrap_or("GET"), &get(file, "url"));
    if let Some(timeout) = units::duration(&get(file, "timeout")) {
        request = request.timeout(timeout);
    }
    for (name, value) in file.attributes() {
        if let Some(name) = name.strip_prefix("header.") {
            request = request.header(name, &value);
        }
    }
    let body = get(file, "body");
    let response = match body.as_str() {
        "content" => request.send_content(file),
        "stream" => request.send_stream(file.reader()),
        "whole" => request.send(file.bytes(usize::MAX)?),
        _ => request.send([]),
    }
    .map_err(|e| if e.kind() == ErrorKind::PermissionDenied { io::Error::other(format!("denied: {e}")) } else { e })?;
    let seen = response.header_values("x-seen").collect::<Vec<_>>().join(" ");
    file.set("answer", &format!("{} {} [{seen}]", response.status, response.url));
    if body == "stream" {
        file.import(response)?;
    } else {
        response.save_to(file)?;
    }
    Ok(SUCCESS)
}

/// Looks for a name as a variable, and through an expression.
pub fn peek(_: &Session, file: &mut FlowFile) -> Route {
    let value = host::env(&get(file, "name"));
    let result = Expression::compile(&get(file, "expression"))?.eval(&*file)?;
    file.set_bytes(format!("{}|{}|{result}", value.as_deref().unwrap_or_default(), value.is_some()))?;
    Ok(SUCCESS)
}

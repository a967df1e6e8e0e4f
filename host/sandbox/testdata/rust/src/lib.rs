//! The twin of the Go specimen, so that the same tests judge both SDKs.

mod borrowers;
mod world;

use runnel::log::{self, Level};
use runnel::{
    Config, Descriptor, DynamicProperty, Event, Expression, Expressions, FAILURE, FlowFile, Info, Input, Inputs, Kind,
    Need, Outcome, Plugin, Processor, Property, Rejection, Relationship, Result, SUCCESS, Scope, Session, State, each,
    host,
};
use std::fmt::Write as _;
use std::hint::black_box;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::time::{Duration, UNIX_EPOCH};

runnel::export!(
    Plugin::new("specimen-2", "1.2.0-rc.1")
        .grant("connect:api.example.com:443")
        .grant("env:APP_*")
        .processor(declare("Upper"), |_| Ok(each(upper)))
        .processor(declare("Inspect"), |_| Ok(each(inspect)))
        .processor(declare("Stream"), |_| Ok(each(stream)))
        .processor(declare("Split"), |_| Ok(each(split)))
        .processor(declare("Misbehave"), |_| Ok(each(misbehave)))
        .processor(declare("Look"), |_| Ok(each(world::look)))
        .processor(declare("Number"), |_| Ok(each(number)))
        .processor(declare("Merge"), |_| Ok(merge))
        .processor(declare("Lifecycle").serial(), |_| Ok(Lifecycle))
        .processor(declare("List").input(Input::Forbidden), |_| Ok(list))
        .processor(
            declare("Route")
                .property(Property::new("Template").expressions(Expressions::FlowFile).default("none"))
                .property(Property::new("Low").kind(Kind::Integer))
                .property(Property::new("High").kind(Kind::Integer).default("10"))
                .dynamic(DynamicProperty::new("").expressions(Expressions::FlowFile).routes()),
            route
        )
        .processor(declare("Regex"), |_| Ok(each(borrowers::search)))
        .processor(declare("Path"), |_| Ok(each(borrowers::select)))
        .processor(declare("Fetch").needs(Need::Connect), |_| Ok(each(borrowers::fetch)))
        .processor(declare("FetchUndeclared").needs(Need::Env), |_| Ok(each(borrowers::fetch)))
        .processor(declare("Peek").needs(Need::Env), |_| Ok(each(borrowers::peek)))
        .processor(declare("PeekUndeclared").needs(Need::Connect), |_| Ok(each(borrowers::peek)))
);

type Route = Result<&'static str>;

fn declare(name: &str) -> Descriptor {
    Descriptor::new(name).relationship(Relationship::new(SUCCESS)).relationship(Relationship::new(FAILURE))
}

fn get(file: &FlowFile, name: &str) -> String {
    file.get(name).unwrap_or_default()
}

fn upper(_: &Session, file: &mut FlowFile) -> Route {
    let mut content = file.bytes(1 << 20)?;
    content.make_ascii_uppercase();
    file.set("case", "upper");
    file.set_bytes(content)?;
    Ok(SUCCESS)
}

fn inspect(session: &Session, file: &mut FlowFile) -> Route {
    file.delete("gone");
    file.set("long", &(get(file, "long") + "!"));
    let mut seen = String::new();
    for (name, value) in file.attributes() {
        write!(seen, "{name}:{} ", value.len())?;
    }
    let (empty, gone, info) = (file.get("empty").is_some(), file.get("gone").is_some(), file.info());
    let lately = host::now().duration_since(UNIX_EPOCH)?.as_millis() as i64 - info.queued < 3_600_000;
    write!(seen, "{empty} {gone} {} {} {} {lately}", info.size, info.id > 0, info.entered >= info.lineage_start)?;

    let mut earlier = file.reader();
    io::copy(&mut earlier, &mut io::sink())?;
    file.slice(0, 1);
    earlier.seek(SeekFrom::End(-3))?;
    write!(seen, " {} {}", io::read_to_string(file.reader())?, io::read_to_string(earlier)?)?;

    file.penalize();
    session.report(file, Event::Fetch, "test://inspect", "seen");
    session.count("inspected", 2);
    file.set_bytes(seen)?;
    file.writer().write_all(b"never finished")?;
    Ok(SUCCESS)
}

fn stream(_: &Session, file: &mut FlowFile) -> Route {
    let again = file.reader();
    file.rewrite(|from, to| Ok(io::copy(&mut from.chain(&b"."[..]).chain(again), to)?))?;
    Ok(SUCCESS)
}

fn split(session: &Session, file: &mut FlowFile) -> Result<Outcome> {
    for i in 0..file.size() {
        let mut part = session.copy(file);
        part.slice(i, 1);
        part.set("index", &i.to_string());
        let reader = part.reader();
        session.transfer(part, SUCCESS);
        assert_eq!(io::read_to_string(reader)?.len(), 1);
    }
    Ok(Outcome::Remove)
}

fn merge(session: &mut Session) -> Result {
    if let Some(file) = session.take() {
        let bin = get(&file, "bin");
        session.hold(file, &bin);
    }
    for bin in session.bins().iter().filter(|bin| bin.count >= 3) {
        let parts = session.release(&bin.name);
        let mut merged = session.create_from(&parts);
        let mut writer = merged.writer();
        for part in parts {
            io::copy(&mut part.reader(), &mut writer)?;
            session.remove(part);
        }
        writer.finish()?;
        merged.set("bytes", &bin.bytes.to_string());
        session.transfer(merged, SUCCESS);
    }
    Ok(())
}

fn increment(state: &State, key: &str) -> Result<u32> {
    let next = state.get(key).map_or(Ok(0), |last| last.parse())? + 1;
    state.set(key, &next.to_string());
    Ok(next)
}

fn number(session: &Session, file: &mut FlowFile) -> Route {
    let number = increment(&session.state(Scope::Node), "last")?.to_string();
    file.set("number", &number);
    let shared = session.state(Scope::Cluster);
    let entries: Vec<_> = shared.all().iter().map(|(key, value)| format!("{key}:{value}")).collect();
    file.set("shared", &format!("map[{}]", entries.join(" ")));
    shared.all().keys().for_each(|key| shared.delete(key));
    shared.set(&number, "seen");
    if let Some(reason) = file.get("fail") {
        return Err(reason.into());
    }
    session.after(drop);
    Ok(SUCCESS)
}

fn list(session: &mut Session) -> Result {
    let page = increment(&session.state(Scope::Node), "page")?;
    let mut file = session.create();
    file.set("page", &page.to_string());
    session.transfer(file, SUCCESS);
    if page < 3 && session.is_source() && session.has_room(SUCCESS) {
        session.unfinished();
    }
    Ok(())
}

fn misbehave(session: &Session, file: &mut FlowFile) -> Result<Outcome> {
    file.set("touched", "yes");
    match get(file, "do").as_str() {
        "error" => return Err("bad data".into()),
        "panic" => panic!("out of cheese"),
        "nil" => return Ok(file.get("missing").unwrap().into()),
        // SAFETY: a FlowFile is only a number. Safe code cannot give it two destinations.
        "twice" => session.remove(unsafe { std::ptr::read(file) }),
        "nowhere" => return Ok("nowhere".into()),
        "requeue" => {
            file.delete("do");
            file.set("requeued", "yes");
            return Ok(Outcome::Requeue);
        }
        "park" => {
            let due = file.info().queued + 300;
            if (host::now().duration_since(std::time::UNIX_EPOCH)?.as_millis() as i64) < due {
                session.wake_at(due);
                return Ok(Outcome::Park(Some(due)));
            }
        }
        "yield" => session.back_off(),
        "spin" => while black_box(true) {},
        "sleep" => host::sleep(Duration::from_secs(3600)),
        "hoard" => loop {
            black_box(vec![1u8; 8 << 20].leak());
        },
        _ => {}
    }
    Ok(SUCCESS.into())
}

struct Lifecycle;

impl Processor for Lifecycle {
    fn start(&mut self) -> Result {
        assert!(log::enabled(Level::Info) && !log::enabled(Level::Debug));
        log::record(Level::Info, "started", &[("run.step", "1"), ("run.stopped", &host::stopping().to_string())]);
        Ok(())
    }

    fn trigger(&mut self, session: &mut Session) -> Result {
        session.each(|session, file| {
            let name = get(file, "name");
            let outcome = if name == "bad" { Err("undone".into()) } else { Ok(SUCCESS) };
            session.after(move |synced| {
                log::info(&format!("after {name}: {}", synced.map_or_else(|e| e.to_string(), |()| "<nil>".into())));
            });
            outcome
        })
    }

    fn stop(&mut self) -> Result {
        log::info("stopped");
        Ok(())
    }
}

fn route(config: Config) -> Result<impl Processor> {
    if config.get("Low").parse::<i64>()? > config.get("High").parse()? {
        let low = Rejection::invalid("Low", "is above High");
        return Err(low.and(Rejection::unsupported("High", "is below Low")).into());
    }
    let rule = Expression::compile(&config.annotation).map_err(|error| format!("the rule: {error}"))?;
    Ok(each(move |session, file| {
        let state = session.state(Scope::Node);
        state.set("kept", "from state");
        let text = config.get("Template").eval(Inputs {
            extra: &[("extra", "more")],
            state: Some(&state),
            escape: Some(&|result| format!("{result:?}")),
            ..Inputs::from(&*file)
        })?;
        let stand_in = (Info { size: 42, ..Info::default() }, &[("colour", "made up")][..]);
        let ruled = rule.eval(Inputs { stand_in: Some(stand_in), ..Inputs::default() })?;
        file.set("text", &text);
        let (is_set, dialect) = (config.get("Low").is_set, config.dialect as u8);
        file.set("rule", &format!("{ruled} {} {is_set} {dialect}", rule.is_predicate()));
        for route in &config.dynamic {
            if route.eval(&*file)? == "true" && route.expression.is_some_and(Expression::is_predicate) {
                return Ok(route.name.clone());
            }
        }
        Ok(SUCCESS.into())
    }))
}

//! For `cargo test`: runs the package's plugin in the real sandbox, through the `runnel`
//! named by `$RUNNEL`, on the `PATH`, or that made the project. Anything amiss panics.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::Chars;
use std::sync::OnceLock;
use std::{env, fs, thread};

/// A processor's settings, and its input's attributes.
#[must_use]
pub struct Trial(Vec<String>);

/// A FlowFile that came out. It has no `content` if that is not UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Output {
    pub relationship: String,
    pub attributes: BTreeMap<String, String>,
    pub content: Option<String>,
}

impl Trial {
    pub fn new(processor: &str) -> Self {
        Trial(vec![processor.into()])
    }

    pub fn property(self, name: &str, value: &str) -> Self {
        self.with("-p", format!("{name}={value}"))
    }

    pub fn attribute(self, name: &str, value: &str) -> Self {
        self.with("-a", format!("{name}={value}"))
    }

    pub fn grant(self, grant: &str) -> Self {
        self.with("--grant", grant.into())
    }

    fn with(mut self, flag: &str, value: String) -> Self {
        self.0.extend([flag.into(), value]);
        self
    }

    pub fn run(&self, content: impl AsRef<[u8]>) -> Vec<Output> {
        static MODULE: OnceLock<OsString> = OnceLock::new();
        let module = MODULE.get_or_init(|| {
            let module = env::current_exe().expect("the test has a path").with_extension("wasm");
            output_of(runnel().args(["plugin", "build", ".", "-o"]).arg(&module), &[]);
            module.into()
        });
        let lines = output_of(runnel().args(["try", "--json", "--plugin"]).arg(module).args(&self.0), content.as_ref());
        lines.lines().map(parse_output).collect()
    }
}

fn runnel() -> Command {
    let on_path = || {
        let name = format!("runnel{}", env::consts::EXE_SUFFIX);
        env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(&name).into()).find(|f| Path::new(f).is_file())
    };
    let maker = || fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/maker")).ok().map(OsString::from);
    Command::new(env::var_os("RUNNEL").or_else(on_path).or_else(maker).expect("put runnel on the PATH, or in $RUNNEL"))
}

fn output_of(command: &mut Command, input: &[u8]) -> String {
    let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = started.unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let mut stdin = child.stdin.take().expect("it is piped");
    let ended = thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input)); // if it stops reading, its status says why
        child.wait_with_output().expect("it was started")
    });
    assert!(ended.status.success(), "{command:?}: {}", String::from_utf8_lossy(&ended.stderr));
    String::from_utf8(ended.stdout).expect("runnel writes UTF-8")
}

/// Reads a line of `runnel try --json`, in which all values are strings but the attributes' object.
fn parse_output(line: &str) -> Output {
    let (mut output, mut chars, mut depth, mut name) = (Output::default(), line.chars(), 0, None::<String>);
    while let Some(c) = chars.next() {
        match c {
            '{' => (depth, name) = (depth + 1, None),
            '}' => depth -= 1,
            ',' => name = None,
            '"' => match (name.take(), parse_string(&mut chars)) {
                (None, text) => name = Some(text),
                (Some(name), text) if depth > 1 => drop(output.attributes.insert(name, text)),
                (Some(name), text) if name == "relationship" => output.relationship = text,
                (Some(name), text) if name == "content" => output.content = Some(text),
                _ => {}
            },
            _ => {}
        }
    }
    output
}

fn parse_string(chars: &mut Chars) -> String {
    let mut units = Vec::new();
    while let Some(c) = chars.next().filter(|&c| c != '"') {
        if c != '\\' {
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
            continue;
        }
        units.push(match chars.next() {
            Some('u') => u16::from_str_radix(&chars.take(4).collect::<String>(), 16).expect("it is JSON"),
            Some('b') => 8,
            Some('t') => 9,
            Some('n') => 10,
            Some('f') => 12,
            Some('r') => 13,
            mark => mark.expect("it is JSON") as u16,
        });
    }
    String::from_utf16_lossy(&units)
}

#[test]
fn any_text_survives_quoting_and_parsing() {
    let text: String = ('\0'..'\u{100}').chain(['\u{2028}', '😀']).collect();
    let quoted = crate::json::Quoted(&text);
    let output = parse_output(&format!(
        r#"{{"relationship":"\t\n\ud83d\ude00","attributes":{{"content":"a",{quoted}:""}},"content":{quoted}}}"#
    ));
    assert_eq!(output.relationship, "\t\n😀");
    assert_eq!(output.attributes, [("content".into(), "a".into()), (text.clone(), String::new())].into());
    assert_eq!(output.content, Some(text));
}

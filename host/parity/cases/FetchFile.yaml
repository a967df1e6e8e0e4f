cases:
- name: files
  files: {a.txt: "\uFEFFé\r\n", empty: "", s/é 😀: !bytes "\xff\0", large: !times [100000, a], link: {link: a.txt}}
  attributes: &here {absolute.path: "@DIR@/"}
  inputs:
  - &a {content: old, attributes: {filename: a.txt}}
  - {content: old, attributes: {filename: empty}}
  - {attributes: {filename: s/é 😀}}
  - {attributes: {filename: large}}
  - {attributes: {filename: link}}
- {name: missing, files: {s/: ""}, attributes: *here, inputs: [{content: old, attributes: {filename: x}}, {attributes: {filename: x/y}}], each: {File not Found Log Level: [NONE, LOUD]}}
- {name: not files, files: {s/: "", a: a}, attributes: *here, inputs: [{content: old, attributes: {filename: s}}, {attributes: {filename: a/b}}]}
- {name: paths, files: {a.txt: a}, attributes: *here, inputs: [*a], each: {File to Fetch: ["@DIR@/a.txt", "@DIR@/a${literal('.txt')}", "${absolute.path}${filename}", "${absolute.path:append('a.txt')}", ""]}}
- {name: leading out, differs: "Expressions cannot lead out of the start of File to Fetch", properties: {File to Fetch: "@DIR@/s/${filename}"}, files: {s/: "", a: a}, inputs: [{attributes: {filename: ../a}}]}
- {name: deleted, properties: {Completion Strategy: Delete File}, files: {a.txt: a, b: b}, attributes: *here, inputs: [*a, *a]}
- {name: moved, properties: &move {Completion Strategy: Move File, Move Destination Directory: "@DIR@/done/${to}"}, files: {a.txt: a}, attributes: {<<: *here, to: é/x}, inputs: [*a]}
- {name: conflicts, properties: *move, each: {Move Conflict Strategy: [Replace File, Keep Existing, Fail]}, files: {a.txt: new, done/a.txt: old}, attributes: *here, inputs: [*a]}
- {name: renamed, properties: *move, files: {a.b.txt: new, done/a.b.txt: old}, attributes: *here, inputs: [{attributes: {filename: a.b.txt}}]}
- {name: destination is a file, properties: *move, files: {a.txt: a, done: d}, attributes: *here, inputs: [*a]}
- {name: no destination, properties: {Completion Strategy: Move File}}

cases:
- name: lines
  properties: &log {Files to Tail: "@DIR@/app.log"}
  files: {app.log: "\uFEFFé\r\nhalf"}
  rounds: [{append: {app.log: " a line\r"}}, {append: {app.log: !bytes "\n\xff\0\n\nx\ry"}}]
- {name: empty, properties: *log, files: {app.log: ""}}
- {name: comes later, properties: *log, files: {other: "a\n"}, rounds: [{write: {app.log: "b\n"}}]}
- {name: names, files: {log: "a\n", é.b.c: "b\n"}, each: {Files to Tail: ["@DIR@/log", "@DIR@/é.b.c"]}}
- name: start
  properties: &rolling {<<: *log, Rolling Filename Pattern: "${filename}.log.{?,old}"}
  each: {Initial Start Position: [Beginning of File, Current Time]}
  files: {app.log: "a\n"}
  rounds: [{append: {app.log: "b\n"}}]
- {name: all time, properties: {<<: *rolling, Initial Start Position: Beginning of Time}, files: {app.log: "a\n", app.log.1: "b\nc", app.log.old: "d\n", app.log.10: "e\n"}}
- {name: rotated before, properties: *rolling, files: {app.log: "a\n", app.log.1: "b\n"}}
- name: renamed
  properties: *rolling
  files: {app.log: "a\n"}
  rounds: [{append: {app.log: "b\nc"}, rename: {app.log: app.log.1}, write: {app.log: "d\n"}}, {append: {app.log: "e\n"}}]
- name: copied and truncated
  properties: *rolling
  files: {app.log: "aaa\n"}
  rounds: [{append: {app.log: "b\n"}, copy: {app.log: app.log.1}, write: {app.log: "c\n"}}]
- {name: truncated, properties: *log, files: {app.log: "aaa\n"}, rounds: [{write: {app.log: "b\n"}}]}
- {name: truncated and longer, differs: "knows a file by its inode and its content", properties: *log, files: {app.log: "a\n"}, rounds: [{write: {app.log: "bbbb\n"}}]}
- name: renamed with no pattern
  differs: "with or without a Rolling Filename Pattern"
  properties: *log
  files: {app.log: "aaa\n"}
  rounds: [{append: {app.log: "b\n"}, rename: {app.log: app.log.1}, write: {app.log: "c\n"}}]
- name: multiple
  properties: &many {Tailing Mode: Multiple files, Base Directory: "@DIR@", Files to Tail: '.*\.log', Maximum Age: 36500 days, Lookup Frequency: 0 sec}
  each: {Recursive Lookup: ["true", "false"]}
  files: {a.log: "a\n", b.txt: "b\n", s/c.log: "c\n"}
  rounds: [{write: {d.log: "d\n"}, append: {a.log: "e\n"}}]
- {name: too old, properties: {<<: *many, Maximum Age: 1 hour}, files: {a.log: "a\n", b.log: {content: "b\n", fresh: true}}}
- {name: bad expression, properties: {<<: *many, Files to Tail: "*.log"}, files: {a.log: ""}}
- {name: no base, properties: {Tailing Mode: Multiple files, Files to Tail: a}}
- {name: NUL, properties: {<<: *log, Reread on NUL Encountered: "true"}, files: {app.log: "a\nb\0\nc\n"}, rounds: [{write: {app.log: "a\nbb\nc\n"}}]}
- name: messages
  differs: "A filename's range is that of the bytes in the FlowFile"
  properties: {<<: *log, Line Start Pattern: '\d'}
  files: {app.log: "1 a\n b\n2 c\n d\n"}

declaration:
  Distributed Cache Service: "property names of 1.x and 2.x alike"
cases:
- name: tree
  properties: &in {Input Directory: "@DIR@"}
  files: {a.txt: a, .hidden: h, sub/b.csv: bb, sub/deep/c.txt: c, .dot/d.txt: d, empty/: ""}
  each: {Recurse Subdirectories: ["true", "false"], Include File Attributes: ["true", "false"]}
- {name: odd files, properties: *in, files: {"é 😀.txt": "\uFEFFé\r\n", empty: "", "a\nb": !bytes "\xff\0", "${x}": {content: x, mode: 0o750}, "a\\b": c}}
- {name: nothing, properties: *in, files: {empty/: ""}}
- {name: hidden, properties: &brief {<<: *in, Include File Attributes: "false", File Filter: ".*"}, files: {.a: a, b: b}, each: {Ignore Hidden Files: ["true", "false"]}}
- {name: file filters, properties: *brief, files: {a.txt: a, B.TXT: b, s/c.txt.bak: c}, each: {File Filter: ['.*\.txt', "s/.*", "*.txt"]}}
- {name: path filters, properties: *brief, files: {a: a, s/b: b, s/t/c: c}, each: {Path Filter: [s, s/t, ".*", "s?", '\.']}}
- {name: sizes, properties: {<<: *brief, Minimum File Size: 2 B, Maximum File Size: 3 B}, files: {1: a, 2: aa, 3: aaa, 4: aaaa}}
- {name: minimum age, properties: {<<: *brief, Minimum File Age: 1 hour}, files: {old: a, new: {content: b, fresh: true}}}
- {name: maximum age, properties: *brief, files: {old: a}, each: {Maximum File Age: [1 hour, 99 millis]}}
- {name: link to a file, properties: *brief, files: {a: aaa, b: {link: a}}}
- {name: link to a directory, differs: "one to a directory is not followed", properties: *brief, files: {s/a: aaa, t: {link: s}}}
- name: later listings
  properties: *brief
  each: {Listing Strategy: [timestamps, none]}
  files: {a: a}
  rounds: [{}, {write: {b: b}, same: true}, {write: {c: c}, append: {a: a}}, {write: {too old: d}, same: true}]
- name: entities
  properties: {<<: *brief, Listing Strategy: entities, Entity Tracking State Cache: MapCacheClientService, Entity Tracking Time Window: 36500 days}
  files: {a: a}
  rounds: [{write: {b: b}}, {write: {older: c}, append: {a: a}, same: true}]
- name: first listing of entities
  properties: {<<: *brief, Listing Strategy: entities, Entity Tracking State Cache: MapCacheClientService}
  each: {Entity Tracking Initial Listing Target: [all, window]}
  files: {a: a}
- {name: entities without a cache, differs: "need no cache", properties: {<<: *brief, Listing Strategy: entities}, files: {a: a}}
- {name: records, properties: *in, each: {Record Writer: [JsonRecordSetWriter, CSVRecordSetWriter]}, files: {s/é.txt: abc}}
- {name: no records, properties: {<<: *in, Record Writer: JsonRecordSetWriter}, files: {empty/: ""}}

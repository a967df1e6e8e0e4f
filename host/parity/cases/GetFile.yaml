declaration:
  Polling Interval/default: {nifi2: "Runnel follows 2.11.0"}
cases:
- name: tree
  properties: &in {Input Directory: "@DIR@"}
  files: &tree {a.txt: a, .hidden: h, sub/b.csv: b, sub/deep/c.txt: c, .dot/d.txt: d, empty/: ""}
  each: {Recurse Subdirectories: ["true", "false"]}
- {name: kept, properties: {<<: *in, Keep Source File: "true"}, files: {a: a}}
- {name: odd files, properties: *in, files: {"é 😀.txt": "\uFEFFé\r\n", empty: "", "a\nb": !bytes "\xff\0", "${x}": {content: x, mode: 0o750}, "a\\b": c}}
- {name: hidden, properties: {<<: *in, File Filter: ".*"}, files: {.a: a, b: b}, each: {Ignore Hidden Files: ["true", "false"]}}
- {name: hidden under the default filter, properties: {<<: *in, Ignore Hidden Files: "false"}, files: {.a: a}}
- {name: file filters, properties: *in, files: {a.txt: a, B.TXT: b, s/c.txt.bak: c}, each: {File Filter: ['.*\.txt', '(?i).*\.txt', txt, "s/.*", "*.txt"]}}
- {name: path filters, properties: *in, files: {a: a, s/b: b, s/t/c: c}, each: {Path Filter: [s, s/t, t, ".*", s/, '\.', "("]}}
- {name: empty file filter, properties: {<<: *in, File Filter: ""}, files: {a: a}}
- {name: empty path filter, properties: {<<: *in, Path Filter: ""}, files: {a: a, s/b: b}}
- {name: path filter without recursion, properties: {<<: *in, Path Filter: s, Recurse Subdirectories: "false"}, files: {a: a, s/b: b}}
- {name: sizes, properties: {<<: *in, Minimum File Size: 2 B, Maximum File Size: 3 B}, files: {1: a, 2: aa, 3: aaa, 4: aaaa}}
- {name: fractional sizes, properties: {<<: *in, Minimum File Size: 1.5 B, Maximum File Size: 2.5 B}, files: {1: a, 2: aa, 3: aaa}}
- {name: minimum age, properties: *in, files: &ages {old: a, new: {content: b, fresh: true}}, each: {Minimum File Age: [1 hour, 0 sec, 1, -1 sec]}}
- {name: maximum age, properties: *in, files: *ages, each: {Maximum File Age: [1 hour, 100 millis, 99 millis, 0.5 days]}}
- {name: directory spellings, files: {in/a: a, in/s/b: b}, each: {Input Directory: ["@DIR@/in/", "@DIR@//in", "@DIR@/${literal('in')}"]}}
- {name: directory with dots, differs: "`absolute.path` has its `.` and `..` resolved", files: {in/a: a, in/s/b: b}, each: {Input Directory: ["@DIR@/in/.", "@DIR@/in/s/.."]}}
- {name: linked input directory, properties: {Input Directory: "@DIR@/in"}, files: {real/a: a, in: {link: real}}}
- {name: missing directory, differs: "A missing directory is an error when it runs", properties: {Input Directory: "@DIR@/none"}, files: {}}
- {name: empty directory, differs: "An empty Input Directory is invalid", properties: {Input Directory: ""}}
- {name: no directory}
- {name: link to a file, properties: {<<: *in, File Filter: l}, files: {a: a, l: {link: a}}}
- {name: link to a directory, differs: "one to a directory is not followed", properties: {<<: *in, Path Filter: l}, files: {s/a: a, l: {link: s}}}
- {name: links that lead out, differs: "One that leads out is skipped with a warning", properties: {Input Directory: "@DIR@/in"}, files: {out/a: a, b: b, in/d: {link: ../out}, in/f: {link: ../b}}}
- {name: broken link, properties: *in, files: {a: a, l: {link: none}}}
- {name: batch sizes, properties: *in, files: {a: a, b: b}, each: {Batch Size: [2, 0]}}
- name: get, replace and put
  properties: {Input Directory: "@DIR@/in"}
  files: {in/a.txt: "a\r\n", in/s/b.txt: ba}
  then:
  - {from: success, processor: ReplaceText, properties: {Search Value: a, Replacement Value: "${filename}"}}
  - {from: success, processor: PutFile, properties: {Directory: "@DIR@/out/${path}", Last Modified Time: "${file.lastModifiedTime}", Permissions: "${file.permissions}"}}

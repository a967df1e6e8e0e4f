cases:
- name: odd files
  properties: &out {Directory: "@DIR@"}
  files: {}
  inputs: ["", !bytes "\xff\0\r\n", {content: é, attributes: {filename: "é 😀\n.txt"}}, {attributes: {filename: .hidden}}, {attributes: {filename: 'a\b '}}]
- name: conflicts
  properties: *out
  files: {1: {content: old, mode: 0o600}}
  each: &conflicts {Conflict Resolution Strategy: [fail, ignore, replace]}
  inputs: [new, first, {content: second, attributes: {filename: 2}}]
- {name: name of a directory, properties: *out, files: {1/: "", 2/a: a}, each: {Conflict Resolution Strategy: [fail, ignore]}, inputs: [a, b]}
- {name: replacing a directory, differs: "`replace` never replaces a directory", properties: {<<: *out, Conflict Resolution Strategy: replace}, files: {1/: "", 2/a: a}, inputs: [a, b]}
- {name: name of a link, properties: *out, files: {a: a, 1: {link: a}}, each: *conflicts, inputs: [new]}
- {name: name of a broken link, differs: "A broken link is a conflict like any other name", properties: *out, files: {1: {link: none}}, inputs: [new]}
- {name: file with the temporary name, differs: "A file is written under the name `.runnel-<uuid>`", properties: *out, files: {.1: precious}, inputs: [a]}
- {name: missing directory, properties: {Directory: "@DIR@/a/b"}, files: {}, each: {Create Missing Directories: ["true", "false"]}, inputs: [a]}
- {name: directory that is a file, files: {a: a}, each: {Directory: ["@DIR@/a", "@DIR@/a/b"]}, inputs: [a]}
- name: directory from attributes
  properties: {Directory: "@DIR@/out/${d}"}
  files: {}
  inputs: [a, {attributes: {d: a/b/}}, {attributes: {d: /c}}, {attributes: {d: ./é}}]
- {name: whole directory from an attribute, properties: {Directory: "${d}"}, files: {}, inputs: [{attributes: {d: "@DIR@/a"}}]}
- {name: directory that leads out, differs: "They cannot leave the start of its Directory", properties: {Directory: "@DIR@/out/${d}"}, files: {out/: ""}, inputs: [{attributes: {d: ../other}}]}
- {name: linked directory, properties: {Directory: "@DIR@/l"}, files: {real/: "", l: {link: real}}, inputs: [a]}
- name: filenames with a directory
  properties: {Directory: "@DIR@/out"}
  files: {out/s/: ""}
  inputs: [{attributes: {filename: s/a}}, {attributes: {filename: none/a}}, {attributes: {filename: ../a}}, {attributes: {filename: ""}}, {attributes: {filename: .}}]
- {name: filename after a dot and a slash, differs: "A filename with a separator fails", properties: *out, files: {}, inputs: [{content: a, attributes: {filename: ./a}}]}
- name: file counts
  properties: *out
  files: {1: old, .hidden: h}
  each: {Maximum File Count: [3, 2, 1], Conflict Resolution Strategy: [ignore, replace]}
  inputs: [a, b, c]
- {name: odd file counts, properties: *out, files: {}, each: {Maximum File Count: [0, -1, x]}, inputs: [a]}
- name: permissions
  properties: {Directory: "@DIR@/a/b"}
  files: {}
  each: {Permissions: [rw-r-----, rwxrwxrwx, "rw--w---x", 600, 666, 751, "0644", 64, 888, rw, "", "${none}", "${filename}"]}
  inputs: [a]
- name: times
  properties: *out
  files: {}
  each: {Last Modified Time: ["2021-03-04T05:06:07+0130", "2021-03-04T05:06:07Z", "2021-03-04T05:06:07+01:00", "2021-02-30T00:00:00+0000", "2021-3-4T5:6:7-0100", "${none}", never]}
  inputs: [a]
- {name: time before 1970, differs: "Last Modified Time may be before 1970", properties: {<<: *out, Last Modified Time: "1960-01-01T00:00:00+0000"}, files: {}, inputs: [a]}
- {name: unknown owners, properties: {Directory: "@DIR@/a", Owner: no-such-user, Group: no-such-group}, files: {}, inputs: [a]}
- {name: no directory}
- {name: empty directory, properties: {Directory: ""}}

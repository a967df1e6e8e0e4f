declaration:
  File Size/scope: {nifi1: "File Size may hold an expression in 1.x too"}
cases:
- name: defaults
- {name: custom text, each: {Custom Text: ["é😀\r\n", " ", "", "${literal(1):plus(2)} $${a} ${none}", "${none}", "$$ $$$"]}}
- {name: text wins over size, properties: {Custom Text: a, File Size: 1 KB, Batch Size: 3}}
- {name: character sets, properties: {Custom Text: aé€😀}, each: {Character Set: [ISO-8859-1, US-ASCII, UTF-16, UTF-16LE, UTF-32, Shift_JIS, IBM037, nope]}}
- {name: empty text in UTF-16, properties: {Custom Text: "${none}", Character Set: UTF-16}}
- {name: attributes, properties: {a: é, b: "${literal('x'):toUpper()}", c: "${a}", filename: f, path: p/, Mime Type: text/plain, mime.type: other}}
- {name: empty attribute, properties: {a: ""}}
- {name: mime types, each: {Mime Type: ["${literal('a')}", ""]}}
- name: random data
  random: true
  properties: {File Size: 20 KB, Batch Size: 2}
  each: {Data Format: [Text, Binary], Unique FlowFiles: ["false", "true"]}
- {name: sizes, random: true, each: {File Size: [1B, 1.5 KB, 1 kb, 2 MB, 1, -1 B, "", 1 KiB]}}
- {name: half a byte, random: true, properties: {File Size: 0.5 B}}
- {name: size from an expression, differs: {nifi1: "File Size may hold an expression in 1.x too"}, random: true, properties: {File Size: "${literal(3)} B"}}
- {name: text with random data, properties: {Custom Text: a}, each: {Data Format: [Text, Binary], Unique FlowFiles: ["false", "true"]}}
- {name: batch sizes, each: {Batch Size: [0, -1, "+2", x, 2147483648]}}
- name: generate, route and replace
  properties: {Custom Text: "id-1 id-22", kind: a}
  then:
  - {from: success, processor: RouteOnAttribute, properties: {wanted: "${kind:equals('a')}"}}
  - {from: wanted, processor: ReplaceText, properties: {Search Value: 'id-[0-9]+', Replacement Value: id-XXXX}}

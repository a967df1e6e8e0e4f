declaration:
  Bin Termination Check: &newer {nifi1: property names of 1.x and 2.x alike}
  FlowFile Insertion Strategy: *newer
cases:
- name: delimiters
  properties: {Delimiter Strategy: Text, Header: "<${x}", Footer: ">", Demarcator: "é\n"}
  attributes: &named {segment.original.filename: whole}
  together: true
  inputs: [{content: a, attributes: {x: "1"}}, "", !bytes "\xff"]
- name: delimiters from files
  properties: {Delimiter Strategy: Filename, Header: "@DIR@/head", Demarcator: "@DIR@/${x}"}
  files: {head: é, comma: ","}
  attributes: {<<: *named, x: comma}
  together: true
  inputs: [a, b]
- {name: missing file, properties: {Delimiter Strategy: Filename, Header: "/${x}"}, attributes: {x: no such file}, together: true, inputs: [a, b]}
- {name: alone, together: true, inputs: [{content: é, attributes: {mime.type: text/plain, path: a/}}]}
- name: attributes
  each: {Attribute Strategy: [Keep Only Common Attributes, Keep All Unique Attributes]}
  attributes: {<<: *named, all: é, path: here/}
  together: true
  inputs: [{attributes: {one: a, both: a, mime.type: a/b}}, {attributes: {both: b, empty: ""}}]
- name: entries
  properties: {Minimum Number of Entries: "2", Maximum Number of Entries: "3"}
  attributes: *named
  together: true
  inputs: [a, b, c, d, e, f, g]
- name: sizes
  properties: {Minimum Group Size: 3 B, Maximum Group Size: 4 B}
  attributes: *named
  together: true
  inputs: [ab, cde, fg, too large, h, ijk, lm]
- name: correlation
  properties: {Correlation Attribute Name: g}
  attributes: *named
  together: true
  inputs: [{content: a, attributes: {g: é}}, b, {content: c, attributes: {g: é}}, {content: d, attributes: {g: ""}}, e]
- name: too many bins
  properties: {Correlation Attribute Name: g, Maximum Number of Bins: "1", Minimum Number of Entries: "5"}
  together: true
  inputs: [{content: a, attributes: {g: a}}, {content: b, attributes: {g: b}}]
- name: termination
  differs: *newer
  properties: {Bin Termination Check: "${end:equals('yes')}"}
  each: {FlowFile Insertion Strategy: [Last in Bin, First in New Bin, Isolated]}
  attributes: *named
  together: true
  inputs: [a, {content: b, attributes: {end: "yes"}}, c]
- name: defragment
  properties: &defragment {Merge Strategy: Defragment}
  attributes: &parts {<<: *named, fragment.identifier: é, fragment.count: "3"}
  together: true
  inputs:
  - {content: c, attributes: {fragment.index: "10"}}
  - {content: a, attributes: {fragment.index: "0"}}
  - {content: x, attributes: {fragment.index: "0", fragment.identifier: other}}
  - {content: again, attributes: {fragment.index: "0"}}
  - {content: b, attributes: {fragment.index: "9"}}
- name: only the last has the count
  properties: *defragment
  attributes: {<<: *named, fragment.identifier: a}
  together: true
  inputs: [{content: a, attributes: {fragment.index: "1"}}, {content: b, attributes: {fragment.index: "2", fragment.count: "2"}}]
- name: bad parts
  properties: *defragment
  attributes: {<<: *parts, fragment.count: "2"}
  together: true
  inputs:
  - {attributes: {fragment.index: x}}
  - {attributes: {fragment.index: "1"}}
  - {attributes: {fragment.identifier: b, fragment.index: "1", fragment.count: "3"}}
  - {attributes: {fragment.identifier: b, fragment.index: "2"}}
  - {attributes: {fragment.identifier: c}}
- name: segments
  properties: *defragment
  attributes: {<<: *named, segment.identifier: a, segment.count: "2"}
  together: true
  inputs: [{content: b, attributes: {segment.index: "2"}}, {content: a, attributes: {segment.index: "1"}}]
- name: not Avro
  properties: {Merge Format: Avro}
  together: true
  inputs: ["", é]
- {name: entries the wrong way round, properties: {Minimum Number of Entries: "1001"}}
- {name: sizes the wrong way round, properties: {Minimum Group Size: 2 B, Maximum Group Size: 1 B}}
- {name: short age, properties: {Max Bin Age: 500 ms}}

cases:
- name: lines
  each: {Line Split Count: [1, 2, 5], Remove Trailing Newlines: ["true", "false"]}
  inputs: ["", a, "\n", "a\nb\nc", "a\r\nb\r\nc\r\n", "a\rb\r", "a\n\n\nb\n\n\n\n", "\n\né\n😀\n", "\ufeffa\nb", !bytes "\xff\n\xfe"]
- name: header lines
  properties: {Header Line Count: 2}
  each: {Line Split Count: [1, 2], Remove Trailing Newlines: ["true", "false"]}
  inputs: ["", "h\n", "h\ni\na", "h\r\ni\r\na\r\nb\r\nc\r\n", "h\ni\n\n\n\na\n\n"]
- name: marked header
  properties: {Header Line Marker Characters: "#é"}
  each: {Line Split Count: [1, 2], Remove Trailing Newlines: ["true", "false"]}
  inputs: ["", "#éh\n#éi\na\nb\nc\nd\n", "#éh\na\n", "#éh\na", "#éh\r\n#\r\n#éb\r\nc", "#éh\n\n\n\na"]
- name: a count overrules the marker
  properties: {Line Split Count: 1, Header Line Count: 1, Header Line Marker Characters: "#"}
  inputs: ["#a\n#b\nc"]
- name: size
  each: {Line Split Count: [0, 1, 2], Maximum Fragment Size: [0 B, 6 B], Remove Trailing Newlines: ["true", "false"]}
  inputs: ["a\nb\nc\nd\ne\n", "a\nlong line\nb\nlong line\nlong line", "ab\r\ncd\r\n\r\n\r\nef", "abcde\n\n\n\nb\n"]
- name: size with a header
  properties: {Line Split Count: 0, Maximum Fragment Size: 8 B, Header Line Count: 1}
  inputs: ["h\na\nb\nc\nd\ne\n", "long header\na", "1234567\na\nb"]
- {name: no limit, properties: {Line Split Count: 0}, inputs: [a]}
- {name: no count, inputs: [a]}
- name: only a header
  differs: "A part that is only the header has a `fragment.count` too"
  properties: {Line Split Count: 1, Header Line Count: 1}
  inputs: ["h\n", h]
- name: a marker and no header
  differs: "Content that lacks the marked header is split whole"
  properties: {Line Split Count: 1, Header Line Marker Characters: "#"}
  inputs: ["first\nb\nc\n"]
- name: mixed line endings
  differs: "Only line endings are trimmed"
  properties: {Line Split Count: 2}
  inputs: ["ab\n\r\n"]

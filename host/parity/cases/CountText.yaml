cases:
- name: everything
  properties: {Count Non-Empty Lines: "true", Count Words: "true", Count Characters: "true"}
  each: {Split Words on Symbols: ["false", "true"]}
  inputs: ["", "\n", "a", "one two-three\r\n\r\n \t\rfour_five. six/7\n", "é 😀\u00a0x \u2003 y\n\u2003\n\x01\n- .", !bytes "a\xff b", !times [40000, "é😀 x"]]
- {name: lines, inputs: ["a\n\nb", "a\r\r\n"]}
- {name: nothing, properties: {Count Lines: "false"}, inputs: [a]}
- name: encodings
  properties: {Count Characters: "true"}
  each: {Character Encoding: [UTF-16, UTF-16BE, ISO-8859-1, US-ASCII, UTF-32]}
  inputs: [!bytes "\x00\xe9\x00\n\x00a"]
- {name: a byte order mark, differs: "A byte order mark is no part of the text", properties: {Count Characters: "true"}, inputs: ["\ufeffa"]}

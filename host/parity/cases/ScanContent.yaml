cases:
- name: text
  files: {terms: "abcd\r\nbc\né😀\n x"}
  properties: {Dictionary File: "@DIR@/terms"}
  inputs: ["", none, abcd, "-é😀bc", "x", "a x", ABC, [!times [131070, "-"], é😀]]
- name: binary
  files: {terms: !bytes "\x00\x00\x00\x02\x00\n\x00\x00\x00\x01z"}
  properties: {Dictionary File: "@DIR@/terms", Dictionary Encoding: binary}
  inputs: [!bytes "\xff\x00\n", xyz, "\n"]
- {name: no dictionary, inputs: [a]}
- {name: an empty line, differs: "Empty lines in a dictionary are skipped", files: {terms: "a\n\nb"}, properties: {Dictionary File: "@DIR@/terms"}, inputs: [b]}

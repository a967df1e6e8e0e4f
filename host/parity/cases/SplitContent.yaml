cases:
- name: text
  properties: {Byte Sequence Format: Text, Byte Sequence: "é-"}
  each: {Keep Byte Sequence: ["false", "true"], Byte Sequence Location: [Trailing, Leading]}
  inputs: ["", none, é-, é-é-, aé-b, é-aé-é-bé-, éé-é]
- name: a sequence that overlaps itself
  properties: {Byte Sequence Format: Text, Byte Sequence: aa, Keep Byte Sequence: "true"}
  each: {Byte Sequence Location: [Trailing, Leading]}
  inputs: [aaa, baaaaab]
- name: hexadecimal
  each: {Byte Sequence: [ff00, FF00, f, xy, "ff 00", ""]}
  inputs: [!bytes "a\xff\x00b\xff"]
- {name: a line ending, properties: {Byte Sequence Format: Text, Byte Sequence: "\n"}, inputs: ["a\nb\r\n"]}

declaration:
  Line Output Mode: &newer {nifi1: property names of 1.x and 2.x alike}
  Encoded Line Length: *newer
cases:
- {name: encode, each: {Encoding: [base64, base32, hex]}, inputs: ["", é, !bytes "\xff\xfe\xfd", !times [57, a], !times [100, é], !times [20000, éa]]}
- name: lines
  differs: *newer
  properties: {Line Output Mode: MULTIPLE_LINES, Encoded Line Length: "${n}"}
  each: {Encoding: [base64, base32]}
  attributes: {n: "18"}
  inputs: ["", !times [30, a], !times [31, a], !times [20000, éa], {content: abcdefg, attributes: {n: "3"}}]
- {name: base64, properties: {Mode: Decode}, inputs: ["", "w6k=", "w6k", "w6\r\nk=\n", "-_-_ +/+/", "w6k*", é, !times [20000, "w6lh\n"]]}
- {name: base32, properties: {Mode: Decode, Encoding: base32}, inputs: ["", "YOUQ====", "youq", "YO\nUQ", "YO1Q", é]}
- {name: hex, properties: {Mode: Decode, Encoding: hex}, inputs: ["", c3A9, c3a, xy, é]}
- {name: joined and cut, differs: goes on after padding, properties: {Mode: Decode}, inputs: ["w6k=w6k=", "w6lhw", "\ufeffw6k="]}

only: nifi1
cases:
- name: parts
  properties: {Hash Value Attribute Key: h, b: ".*", a: "x(é+)?y", C: "\\d+"}
  attributes: {C: "1"}
  inputs: [{attributes: {a: xééy, b: "two\nlines"}}, {attributes: {a: xy, b: " "}}, {attributes: {a: xz, b: b}}, {attributes: {a: xy}}, ""]
- {name: none, properties: {Hash Value Attribute Key: h}, inputs: [""]}
- {name: two groups, properties: {Hash Value Attribute Key: h, a: (a)(b)}}

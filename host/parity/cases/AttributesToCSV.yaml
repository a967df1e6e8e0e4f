cases:
- name: list
  properties: {Attribute List: 'z, a,missing,empty,"x,y",a,é,filename', Include Core Attributes: "false"}
  each: {Null Value: ["true", "false"], Destination: [flowfile-attribute, flowfile-content], Include Schema: ["true", "false"]}
  attributes: {z: 'say "hi"', a: "1\r\n2", empty: "", "x,y": " b ", é: "中,😀"}
  inputs: [old]
- name: odd lists
  properties: {Include Core Attributes: "false", Include Schema: "true"}
  each: {Attribute List: ['"a"', "a,,b,,", ",a", 'a,"b', '"q""r",a', "${names}"]}
  attributes: {a: "=1", b: "2"}
  inputs: [{attributes: {names: "b,a", 'q"r': "3"}}]
- name: core
  properties: {Attribute List: "a,filename", Include Schema: "true", Null Value: "true"}
  inputs: [{attributes: {a: "1", mime.type: "", priority: "2", absolute.path: /x, discard.reason: r, alternate.identifier: i}}]
- name: pattern
  properties: {Attribute List: "c,z", Include Schema: "true", Null Value: "true", Include Core Attributes: "false"}
  each: {Attributes Regular Expression: ["[a-c]", "file.*", "${p}", "("]}
  inputs: [{attributes: {a: "1", b: "", c: "", p: a}}]
- name: all
  differs: Attributes that are not listed come in order of name
  properties: {Include Schema: "true"}
  inputs: [{attributes: {zeta: "1", alpha: "2"}}]
- {name: nothing to write, properties: {Include Core Attributes: "false", Include Schema: "true", Destination: flowfile-content}, inputs: [old]}

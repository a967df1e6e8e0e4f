cases:
- name: list
  properties: {Attributes List: "zeta, alpha,,missing ,é,empty,alpha,filename"}
  each: {Null Value: ["true", "false"], Destination: [flowfile-attribute, flowfile-content]}
  attributes: {zeta: "a\"b\\c/\n\t\x01\x7f", alpha: "1", é: "中", empty: ""}
  inputs: [old]
- name: orders of lists
  properties: {Destination: flowfile-content}
  each: {Attributes List: [one, "one,two", "one,two,three", "one,two,three,four", "id,name,city,zip,street,phone,mail", "a, ,b", ","]}
  inputs: [""]
- name: all but the core
  properties: {Include Core Attributes: "false"}
  each: {Attributes List: [" ", uuid]}
  inputs: ["", {attributes: {a: "1", b: "", mime.type: x, priority: "1", absolute.path: /}}]
- name: pattern
  properties: {Include Core Attributes: "false", Attributes List: "b,z"}
  each: {Attributes Regular Expression: ["[ab]", "file.*", "${literal('a')}", "("]}
  inputs: [{attributes: {a: "1", b: "2", ab: "3"}}]
- name: all
  differs: Attributes that are not listed come in order of name
  inputs: [{attributes: {zeta: "1", alpha: "2"}}]
- name: nested
  properties: {Attributes List: v, JSON Handling Strategy: NESTED, Destination: flowfile-content}
  each: {Pretty Print: ["true", "false"]}
  inputs: [{}, {attributes: {v: ' {"a": [1, 2.50, 1e3, {"b": null, "c": []}, [true]], "d": {}, "e": "\u00e9\/,:{\"", "a2": 12345678901234567890} '}},
    {attributes: {v: "[]"}}, {attributes: {v: '{"a":1,"b":2,"a":3}'}}, {attributes: {v: "{a}"}}, {attributes: {v: "[1,]"}}, {attributes: {v: "['a']"}},
    {attributes: {v: "[1"}}, {attributes: {v: "7"}}, {attributes: {v: "{]"}}]
- name: text after nested JSON
  differs: Under `NESTED`, text after the JSON value fails
  properties: {Attributes List: v, JSON Handling Strategy: NESTED}
  inputs: [{attributes: {v: "[1] [2]"}}]
- {name: emoji in an attribute, properties: {Attributes List: v, Pretty Print: "true"}, inputs: [{attributes: {v: "😀"}}]}
- name: emoji in content
  differs: Emoji are written as they are, and not as escapes
  properties: {Attributes List: v, Destination: flowfile-content}
  inputs: [{attributes: {v: "😀"}}]
- {name: invalid, each: {Attributes List: [""], Destination: [flowfile-content, elsewhere]}}

cases:
- name: elements
  properties: {JsonPath Expression: $.a}
  each: {Null Value Representation: [empty string, "the string 'null'"]}
  inputs:
  - '{"a":[{"b":1},[1, 2],"é😀\n",null,true,1.50,1e2,-0,12345678901234567890123,"",{ "c" : "\u00e9\/", "c":0.0001 }]}'
  - '{"a":[]}'
  - "{\"a\":[\r\n1,\r\n\"x\"]}\r\n"
- name: paths
  each: {JsonPath Expression: [$, "$.*", "$[*]", "$..b", "$[?(@.b > 1)]", "$[0]", "$[5]", "$[*].c", "$[", " "]}
  inputs: ['[{"b":1},{"b":2}]', '{"b":[1]}']
- name: not an array
  properties: {JsonPath Expression: $.a}
  inputs: ["", " ", "null", "7", '{"a":1}', '{"a":null}', '{"b":[1]}', '{"a":[1', "{'a':[1]}", '{"a":[1,]}', '/* c */{"a":[1]}']
- name: encodings
  differs: "JSON is UTF-8, or UTF-16 with a byte order mark"
  properties: {JsonPath Expression: $}
  inputs: [!bytes "\xff\xfe[\x00\"\x00\xe9\x00\"\x00]\x00", "\ufeff[1]", !bytes "[\"\xe9\"]"]
- {name: long strings, properties: {JsonPath Expression: $, Max String Length: 4 B}, inputs: ['["abcd"]', '["éééé"]', '["abcde"]']}
- {name: a second value, differs: "Text after the JSON value fails", properties: {JsonPath Expression: $}, inputs: ["[1]\n[2]"]}

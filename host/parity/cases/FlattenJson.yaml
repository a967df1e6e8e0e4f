cases:
- name: modes
  each: {Flatten Mode: [normal, keep arrays, dot notation, keep primitive arrays], Pretty Print JSON: ["false", "true"]}
  inputs:
  - '{"a":{"b":1,"c":[1,"x",null]},"d":[{"e":{"f":true}},[2,{"g":{}}],[]],"h":{},"i":[]}'
  - '[{"a":{"b":1}},2]'
  - '[1,2]'
  - '{}'
  - '[]'
  - '"é"'
  - 'null'
- {name: text, inputs: ['{"é":{"a/b":"é😀/\"\\\n\u0001\u007f"}}']}
- {name: numbers, each: {Return Type: [flatten, unflatten]}, inputs: ['{"a":[1.50,1e2,-0,0.0001,1E-9,12345678901234567890123,0.1234567890123456789012,100.0,12345678.5,0.0,-0.0]}']}
- name: reserved characters
  each: {Flatten Mode: [normal, dot notation], Ignore Reserved Characters: ["false", "true"]}
  inputs: ['{"a":{"b.c":1},"d.e":{"f":2}}', '{"a":{"b[0]":1}}', '{"a.b":1,"z":[{"a.b":0,"a":{"b":3}}],"a":{"b":2}}']
- {name: separators, each: {Separator: [_, é, ab, " ", "[", '"', "${s}"]}, attributes: {s: "-+"}, inputs: ['{"a":{"b_c":1,"d.e":2}}']}
- name: unflatten
  properties: {Return Type: unflatten}
  each: {Flatten Mode: [normal, keep arrays], Pretty Print JSON: ["false", "true"]}
  inputs:
  - '{"a.b":1,"a.c[2]":"é/","a.c[0].d":null,"[\"e.f\"].g":[{"h.i":1},[{"j.k":2}]],"l":{"m.n":3},"o":{},"p":[]}'
  - '{"[1]":1,"[0].a":2}'
  - '[{"a.b":1},2]'
  - '{}'
  - '7'
  - '{"a":1,"a.b":2}'
  - '{"a[0]":1,"a.b":2}'
  - '{"a..b":1,"c[x]":2,"d[ 1 ]":3}'
- {name: unflatten dots, properties: {Return Type: unflatten, Flatten Mode: dot notation}, inputs: ['{"a.0.b":1,"a.2":2,"c.d":3}']}
- {name: a character set, properties: {Character Set: ISO-8859-1}, each: {Return Type: [flatten, unflatten]}, inputs: [!bytes "{\"a\":{\"b\":\"\xe9\"}}"]}
- {name: malformed, each: {Return Type: [flatten, unflatten]}, inputs: ['{"a":', text]}
- {name: empty, differs: "Empty content fails", inputs: [""]}
- {name: a second value, differs: "Text after the JSON value fails", inputs: ["{\"a\":1}\n{\"a\":2}"]}
- {name: a key that replaces others, differs: "Keys that contradict each other fail", properties: {Return Type: unflatten}, inputs: ['{"a.b":1,"a":2}']}
- {name: a key with a blank, differs: {nifi2: "only the separator divides a key"}, properties: {Return Type: unflatten, Flatten Mode: dot notation}, inputs: ['{"first name.$a":1}']}
- {name: no separator, differs: "An error that NiFi would roll back and retry for ever", properties: {Separator: "${none}"}, inputs: ['{}']}

cases:
- name: attributes
  properties: {Destination: flowfile-attribute, s: $.s, n: $.n, d: $.o.d, nothing: $.z, missing: $.x.y, length: $.a.length()}
  each: {Null Value Representation: [empty string, "the string 'null'"], Path Not Found Behavior: [ignore, warn, skip]}
  attributes: {missing: before}
  inputs: ['{"s":"é😀\"","n":12345678901,"o":{"d":1.10},"z":null,"a":[1,2]}']
- name: return types
  each:
    Destination: [flowfile-attribute, flowfile-content]
    Return Type: [auto-detect, json, scalar]
    x: [$.a, "$..b"]
  inputs: ['{"a":{"b": [1.0, "é"]}}', '{"a":"text"}', '{"a":null}', '{}']
- name: decimals
  properties: {x: $}
  inputs: ['[0.0,-0.0,0.001,0.0010,0.0009,1.0,1.5,9999999.5,10000000.5,0.1234567890123456789,123456.789012345,1.5e0,1E400]']
- name: malformed
  properties: {Destination: flowfile-attribute, x: $.a}
  inputs: ["", "null", text, '{"a":', '{a:1}', '"a"', !bytes "{\"a\":1,\"b\":\"\xe9\"}", "{\"a\":1}\n{\"a\":2}"]
- {name: one failure among several, properties: {Destination: flowfile-attribute, a: $.a, b: $.b}, inputs: ['{"a":1,"b":[]}']}
- {name: no paths, each: {Destination: [flowfile-attribute, flowfile-content]}, inputs: ['{}']}
- {name: two paths for the content, properties: {a: $.a, b: $.b}, inputs: ['{}']}
- {name: bad paths, each: {x: ["$.", "$[?(", "", a.b]}, inputs: ['{"a":{"b":1}}']}
- {name: a second value, differs: "Text after the JSON value fails", properties: {x: $.a}, inputs: ["{\"a\":1}\n{\"a\":2}"]}
- name: encodings
  differs: "JSON is UTF-8, or UTF-16 with a byte order mark"
  properties: {x: $.a}
  inputs: ["\ufeff{\"a\":1}", !bytes "{\"a\":\"\xe9\"}"]

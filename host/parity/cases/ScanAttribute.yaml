cases:
- name: criteria
  files: {terms: "one\r\n\n \né😀\n two"}
  properties: {Dictionary File: "@DIR@/terms"}
  each: {Match Criteria: [At Least 1 Must Match, All Must Match], Attribute Pattern: [".*", 'k\d', none]}
  inputs:
  - {content: "", attributes: {k1: one, k2: é😀}}
  - {content: "", attributes: {k1: one, k2: two}}
  - {content: "", attributes: {k1: " ", k10: one}}
- name: filters
  files: {terms: "a:1\nb:2\nc"}
  properties: {Dictionary File: "@DIR@/terms", Attribute Pattern: k}
  each: {Dictionary Filter Pattern: ['(.):1', '.:2', '(.)(.)', '(']}
  inputs: [{content: "", attributes: {k: a}}, {content: "", attributes: {k: "b:2"}}, {content: "", attributes: {k: c}}]
- {name: no dictionary, inputs: [a]}

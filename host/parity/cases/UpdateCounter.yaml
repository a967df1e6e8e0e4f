cases:
- name: deltas
  properties: {Counter Name: "é${c}", Delta: "${n}"}
  inputs: [{content: é, attributes: {n: "-3"}}, {attributes: {n: x}}, ""]
- {name: no name}
- {name: no number, properties: {Counter Name: a, Delta: "1.5"}}

declaration:
  relationships: Its relationships are numbered
  Distribution Strategy/allowed: {nifi1: The `load distribution service` strategy}
cases:
- {name: one, inputs: ["", é]}
- name: weights
  properties: {Number of Relationships: "3", "2": "2"}
  each: {Distribution Strategy: [round robin, next available, overflow]}
  inputs: [a, b, c, d, e, f]
- {name: weight of no relationship, each: {"3": ["1"]}, properties: {Number of Relationships: "2"}}
- {name: weight with a name, properties: {x: "1"}}
- {name: no weight, properties: {"1": "0"}}

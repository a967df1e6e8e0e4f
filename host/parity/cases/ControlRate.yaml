declaration:
  Rate Exceeded Strategy: {nifi1: property names of 1.x and 2.x alike}
cases:
- name: count
  properties: {Rate Control Criteria: flowfile count, Maximum Rate: "2"}
  together: true
  inputs: ["", é, c, d]
- name: bytes, with one that overshoots
  properties: {Maximum Rate: 5 B}
  together: true
  inputs: ["", abcd, éé, d]
- name: groups
  properties: {Rate Control Criteria: flowfile count, Maximum Rate: "1", Grouping Attribute: g}
  together: true
  inputs: [{attributes: {g: é}}, {attributes: {g: é}}, {attributes: {g: ""}}, a, b, {attributes: {g: b}}]
- name: attribute
  properties: {Rate Control Criteria: attribute value, Maximum Rate: "10", Rate Controlled Attribute: n}
  inputs: [a, {attributes: {n: "0"}}, {attributes: {n: "-1"}}, {attributes: {n: "+1"}}, {attributes: {n: é}}, {attributes: {n: "007"}}, {attributes: {n: "3"}}, {attributes: {n: "1"}}]
- name: either
  properties: {Rate Control Criteria: data rate or flowfile count, Maximum Data Rate: 4 B}
  each: {Maximum FlowFile Rate: ["1", "5"]}
  together: true
  inputs: [ab, cd, ef]
- name: routed
  differs: {nifi1: &both property names of 1.x and 2.x alike}
  properties: {Rate Control Criteria: flowfile count, Maximum Rate: "1", Rate Exceeded Strategy: "Route to 'rate exceeded'"}
  inputs: [a, b]
- {name: limits, each: {Rate Control Criteria: [data rate, flowfile count, attribute value, data rate or flowfile count], Maximum Rate: ["1", 1 KB]}}
- {name: no limit}
- {name: short span, properties: {Maximum Rate: 1 B, Time Duration: 999 ms}}

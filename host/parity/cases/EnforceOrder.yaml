cases:
- name: sorted within a batch
  properties: &numbered {Group Identifier: "${g}", Order Attribute: n, Initial Order: "1"}
  attributes: {g: é}
  inputs: [{content: é, attributes: {n: "1"}}, {attributes: {n: "2"}}, {attributes: {n: "5"}}, {attributes: {g: b, n: "1"}}]
- name: waited too long
  properties: *numbered
  attributes: {g: a}
  inputs: [{attributes: {n: "3", EnforceOrder.startedAt: "1"}}]
- name: last number repeats
  properties: {<<: *numbered, Maximum Order: "1"}
  attributes: {g: a, n: "1"}
  inputs: [a, b]
- name: failures
  differs: &words The wording of errors
  properties: {<<: *numbered, Maximum Order: "2"}
  inputs: ["", {attributes: {g: a}}, {attributes: {g: a, n: é}}, {attributes: {g: a, n: "3"}}, {attributes: {g: a, n: "0"}}]
- {name: timeouts, properties: {<<: *numbered, Wait Timeout: 30 min}}

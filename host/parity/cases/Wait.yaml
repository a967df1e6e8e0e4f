cases:
- name: no signal
  properties: &signal {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, Release Signal Identifier: "${id}"}
  each: {Wait Mode: [wait, keep]}
  attributes: {id: é}
  inputs: ["", {content: é, attributes: {wait.start.timestamp: "1"}}, {attributes: {wait.start.timestamp: x}}, {attributes: {id: " "}}]
- name: one for each signal
  properties: *signal
  attributes: {id: a}
  inputs: [{attributes: {note: é}}, {attributes: {note: b}}]
  shared: true
  then:
  - &notify {from: wait, processor: Notify, properties: {<<: *signal, Attribute Cache Regular Expression: note, Signal Counter Name: "${c}"}}
  - {from: none, processor: Wait, properties: *signal, inputs: &four [{attributes: {note: own}}, b, c, d]}
- name: two for two signals
  properties: *signal
  attributes: {id: a, c: parts}
  inputs: [{attributes: {note: é}}, b, c, {attributes: {c: other}}]
  shared: true
  then:
  - *notify
  - from: none
    processor: Wait
    properties: {<<: *signal, Target Signal Count: "2", Releasable FlowFile Count: "2", Signal Counter Name: parts, Attribute Copy Mode: replace}
    inputs: *four
- name: gate
  properties: *signal
  attributes: {id: a}
  inputs: [a]
  shared: true
  then:
  - *notify
  - from: none
    processor: Wait
    properties: {<<: *signal, Releasable FlowFile Count: "0", Target Signal Count: "${n}"}
    inputs: [{attributes: {n: "1"}}, {attributes: {n: "1"}}, {attributes: {n: "2"}}, {attributes: {n: x}}]

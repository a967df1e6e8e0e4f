cases:
- name: deltas
  properties: &cache {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, Release Signal Identifier: "${id}", Signal Counter Delta: "${n}"}
  attributes: {id: é}
  inputs: [{content: é, attributes: {n: "2"}}, {attributes: {n: x}}, "", {attributes: {id: " ", n: "1"}}]
- name: what the cache has
  properties: {<<: *cache, Signal Counter Name: "${c}", Attribute Cache Regular Expression: "no.e|uuid"}
  attributes: {id: a}
  inputs: [{attributes: {n: "2", note: é}}, {attributes: {n: "3", c: other}}, {attributes: {n: "0", c: other}}, {attributes: {n: "-1"}}]
  shared: true
  then:
  - from: success
    processor: FetchDistributedMapCache
    properties: {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, Cache Entry Identifier: a}

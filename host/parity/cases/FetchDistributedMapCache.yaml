cases:
- name: missing
  properties: &cache {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, Cache Entry Identifier: "${k}"}
  inputs: ["", {content: é, attributes: {k: é}}, {attributes: {k: "a, ,b"}}]
- name: into attributes
  properties: *cache
  inputs: [{content: éèê, attributes: {k: a}}, {content: !bytes "\xff", attributes: {k: b}}]
  shared: true
  then:
  - {from: not-found, processor: PutDistributedMapCache, properties: *cache}
  - from: success
    processor: FetchDistributedMapCache
    properties: {<<: *cache, Put Cache Value In Attribute: "v${filename}", Max Length To Put In Attribute: "2"}
    inputs: [{attributes: {k: "a, b,"}}, {attributes: {k: "c,d"}}, {attributes: {k: " a"}}]
- {name: several keys for the content, properties: {<<: *cache, Cache Entry Identifier: "a,b"}}

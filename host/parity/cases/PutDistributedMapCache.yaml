cases:
- name: put and fetch
  properties: &cache {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, Cache Entry Identifier: "${k}"}
  each: {Cache Update Strategy: [replace, keeporiginal]}
  attributes: {k: é}
  inputs: [one, !bytes "\xff", "", {content: x, attributes: {k: " "}}]
  shared: true
  then: [{from: success, processor: FetchDistributedMapCache, properties: *cache}]
- {name: too large, properties: {<<: *cache, Max Cache Size: 2 B}, attributes: {k: a}, inputs: [é, éa]}

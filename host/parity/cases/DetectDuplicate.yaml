declaration:
  FlowFile Description/required: FlowFile Description may be left out
cases:
- name: keys
  properties: &cache {Distributed Cache Service: MapCacheClientService, Distributed Cache Service.Server Hostname: localhost, FlowFile Description: "first é ${filename}"}
  each: {Cache The Entry Identifier: ["true", "false"]}
  inputs: [{content: a, attributes: {hash.value: é}}, {attributes: {hash.value: é}}, {attributes: {hash.value: É}}, {attributes: {hash.value: " "}}, ""]
- name: ages
  properties: {<<: *cache, Cache Entry Identifier: k}
  each: {Age Off Duration: [0 sec, 1 hour]}
  inputs: [a, b]
- {name: no cache}

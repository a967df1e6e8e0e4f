declaration:
  Input Format: {nifi1: "property names of 1.x and 2.x alike", nifi2: "Runnel follows 2.11.0"}
  Max String Length: {nifi1: "property names of 1.x and 2.x alike"}
cases:
- name: valid and malformed
  properties: {JSON Schema: '{"type":"object","required":["id"],"properties":{"id":{"type":"integer"},"name":{"maxLength":2,"pattern":"^\\p{L}"}}}'}
  inputs: ['{"id":1,"name":"é😀"}', '/* c */ {"id":1.0} // d', "\ufeff{\"id\":1}\r\n", '{"id":', text, !bytes "{\"id\":1,\"name\":\"\xe9\"}"]
- name: invalid
  properties: {JSON Schema: '{"type":"object","required":["id"],"properties":{"id":{"type":"integer"},"a":{"items":{"type":"string"}}}}'}
  inputs: ['{}', '{"id":"1"}', '[]', 'null', '{"id":1,"a":["x",true]}', '{"id":1.5}']
- name: drafts
  properties: {JSON Schema: '{"definitions":{"n":{"type":"string"}},"properties":{"a":{"$ref":"#/definitions/n"}}}'}
  each: {JSON Schema Version: [DRAFT_4, DRAFT_6, DRAFT_7, DRAFT_2019_09, DRAFT_2020_12]}
  inputs: ['{"a":"x"}', '{"a":true}']
- {name: a keyword of a later draft, properties: {JSON Schema Version: DRAFT_4, JSON Schema: '{"const":1}'}, inputs: ["2"]}
- {name: the schema's own draft, properties: {JSON Schema: '{"$schema":"http://json-schema.org/draft-04/schema#","const":1}'}, inputs: ["2"]}
- {name: formats only annotate, properties: {JSON Schema: '{"format":"date"}'}, inputs: ['"soon"']}
- {name: a file, files: {schema.json: '{"type":"array"}'}, properties: {JSON Schema: "@DIR@/schema.json"}, inputs: ["[]", "{}"]}
- {name: no schema, inputs: ["{}"]}
- name: other faults
  differs: "worded differently"
  properties:
    JSON Schema Version: DRAFT_7
    JSON Schema: '{"type":"object","additionalProperties":false,"properties":{"n":{"maximum":5},"d":{"format":"date"},"e":{"enum":["a"]},"u":{"uniqueItems":true}}}'
  inputs: ["", '{"x":1}', '{"n":5.5}', '{"d":"2027-02-30"}', '{"e":"b"}', '{"u":[1,1]}']
- {name: a second value, differs: "Text after the JSON value fails", properties: {JSON Schema: '{"type":"object"}'}, inputs: ["{}\n7"]}

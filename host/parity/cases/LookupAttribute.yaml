cases:
- name: values
  properties: {Lookup Service: SimpleKeyValueLookupService, Lookup Service.é: è, Lookup Service.blank: " ", k: "${k}", other: "${k}"}
  each: {Include Empty Values: ["true", "false"]}
  inputs: [{content: é, attributes: {k: é}}, {attributes: {k: blank}}, {attributes: {k: É}}, ""]
- {name: nothing to look up, properties: {Lookup Service: SimpleKeyValueLookupService}}

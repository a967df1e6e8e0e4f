cases:
- name: levels
  properties: {Log Message: "said ${x}", Log Prefix: "${p}"}
  each: {Log Level: [trace, INFO, error]}
  logs: said
  inputs: [{content: a, attributes: {x: é}}, {attributes: {p: "said first: "}}, {attributes: {p: " "}}]
- {name: level from an attribute, properties: {Log Level: "${l}", Log Message: said}, logs: said, inputs: [{attributes: {l: Warn}}, {attributes: {l: loud}}]}
- {name: no message, inputs: [""]}

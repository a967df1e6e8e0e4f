cases:
- {name: defaults, logs: &logs logging for, attributes: &some {a: 1, ab: "é\n'", b: "", B: c}, inputs: [text]}
- name: layouts
  logs: *logs
  attributes: *some
  properties: {Log Payload: "true"}
  each: {Output Format: [Line per Attribute, Single Line], Log FlowFile Properties: ["true", "false"]}
  inputs: ["é\r\nb"]
- {name: levels, logs: *logs, properties: {Attributes to Log: filename, Log FlowFile Properties: "false"}, each: {Log Level: [trace, debug, warn, error, fatal]}, inputs: [a]}
- name: names to log
  logs: *logs
  attributes: *some
  properties: {Log FlowFile Properties: "false"}
  each: {Attributes to Log: ["a, b", "a ,B", "missing", "a,,b", ",", ""]}
  inputs: [a]
- name: names and patterns
  logs: *logs
  attributes: *some
  properties: {Log FlowFile Properties: "false", Attributes to Ignore: "b, path", Attributes to Ignore Regular Expression: "u.*|a"}
  each: {Attributes to Log Regular Expression: ["a.*", "(?i)b", ".*", "("]}
  inputs: [a]
- {name: blanks around the names, differs: "Blanks around a list of names are ignored", logs: *logs, attributes: *some, properties: {Attributes to Log: " a ,B "}, inputs: [a]}
- {name: empty pattern, properties: {Attributes to Ignore Regular Expression: ""}, inputs: [a]}
- name: prefixes
  logs: *logs
  properties: {Attributes to Log: filename, Log FlowFile Properties: "false"}
  each: {Log Prefix: [odd, "${filename}é", "${none}", " ", "😀", "0123456789012345678901234567890123456789", "01234567890123456789012345678901234567890"]}
  inputs: [a]
- name: character sets
  logs: *logs
  attributes: {set: ISO-8859-1}
  properties: {Attributes to Log: filename, Log FlowFile Properties: "false", Log Payload: "true"}
  each: {Character Set: [UTF-8, "${set}", nope]}
  inputs: [!bytes "a\xe9b"]
- {name: large payload, properties: {Log Payload: "true"}, inputs: [!times [1048576, a]]}
- {name: unknown character set, properties: {Character Set: "${filename}", Log Payload: "true"}, inputs: [a]}

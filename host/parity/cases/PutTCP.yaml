cases:
- name: content
  properties: &to {Hostname: 127.0.0.1, Port: "@PORT@"}
  each: {Connection Per FlowFile: ["true", "false"]}
  network: tcp
  inputs: ["\uFEFFé\r\n", "", !bytes "\xff\0", !times [300000, a]]
- {name: delimiters, properties: *to, each: {Outgoing Message Delimiter: ['\r\n\t', "${x}", " "]}, network: tcp, inputs: [{content: a, attributes: {x: '\né'}}, ""]}
- {name: charset, properties: {<<: *to, Outgoing Message Delimiter: é, Character Set: UTF-16BE}, network: tcp, inputs: [a]}
- {name: refused, properties: *to, inputs: [a]}
- name: records
  properties: &records {<<: *to, Transmission Strategy: RECORD_ORIENTED, Record Reader: JsonTreeReader}
  each: {Record Writer: [CSVRecordSetWriter, JsonRecordSetWriter]}
  network: tcp
  inputs: &two ['[{"a": 1, "b": "é"}, {"a": 2, "b": "]"}]', '{"a": 3}']
- {name: lines of records, properties: {<<: *records, Record Writer: JsonRecordSetWriter, Record Writer.Output Grouping: output-oneline}, network: tcp, inputs: *two}
- {name: no records, properties: {<<: *records, Record Writer: JsonRecordSetWriter}, network: tcp, inputs: ["[]", '{"a": 1}']}
- {name: malformed records, properties: {<<: *records, Record Writer: JsonRecordSetWriter}, network: tcp, inputs: ['{"a": 1}', '{"a']}
- {name: no writer, properties: *records}

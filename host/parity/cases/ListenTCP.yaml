declaration:
  max-receiving-threads: {nifi2: "property names of 1.x and 2.x alike"}
  Client Auth/required: {nifi1: "property names of 1.x and 2.x alike"}
cases:
- {name: messages, properties: &port {Port: "@PORT@"}, network: tcp, messages: ["a\n\n\uFEFFé\r\n", "", !bytes "\xff\0\n", [!times [65507, a], "\n"]]}
- {name: batches, properties: {<<: *port, Max Batch Size: "3"}, network: tcp, messages: ["a\n\nb\nc\nd\n"]}
- {name: long delimiter, properties: {<<: *port, Batching Message Delimiter: '\r\n'}, network: tcp, messages: ["a\nb\r\nc\r\n"]}
- {name: encoded delimiter, properties: {<<: *port, Batching Message Delimiter: é, Character Set: ISO-8859-1}, network: tcp, messages: [!bytes "a\xe9b\xe9"]}
- {name: too long, properties: {<<: *port, Receive Buffer Size: 4 B}, network: tcp, messages: ["abcd\nabcde\nb\n"]}
- {name: unfinished, differs: "what follows the last delimiter is a message too", properties: *port, network: tcp, messages: ["a\nb"]}
- {name: bad settings, each: {Port: [x, "65536"]}}

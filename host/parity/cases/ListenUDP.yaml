cases:
- {name: datagrams, differs: {nifi2: "Runnel follows 2.11.0"}, properties: &port {Port: "@PORT@"}, network: udp, messages: ["a\nb\n", "", "\uFEFFé", !bytes "\xff\0", !times [65000, a]]}
- {name: batches, differs: {nifi2: "Runnel follows 2.11.0"}, properties: {<<: *port, Max Batch Size: "2", Batching Message Delimiter: '\t|'}, network: udp, messages: [a, b]}
- {name: another sender, properties: {<<: *port, Sending Host: 127.0.0.1, Sending Host Port: "1"}, network: udp, messages: [a]}
- {name: half a sender, properties: {<<: *port, Sending Host: 127.0.0.1}}
- {name: too long, differs: "A datagram is never cut", properties: {<<: *port, Receive Buffer Size: 2 B}, network: udp, messages: [abc]}

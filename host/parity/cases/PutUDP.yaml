cases:
- {name: content, properties: &to {Hostname: 127.0.0.1, Port: "@PORT@"}, network: udp, inputs: ["\uFEFFé\r\n", !bytes "\xff\0", !times [65507, a]]}
- {name: empty, properties: *to, network: udp, inputs: [""]}
- {name: too long, properties: *to, network: udp, inputs: [!times [65508, a], !times [100000, a], b]}
- {name: no port}

only: nifi1
cases:
- {name: encode, inputs: ["", é, !bytes "\xff", !times [100, é]]}
- {name: decode, properties: {Mode: Decode}, inputs: ["", "w6k=\r\n", "w6k*", é]}

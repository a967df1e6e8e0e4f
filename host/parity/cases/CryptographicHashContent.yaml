cases:
- {name: algorithms, each: {Hash Algorithm: [MD2, MD5, SHA-1, SHA-224, SHA-256, SHA-384, SHA-512, SHA-512/224, SHA-512/256, SHA3-224, SHA3-256, SHA3-384, SHA3-512, BLAKE2-160, BLAKE2-256, BLAKE2-384, BLAKE2-512]}, inputs: ["", !bytes "\xff", !times [40000, é]]}
- {name: empty, properties: {Fail When Content Empty: "true"}, inputs: ["", a]}

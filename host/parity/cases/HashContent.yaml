only: nifi1
declaration:
  Hash Algorithm/allowed: HashContent has the algorithms of a plain JVM
cases:
- {name: default, inputs: ["", é, !bytes "\xff"]}
- {name: named, properties: {Hash Attribute Name: é}, each: {Hash Algorithm: [SHA-1, SHA3-256]}, inputs: [a]}

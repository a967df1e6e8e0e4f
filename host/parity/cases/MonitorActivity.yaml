cases:
- {name: active, each: {Monitoring Scope: [node, cluster]}, inputs: ["", é, !bytes "\xff"]}
- {name: no threshold, properties: {Threshold Duration: soon}}

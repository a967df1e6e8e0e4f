cases:
- {name: copies, each: {Number of Copies: ["0", "2"]}, inputs: ["", é, !bytes "\xff"]}
- name: from an attribute
  properties: {Number of Copies: "${n}"}
  inputs: [{attributes: {n: " 1 "}}, {attributes: {n: "-1"}}, {attributes: {n: x}}]
- {name: negative, properties: {Number of Copies: "-1"}}

cases:
- name: requirements
  properties: {digits: '\d+', accent: 'é.'}
  each: {Match Requirement: [content must match exactly, content must contain match]}
  inputs: ["", "12", "a12", é😀, "12\n", none, !bytes "\xff"]
- {name: several, properties: {a: '.*a.*', b: '.*b.*', c: c}, inputs: [ab]}
- {name: an expression is plain text, properties: {x: '${v}\d'}, attributes: {v: a.}, inputs: [a.1, ab1]}
- {name: buffer, properties: {Content Buffer Size: 2 B, x: ab}, inputs: [abc, a]}
- {name: a character set, properties: {Character Set: ISO-8859-1, x: é}, inputs: [!bytes "\xe9", é]}
- {name: patterns, each: {x: ["(", ""]}, inputs: [""]}
- {name: none, inputs: [a]}
- {name: a byte order mark, differs: "A byte order mark is no part of the text", properties: {x: a}, inputs: ["\ufeffa"]}

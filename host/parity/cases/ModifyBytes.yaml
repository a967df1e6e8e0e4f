cases:
- name: offsets
  each: {Start Offset: [0 B, 2 B, 1 KB], End Offset: [0 B, 3 B]}
  inputs: ["", abcde, aé😀bc]
- {name: everything, properties: {Remove All Content: "true"}, inputs: [abc]}
- {name: an expression, properties: {Start Offset: "${n} B"}, attributes: {n: "1"}, inputs: [abc]}
- {name: not a size, properties: {End Offset: "${n}"}, inputs: [abc]}
- {name: no unit, properties: {End Offset: "1"}, inputs: [abc]}

cases:
- name: sizes
  each: {Segment Size: [1 B, 3 B, 1 KB, 2.5 B, "3"]}
  inputs: ["", abc, abcdef, aé😀]
- name: an expression
  properties: {Segment Size: "${size}"}
  inputs: [{content: abcde, attributes: {size: 2 B}}, {content: abcde, attributes: {size: 4 b, fragment.index: "9"}}]
- {name: no size, properties: {Segment Size: "${size}"}, inputs: [abc]}
- {name: no bytes, properties: {Segment Size: 0 B}, inputs: [abc]}

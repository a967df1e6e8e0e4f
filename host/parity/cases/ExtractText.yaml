cases:
- name: groups
  properties: {pair: '(\w)=(\d)?(x*)', whole: '\d+', optional: '(z)?=', nothing: '()'}
  each: {Enable Repeating Capture Group: ["false", "true"]}
  inputs: ["", a=1, "a= b=2x c=3", none]
- name: without group 0
  properties: {Include Capture Group 0: "false", pair: '(\w)=(\d)?'}
  each: {Enable Repeating Capture Group: ["false", "true"]}
  inputs: ["a= b=2", none]
- {name: without any group, properties: {Include Capture Group 0: "false", x: a}, inputs: [a]}
- name: named groups
  properties: {Enable Named Groups: "true", pair: '(?<key>\w)=(?<value>\d)?', plain: '\d'}
  each: {Enable Repeating Capture Group: ["false", "true"]}
  inputs: ["a= b=2 c=3", none]
- name: named groups without group 0
  properties: {Enable Named Groups: "true", Include Capture Group 0: "false", x: '(?<a>a)?b'}
  inputs: [ab, b]
- {name: named group that is empty, properties: {Enable Named Groups: "true", x: '(?<a>a*)'}, inputs: [b]}
- {name: names that are not enabled, properties: {x: '(?<a>a)(b)'}, inputs: [ab]}
- name: what counts as named
  properties: {Enable Named Groups: "true"}
  each: {x: ['(?<a>a)(b)', '(?<a>a)(?:b)', '(?<=a)(?<b1>b)', '(?<a>a(?<b>b))']}
  inputs: [ab]
- name: long values
  properties: {Maximum Capture Group Length: 3, x: '(.+)'}
  inputs: [abc, abcd, éééé, a😀b]
- {name: long named values, properties: {Maximum Capture Group Length: 2, Enable Named Groups: "true", x: '(?<a>.+)'}, inputs: [abcd]}
- {name: default length, properties: {x: '(.+)'}, inputs: [!times [1024, a], !times [1025, a]]}
- {name: half a character, differs: "a value is never cut within a character", properties: {Maximum Capture Group Length: 2, x: '(.+)'}, inputs: [a😀]}
- name: buffer
  properties: {Maximum Buffer Size: 4 B, x: '(.+)'}
  inputs: [abcd, abcde, abcé, ab€, a😀]
- {name: no buffer, properties: {Maximum Buffer Size: 0 B, x: '(.*)'}, inputs: [a]}
- name: line endings
  properties: {x: '^(.+)$'}
  each: {Enable Multiline Mode: ["false", "true"], Enable DOTALL Mode: ["false", "true"], Enable Unix Lines Mode: ["false", "true"]}
  inputs: ["a\n", "a\r\nb", "a\rb\r", "a\u2028b"]
- name: case
  properties: {x: '(ké)', y: '(\w+)'}
  each: {Enable Case-insensitive Matching: ["false", "true"], Enable Unicode-aware Case Folding: ["false", "true"], Enable Unicode Predefined Character Classes: ["false", "true"]}
  inputs: [Ké, KÉ]
- {name: comments, properties: {Permit Whitespace and Comments in Pattern: "true", x: "(a b) # c"}, inputs: [ab, a b]}
- {name: literal, properties: {Enable Literal Parsing of the Pattern: "true", x: (a.)}, inputs: [(a.), ab]}
- {name: literal without group 0, properties: {Enable Literal Parsing of the Pattern: "true", Include Capture Group 0: "false", x: (a.)}, inputs: [(a.)]}
- {name: literal that is no pattern, differs: "A literal pattern need not be a regular expression", properties: {Enable Literal Parsing of the Pattern: "true", x: (a}, inputs: [(a]}
- {name: canonical equivalence, properties: {Enable Canonical Equivalence: "true", x: (é)}, inputs: ["e\u0301", é]}
- name: character sets
  properties: {x: '(?s)(.+)'}
  each: {Character Set: [UTF-8, US-ASCII, windows-1252, UTF-16]}
  inputs: [!bytes "\xff\xfea\0\xe9\0", !bytes "a\xe2\x82b\x81", !bytes "\xf0\x9f\x98a"]
- {name: UTF-16LE, properties: {x: '(?s)(.+)', Character Set: UTF-16LE}, inputs: [!bytes "a\0\xe9\0", !bytes "a\xe2\x82b\x81"]}
- {name: core attributes, properties: {filename: '(\w+)', path: '/(\w+)'}, inputs: [a/b]}
- {name: no patterns, inputs: [a]}
- {name: odd patterns, each: {x: ["", "(", '\$\{(a)}']}, attributes: {a: b}, inputs: ["b ${a}"]}
- {name: expression as a pattern, differs: "one that cannot compile is invalid", properties: {x: '${a}'}, inputs: [b]}
- {name: forty groups, properties: {x: ()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()(a)}, inputs: [a]}
- {name: forty-one groups, differs: "There is no cap of 40 groups", properties: {x: ()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()()(a)}, inputs: [a]}
- {name: lengths, each: {Maximum Capture Group Length: [0, -1, "+1", 1.5, ""]}}
- {name: booleans, each: {Enable DOTALL Mode: ["yes", ""]}}
- {name: boolean in capitals, differs: "are accepted in any letter case", properties: {Enable DOTALL Mode: "TRUE"}}
- {name: boolean after a blank, differs: "Blanks around `true` and `false` are ignored", properties: {Enable DOTALL Mode: " true"}}
- {name: a byte order mark, differs: "A byte order mark is no part of the text", properties: {x: "^(id)"}, inputs: ["\uFEFFid"]}

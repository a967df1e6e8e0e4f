cases:
- name: comparisons
  properties: {x: é b, y: c}
  each: {Matching Strategy: [Starts With, Ends With, Contains, Equals], Ignore Case: ["false", "true"], Ignore Leading/Trailing Whitespace: ["true", "false"]}
  inputs: ["é b\n É B c\r\nc é b \rnone\n\nC"]
- name: regular expressions
  properties: {x: 'a\d', empty: '^$', blank: '\s'}
  each: {Matching Strategy: [Matches Regular Expression, Contains Regular Expression], Ignore Case: ["false", "true"], Ignore Leading/Trailing Whitespace: ["true", "false"]}
  inputs: ["a1\nA2\r\nba3\n\n\r\n \n"]
- name: strategies
  properties: {Matching Strategy: Contains, x: a, y: "${v}"}
  attributes: {v: b}
  each: {Routing Strategy: [Route to each matching Property Name, Route to 'matched' if line matches all conditions, Route to 'matched' if lines matches any condition]}
  inputs: ["", "\n", "a\nb\nab\nc\n"]
- name: expressions
  properties: {Matching Strategy: Satisfies Expression}
  each: {x: ["${lineNo:le(2)}", "${line:length():equals(2)}", "${line:startsWith(${v})}", "${line}", "true"]}
  attributes: {v: é}
  inputs: ["a\n é\r\né\nbc"]
- name: groups
  properties: {Matching Strategy: Contains, x: a}
  each: {Grouping Regular Expression: ['(.*?),.*', '(\w)?,(\w*)', 'a', '(']}
  inputs: ["a,1\nb,a\na,2\né,3\n,a\na\nb,\n"]
- {name: a character set, properties: {Matching Strategy: Equals, Character Set: ISO-8859-2, x: ł}, inputs: [!bytes "\xb3\n\xe9\n"]}
- {name: a long output, properties: {Matching Strategy: Equals, x: a}, inputs: [!times [50000, "a\r\nb\n"]]}
- {name: a bad pattern, properties: {Matching Strategy: Matches Regular Expression, x: "("}, inputs: [a]}
- {name: no condition, properties: {Matching Strategy: Equals}, inputs: [a]}
- {name: a byte order mark, differs: "A byte order mark is no part of the text", properties: {Matching Strategy: Equals, x: a}, inputs: ["\ufeffa"]}
- {name: malformed, differs: "Bytes that are not UTF-8 pass through", properties: {Matching Strategy: Contains, x: a}, inputs: [!bytes "a\xff"]}
- {name: UTF-16, differs: "one byte order mark", properties: {Matching Strategy: Equals, Character Set: UTF-16, x: a}, inputs: [!bytes "\xfe\xff\x00a\x00\n\x00a"]}

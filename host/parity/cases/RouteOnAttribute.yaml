cases:
- name: strategies
  properties: {big: "${n:gt(5)}", even: "${n:mod(2):equals(0)}"}
  each: &strategies {Routing Strategy: [Route to Property name, Route to 'match' if all match, Route to 'match' if any matches]}
  inputs:
  - {content: a, attributes: {n: 1}}
  - {content: b, attributes: {n: 2}}
  - {content: c, attributes: {n: 7, RouteOnAttribute.Route: old}}
  - {content: d, attributes: {n: 8}}
  - {content: no attribute}
  - {attributes: {n: word}}
  - {attributes: {n: ""}}
- {name: no tests, each: *strategies, inputs: [a]}
- {name: tests named as relationships, properties: {matched: "${a:isNull()}", unmatched: "${a:isNull()}"}, inputs: [a, {attributes: {a: b}}]}
- {name: odd names, properties: {"größe > 0": "${fileSize:gt(0)}", failure: "${fileSize:equals(0)}"}, inputs: ["", é]}
- name: tests
  attributes: {a: "true", b: "TRUE"}
  each:
    x: ["${a:equals('true')}", "${anyAttribute('a','b'):equals('TRUE')}", "${allMatchingAttributes('[ab]'):matches('t.*')}", "${a:equals('true'):not()}",
      "${a:in('x','true')}", "${a}", "${literal(true)}", "${a:toUpper()}", "true", "", "${a:isNull()}${a:isNull()}", " ${a:notNull()} ", "x${a:notNull()}",
      "${a:notNull():ifElse('true','false')}", "${a:nope()}", "${a:notNull()"]
  inputs: [a]
- name: failing test
  properties: {x: "${a:toDate('yyyy'):toNumber():gt(0)}"}
  inputs: [{attributes: {a: never}}, {attributes: {a: 2001}}]
- name: route, extract, replace and write
  properties: {csv: "${filename:endsWith('.csv')}"}
  files: {}
  inputs: [{content: "id-1,é\r\nid-22,b", attributes: {filename: a.csv}}, {content: none, attributes: {filename: b.csv}}, other]
  then:
  - {from: csv, processor: ExtractText, properties: {id: 'id-(\d+)'}}
  - {from: matched, processor: ReplaceText, properties: {Search Value: 'id-[0-9]+', Replacement Value: 'id-${id}X'}}
  - {from: success, processor: PutFile, properties: {Directory: "@DIR@/${id}"}}

cases:
- name: defaults
  each: &modes {Evaluation Mode: [Line-by-Line, Entire text]}
  inputs: &odd ["", "\n", "a", "a b\nb a\n", "a\r\nb\r\n\r\n", "a\rb\r", "a\n\rb\r\r\n", "aé😀\u2028a\u0085a\n"]
- name: strategies
  properties: {Search Value: a, Replacement Value: "<${x}>"}
  attributes: {x: ü}
  each: {Evaluation Mode: [Line-by-Line, Entire text], Replacement Strategy: [Prepend, Append, Regex Replace, Literal Replace, Always Replace]}
  inputs: *odd
- name: surround
  properties: {Replacement Strategy: Surround, Text to Prepend: "[${filename}", Text to Append: "$1]"}
  each: *modes
  inputs: *odd
- name: surround with empty texts
  properties: {Replacement Strategy: Surround, Text to Prepend: "", Text to Append: ""}
  inputs: [a]
- {name: surround without texts, properties: {Replacement Strategy: Surround}, inputs: [a]}
- name: chosen lines
  properties: {Replacement Strategy: Prepend, Replacement Value: ">"}
  each: {Line-by-Line Evaluation Mode: [All, First-Line, Last-Line, Except-First-Line, Except-Last-Line]}
  inputs: ["", a, "a\n", "a\nb", "a\r\nb\rc\n\n"]
- name: patterns
  properties: {Replacement Value: "-"}
  each:
    Evaluation Mode: [Line-by-Line, Entire text]
    Search Value: ["", ".*", "(.*)", "^", "$", '(?m)^', '(?m)$', '\s+', '\R', 'a*', '\z', '(?<=a)b|(\w)\1', '(?i)É']
  inputs: ["", "ab\r\n\ncc é\n", "a\rb"]
- name: empty replacement
  properties: {Replacement Value: ""}
  each: *modes
  inputs: ["a\nb\n"]
- name: references
  properties: {Search Value: '(?<first>a)(b)?'}
  attributes: {price: $1, word: $x, slash: 'c:\dir', end: "5$x"}
  each:
    Replacement Value: ['$2$1', '$0', '$00', '$01', '$12', 'x$3', 'x$3 $4 $5', 'x$34', '\$1', '\\$1', '$$1', '$$$1', 'a\nb', '$x $1', '${first}',
      "${'$1':toUpper()}", "${'$2':isNull()}", "${'$0':length()}$1", '${price}$1', '${word}$1', '${slash}$1', '$${price}', '${end}', '${missing}',
      '$1$3', '\\', "$1 ${literal('$1')}"]
  inputs: ["ab a.", none]
- name: broken replacements
  differs: "sends that FlowFile to `failure`"
  properties: {Search Value: (a)}
  each: {Replacement Value: ['$2', 'x$', 'x\', 'é😀$3 😀$4', 'x$3$4']}
  inputs: [a, none]
- {name: reference without groups, differs: "sends that FlowFile to `failure`", properties: {Search Value: a, Replacement Value: x$1}, inputs: [a, none]}
- name: expression in the search
  properties: {Search Value: '${s}(\d)', Replacement Value: '<$1>'}
  inputs:
  - {content: a.1 ab2, attributes: {s: a.}}
  - {content: '\E(1', attributes: {s: '\E('}}
  - {content: a1}
- name: search that is only an expression
  properties: {Search Value: '${s}', Replacement Value: '-'}
  inputs: [{content: a.b, attributes: {s: .}}, {content: ab}, {content: ab, attributes: {s: ""}}]
- name: failing expression
  properties: {Search Value: a, Replacement Value: "${x:toDate('yyyy'):toNumber()}"}
  attributes: {x: never}
  each: {Replacement Strategy: [Regex Replace, Literal Replace, Append]}
  inputs: [a]
- name: literal text
  properties: {Replacement Strategy: Literal Replace, Replacement Value: '$1\'}
  each: {Search Value: [".*", aa, "a\nb", "\r\n", ""], Evaluation Mode: [Line-by-Line, Entire text]}
  inputs: ["aaa\nb.*\r\n"]
- name: literal search that comes out empty
  properties: {Replacement Strategy: Literal Replace, Search Value: "${none}", Replacement Value: "-", Evaluation Mode: Entire text}
  inputs: ["", aé]
- name: variables
  properties: {Replacement Strategy: Substitute Variables}
  attributes: {a: A, b: "${a}!", empty: "", a b: S}
  each: *modes
  inputs: ["${a} ${b} ${c} ${empty} ${a b}", "$${a} $$${a} $$ $", "${c:-d} ${a:-d} ${c:-${a}} ${:-e} ${}", "${a ${a}\n}", "${${a}} ${a:toLower()}", "$${a ${a}", "${a}$${", "${c:-}}"]
- name: variable that refers to itself
  differs: "sends that FlowFile to `failure`"
  properties: {Replacement Strategy: Substitute Variables}
  inputs: [{content: "${a}", attributes: {a: "${a}"}}]
- name: whole text around the limit
  properties: {Evaluation Mode: Entire text, Maximum Buffer Size: 4 B, Search Value: a, Replacement Value: bb}
  each: {Replacement Strategy: [Regex Replace, Literal Replace, Substitute Variables, Prepend, Append, Always Replace]}
  inputs: [aaaa, aaaaa, aéé]
- name: lines around a small limit
  differs: "A line may be as long as Maximum Buffer Size"
  properties: {Maximum Buffer Size: 4 B, Search Value: a, Replacement Value: b}
  inputs: [aaaaa, !times [8191, a], !times [8192, a], !times [8193, a], [!times [8191, a], "\nb"], [!times [8192, a], "\nb"], !times [8000, é]]
- name: lines around a large limit
  differs: "A line may be as long as Maximum Buffer Size"
  properties: {Maximum Buffer Size: 10000 B, Search Value: a, Replacement Value: b}
  inputs: [!times [9999, a], !times [10000, a], !times [10001, a], [!times [9999, a], "\nb"], [!times [10000, a], "\nb"], ["b\n", !times [9999, a]], !times [20000, a]]
- name: CRLF across a buffer's end
  properties: {Replacement Strategy: Append, Replacement Value: "|"}
  inputs: [[!times [8191, a], "\r\nb"], [!times [8191, a], "\rb"], !times [100000, "ab\r\n"]]
- name: character sets
  properties: {Search Value: a, Replacement Value: é€}
  each: {Character Set: [ISO-8859-1, windows-1252, UTF-16, UTF-16LE], Evaluation Mode: [Line-by-Line, Entire text], Replacement Strategy: [Regex Replace, Literal Replace, Append]}
  inputs: ["", !bytes "\xff\xfea\0\n\0\xe9\0", !bytes "\xff\xfeb\0", !bytes "\0b\0c"]
- name: unchanged text in UTF-16
  properties: {Character Set: UTF-16, Evaluation Mode: Entire text, Search Value: a, Replacement Value: a}
  each: {Replacement Strategy: [Regex Replace, Literal Replace, Substitute Variables]}
  inputs: [!bytes "\xff\xfea\0", !bytes "\xff\xfeb\0"]
- name: empty text in UTF-16
  properties: {Character Set: UTF-16, Search Value: a, Replacement Value: ""}
  each: {Evaluation Mode: [Line-by-Line, Entire text], Replacement Strategy: [Regex Replace, Always Replace, Prepend]}
  inputs: [!bytes "\0a", !bytes "\xfe\xff"]
- name: Japanese
  properties: {Character Set: Shift_JIS, Search Value: 表, Replacement Value: 日é}
  inputs: [!bytes "\x95\x5c\x5c\n"]
- name: bytes that are not UTF-8
  differs: "Bytes that are not UTF-8 pass through unchanged"
  properties: {Search Value: a, Replacement Value: b}
  each: {Evaluation Mode: [Line-by-Line, Entire text], Replacement Strategy: [Regex Replace, Literal Replace]}
  inputs: [!bytes "a\xff\xe2\x82", !bytes "\xe9"]
- {name: bad pattern, each: {Search Value: ["(", "a{", "[b-a]", '\y']}}
- {name: bad pattern with an expression, differs: "A Search Value with an expression is checked for each FlowFile", properties: {Search Value: "(${x}"}, inputs: [a]}
- {name: unused bad pattern, properties: {Search Value: "(", Replacement Strategy: Append}}
- {name: bad strategy, each: {Replacement Strategy: [add, ""]}}
- {name: strategy in small letters, differs: "are accepted in any letter case", properties: {Replacement Strategy: append}}
- {name: character set names, each: {Character Set: [utf8, latin1, nope, ""]}}
- {name: buffer sizes, each: {Maximum Buffer Size: [1, 1 kb, 1.5MB, -1 B, 1 KiB, 0 B]}}
- {name: unknown property, properties: {Other: x}}
- name: a byte order mark that is matched
  properties: {Replacement Value: ""}
  each: {Search Value: ['^\uFEFF', '[^\x00-\x7F]', d]}
  inputs: ["\uFEFFid\nid"]
- name: a byte order mark in front
  differs: A UTF-8 byte order mark stays in front
  properties: {Search Value: ^id, Replacement Value: key}
  each: {Replacement Strategy: [Regex Replace, Prepend], Evaluation Mode: [Line-by-Line, Entire text]}
  inputs: ["\uFEFFid\nid"]

cases:
- name: from UTF-8
  properties: {Input Character Set: UTF-8}
  each: {Output Character Set: [UTF-8, ISO-8859-1, ISO-8859-2, windows-1252, US-ASCII, GBK, GB18030, Shift_JIS, ISO-2022-JP, UTF-16, UTF-16LE, UTF-32, IBM037, latin2, nothing]}
  inputs: ["", "a\r\n", "łó 中文 日本", !bytes "a\xffb\xe4\xb8c\xef\xbf\xbd\xf0\x9f"]
- name: to UTF-8
  properties: {Output Character Set: UTF-8}
  each: {Input Character Set: [ISO-8859-1, ISO-8859-2, windows-1252, US-ASCII, GBK, UTF-16BE, KOI8-R]}
  inputs: [!bytes "a\xd6\xd0\xce\xc4\x81\x40b"]
- {name: what cannot be written, properties: {Input Character Set: UTF-8}, each: {Output Character Set: [ISO-8859-1, GBK]}, inputs: [a😀b]}
- {name: a character cut short, properties: {Input Character Set: GBK, Output Character Set: UTF-16LE}, inputs: [!bytes "a\xd6"]}
- {name: a mark in UTF-16, properties: {Input Character Set: UTF-16, Output Character Set: UTF-8}, inputs: [!bytes "\xff\xfea\x00"]}
- {name: a mark that is kept, properties: {Input Character Set: UTF-8}, each: {Output Character Set: [UTF-8, UTF-16LE]}, inputs: ["\ufeffa"]}
- {name: long, properties: {Input Character Set: UTF-8, Output Character Set: GBK}, inputs: [!times [50000, "中文a"]]}
- {name: expressions, properties: {Input Character Set: "${from}", Output Character Set: "${to}"}, inputs: [{content: é, attributes: {from: utf8, to: latin1}}, {content: é, attributes: {from: latin1, to: utf8}}]}
- {name: an unknown name, properties: {Input Character Set: "${from}", Output Character Set: UTF-8}, attributes: {from: nothing}, inputs: [a]}
- {name: a mark that is dropped, differs: "A byte order mark is dropped", properties: {Input Character Set: UTF-8}, each: {Output Character Set: [ISO-8859-1, UTF-16]}, inputs: ["\ufeffa"]}

only: nifi1
declaration:
  JSON Source: &newer {nifi1: "property names of 1.x and 2.x alike"}
  JSON Source Attribute: *newer
  Retain Unicode Escape Sequences: *newer
cases:
- name: shift
  properties: {Jolt Transform: jolt-transform-shift}
  each:
    Jolt Specification:
    - '{"id":"order.id","lines":{"*":{"sku":"skus[]","n":"counts[&1]","@(2,id)":"ids[#2]"}},"*":"rest.&"}'
    - '{"lines":{"*":{"sku":{"a*":{"@2":"as[]","$(0,1)":"tails","#yes":"found"},"*":null}}}}'
    - '{"lines":{"*":{"n":"bySku.@(1,sku)"}},"id|note":["x.&","y"],"@":"all"}'
    - '{"*t*":"&(0,2)-&(0,1)","note":"z","lines":{"1":{"$":"index","*":"&2.&1.&"},"0":""}}'
    - '{"id":"a","note":"a.b","lines":"a[0]"}'
    - '{"none":"x"}'
    - '{"id":"&3"}'
    - '{"id":"&(0,1)"}'
  inputs: ['{"id":7,"note":"é😀\n","lines":[{"sku":"ab","n":1.50},{"sku":"b","n":null},{"sku":"ac"}]}', '[1]', 'null']
- name: bad shifts
  properties: {Jolt Transform: jolt-transform-shift}
  each: {Jolt Specification: ['{}', '[]', '{"a":1}', '{"a":{}}', '{"a":"*"}', '{"a":"b[x]"}', '{"a|a":"b"}', '{"@":{"a":"b"}}', '{"a":"@"}', '{"a&*":"b"}', '{"a":']}
  inputs: ['{}']
- name: default
  properties: {Jolt Transform: jolt-transform-default}
  each: {Jolt Specification: ['{"a":{"b":[1]}}', '{"a[]":{"2":"x","*":0}}', '{"a|z":{"c":null}}', '{"*":{"b":2}}', '{"a*":1}']}
  inputs: ['{}', '{"a":null}', '{"a":[null,5]}', '{"a":{"b":0}}', '[]', 'null', '7']
- name: remove
  properties: {Jolt Transform: jolt-transform-remove}
  each: {Jolt Specification: ['{"a*|c":"","b":{"0":"","*":{"x":""}}}', '{"*":""}', '{"a":"b"}']}
  inputs: ['{"a":1,"ab":2,"b":[1,{"x":1,"y":2}],"c":3}', '[1]']
- name: cardinality
  properties: {Jolt Transform: jolt-transform-card}
  each: {Jolt Specification: ['{"a":"MANY"}', '{"a":"ONE"}', '{"a":{"@":"MANY","*":{"b":"ONE"}}}', '{"a":"SOME"}']}
  inputs: ['{"a":{"b":[1,2]},"z":0}', '{"a":[{"b":[]}],"z":0}', '{"a":null,"z":0}', '{"a":1,"z":0}']
- {name: cardinality in an array, properties: {Jolt Transform: jolt-transform-card, Jolt Specification: '{"*":"ONE"}'}, inputs: ['[[1]]']}
- name: sort
  properties: {Jolt Transform: jolt-transform-sort}
  each: {Pretty Print: ["false", "true"]}
  inputs: ['{"b":[{"y":1,"x":{}},[],[1,[2]]],"é":"[,]:\"","~z":null,"A":1e3}', '"a"', '[]']
- name: modes
  properties: {Jolt Specification: '{"a":1,"b":2,"c":{"d":3},"~e":4,"f?":5,"l":{"[1]":6,"[3]":7,"*":8}}'}
  each: {Jolt Transform: [jolt-transform-modify-overwrite, jolt-transform-modify-default, jolt-transform-modify-define]}
  inputs: ['{}', '{"a":0,"b":null,"c":null,"e":null,"f":null,"l":[0,null,null]}', '{"c":1,"l":{}}', '[]']
- name: functions
  properties:
    Jolt Transform: jolt-transform-modify-overwrite
    Jolt Specification: |
      {"upper":"=toUpper(@(1,v))", "lower":"=toLower(@(1,v))", "trim":"=trim(@(1,v))", "size":"=size(@(1,v))", "text":"=toString(@(1,v))",
       "int":"=toInteger(@(1,v))", "long":"=toLong(@(1,v))", "double":"=toDouble(@(1,v))", "bool":"=toBoolean(@(1,v))", "abs":"=abs(@(1,v))",
       "concat":"=concat('<',@(1,v),@(1,none),', ',1.50,TRUE)", "join":"=join('-',@(1,v))", "split":"=split('[ .]',@(1,v))",
       "sub":"=substring(@(1,v),1,3)", "pad":"=leftPad(@(1,v),8,'é')", "min":"=min(@(1,v))", "max":"=max(@(1,v),0)", "avg":"=avg(@(1,v))",
       "sum":"=intSum(@(1,v))", "dsum":"=doubleSum(@(1,v),0.1)", "minus":"=intSubtract(@(1,v),1)", "div":"=divide(@(1,v),3)",
       "round":"=divideAndRound(2,@(1,v),8)", "first":"=firstElement(@(1,v))", "at":"=elementAt(1,@(1,v))", "list":"=toList(@(1,v))",
       "sort":"=sort(@(1,v))", "distinct":"=squashDuplicates(@(1,v))", "either":["=notNull(@(1,v))","none"], "unknown":"=nothing(@(1,v))",
       "lost":["@(9,v)","^a","fallback"], "v":"=toString"}
  inputs:
  - '{}'
  - '{"v":null}'
  - '{"v":" Straße é😀 "}'
  - '{"v":"-12.50"}'
  - '{"v":"True"}'
  - '{"v":"1e2d"}'
  - '{"v":5}'
  - '{"v":-2.5}'
  - '{"v":[]}'
  - '{"v":[3,1,3,2]}'
  - '{"v":["b","",null,"2",{"k":[1]},""]}'
  - '{"v":{"a":null,"b":[1.0]}}'
- name: a chain, with comments and an expression
  properties:
    Jolt Specification: |
      [ // first
        {"operation":"shift","spec":{"*":"${to}.&"}},
        {"operation":"modify-overwrite-beta","spec":{"*":"=recursivelySquashNulls"}}, /* last */
        {"operation":"com.bazaarvoice.jolt.Sortr"}]
  inputs: [{content: '{"b":[null,1],"a":null}', attributes: {to: x}}, {content: '/* c */ {"b":1}', attributes: {to: é}}, {content: '{}', attributes: {to: '"'}}]
- name: bad chains
  each: {Jolt Specification: ['[]', '{}', '[1]', '[{"spec":{}}]', '[{"operation":"shuffle"}]', '[{"operation":"shift"}]']}
  inputs: ['{}']
- {name: no specification, inputs: ['{}']}
- {name: a file, files: {spec.json: '[{"operation":"sort"}]'}, properties: {Jolt Specification: "@DIR@/spec.json"}, inputs: ['{"b":1,"a":2}']}
- {name: malformed, properties: {Jolt Transform: jolt-transform-sort, Max String Length: 3 B}, inputs: ["", '{"a":', text, '["abcd"]', !bytes "[\"\xe9\"]", "\ufeff[]"]}
- {name: a second value, differs: "Text after the JSON value fails", properties: {Jolt Transform: jolt-transform-sort}, inputs: ["{}\n{}"]}
- name: wrong sums
  differs: "Integers never wrap round"
  properties: {Jolt Transform: jolt-transform-modify-overwrite, Jolt Specification: '{"a":"=toInteger","b":"=intSum(2147483647,1)","c":"=max(1,1.5)"}'}
  inputs: ['{"a":3000000000}']

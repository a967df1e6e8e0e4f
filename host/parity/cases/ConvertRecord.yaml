cases:
- name: no services
- name: CSV to JSON
  properties: &csvToJSON {Record Reader: CSVReader, Record Writer: JsonRecordSetWriter}
  inputs:
  - "id,name,price,ok\n1,Ann,1.50,true\n2,\"B, \"\"Jr\"\"\",2,FALSE\n3,,,\n"
  - "\uFEFFa,b\r\n\r\n1, é \r\n\r\n2,\"x\ny\""
  - "a,b\r1,2\r"
  - "a,b,c,d,e\n9007199254740993,-1.5,0.0,.5,x\n1,-2,0.0001,10000000.0,7\n"
  - "a,b,c\n+1,1e5,1.\n"
  - "a,b\nx\\,y,C:\\temp\\q\n\"\"\"q\"\"\", \"r\"\n"
  - "a,b,\n1,2,\n"
  - "a,b\n"
  - ""
- name: broken CSV
  properties: *csvToJSON
  inputs: ["a,b\n1\n", "a,b\n1,\"x\n", "a,b\n\"x\"y,2\n", "a,b\n1,2\\"]
- name: inference keeps values
  differs: Inference changes no value.
  properties: *csvToJSON
  inputs: ["zip\n01234\n12345\n", "n\n123456.789\n", "n\n16777217\n0.5\n", "n\n0.12345678901234567890\n"]
- name: another separator, and a title
  differs: A row that is one value because it has another separator fails.
  properties: *csvToJSON
  inputs: ["a;b\n1;2\n", "Report\na,b\n1,2\n"]
- name: a row of separators
  differs: Rows that are blank, or only separators, are skipped
  properties: *csvToJSON
  inputs: ["a,b\n,\n1,2\n"]
- name: repeated names
  differs: A repeated name in the header gets a number
  properties: *csvToJSON
  inputs: ["a,a,b\n1,2,3\n"]
- name: a quote as the escape
  differs: {nifi1: The Escape Character may be the Quote Character in 1.x too.}
  properties: {Record Reader: CSVReader, Record Reader.Escape Character: '"', Record Writer: CSVRecordSetWriter, Record Writer.Escape Character: '"'}
  inputs: ["a,b\n\"x\"\"y\",\\n\n"]
- name: not UTF-8
  differs: Text that is not UTF-8 fails
  properties: *csvToJSON
  inputs: [!bytes "a\ncaf\xe9\n"]
- name: no records
  properties: {<<: *csvToJSON, Include Zero Record FlowFiles: "false"}
  inputs: ["a,b\n", "a\n1\n"]
- name: custom marks
  properties:
    <<: *csvToJSON
    Record Reader.Schema Access Strategy: csv-header-derived
    Record Reader.Value Separator: ${mark}
    Record Reader.Quote Character: "'"
    Record Reader.Escape Character: ""
    Record Reader.Comment Marker: "#"
    Record Reader.Null String: "NULL"
    Record Reader.Trim Fields: "false"
    Record Reader.Character Set: ISO-8859-1
  attributes: {mark: '\t'}
  inputs: [!bytes "# note\na\tb\n'x\t''y'\t \xe9\\n \n#\nNULL\t01\n7\n"]
- name: reading formats
  properties: {<<: *csvToJSON, Record Reader.Schema Access Strategy: csv-header-derived}
  each: {Record Reader.CSV Format: [rfc-4180, excel, informix-unload-csv]}
  inputs: ["a,b\r\n x\\n ,\"\"\"y\"\"\"\r\n"]
- name: reading tabs
  properties: {<<: *csvToJSON, Record Reader.Schema Access Strategy: csv-header-derived}
  each: {Record Reader.CSV Format: [tdf, mysql]}
  inputs: ["a\tb\tc\n x\\n \t\"y\"\t\\N\n"]
- name: bad separators
  properties: *csvToJSON
  each: {Record Reader.Value Separator: [ab, '"']}
- name: a schema's types
  properties:
    <<: *csvToJSON
    Record Reader.Schema Access Strategy: schema-text-property
    Record Reader.Schema Text: &typed >-
      {"type":"record","name":"t","fields":[{"name":"i","type":"int"},{"name":"l","type":["null","long"]},{"name":"f","type":["null","float"]},{"name":"d","type":["null",{"type":"bytes","logicalType":"decimal","precision":30,"scale":2}]},{"name":"b","type":["null","boolean"]},{"name":"s","type":"string","default":"none","aliases":["text"]},{"name":"e","type":["null",{"type":"enum","name":"e","symbols":["X","Y"]}]}]}
    Record Writer.Schema Write Strategy: full-schema-attribute
  each: {Record Reader.Treat First Line as Header: ["false", "true"]}
  inputs:
  - "007,-9223372036854775808,1e3,1234567890123456789012.50,TRUE,,X,extra\n+1\n"
  - "text,i,other\nhi,1,2\n"
  - "i,l\n2147483648,1\n"
  - "i,l\n,1\n"
  - "i,e\n1,Z\n"
  - "i\n1.5\n"
- name: dates
  properties:
    <<: *csvToJSON
    Record Reader.Date Format: dd/MM/yyyy
    Record Reader.Time Format: HH:mm:ss
    Record Reader.Timestamp Format: yyyy-MM-dd'T'HH:mm:ss.SSSXXX
    Record Writer.Schema Write Strategy: full-schema-attribute
    Record Writer.Timestamp Format: yyyy-MM-dd HH:mm:ss.SSS
  each: {Record Writer.Date Format: [yyyy-MM-dd, yyyyMMdd]}
  inputs: ["day,time,at,first name\n29/02/2024,13:14:15,2024-02-29T23:30:00.123-05:00,x\n"]
- name: numbers as times
  properties:
    Record Reader: JsonTreeReader
    Record Reader.Schema Access Strategy: schema-text-property
    Record Reader.Schema Text: '{"type":"record","name":"t","fields":[{"name":"d","type":{"type":"int","logicalType":"date"}},{"name":"at","type":{"type":"long","logicalType":"timestamp-millis"}}]}'
    Record Writer: CSVRecordSetWriter
    Record Writer.Timestamp Format: yyyy-MM-dd HH:mm:ss.SSS
  inputs: ['{"d":1709251199000,"at":"1709251199123"}', '{"at":1709251199.5}', '{"d":"2024-02-29"}']
- name: JSON to CSV
  properties: &jsonToCSV {Record Reader: JsonTreeReader, Record Writer: CSVRecordSetWriter}
  inputs:
  - &awkward '[{"s":"","n":1,"t":"a,b"},{"s":"#x","n":2.5,"t":"q\"\\\n"},{"s":null,"t":" é;\t ","b":true}]'
  - "{\"a\":[1,2],\"o\":{\"x\":1.0E10}}\n{\"a\":[],\"big\":123456789012345678901234567890}"
  - "[]"
  - ""
  - '{"a":1'
  - '{"a":01}'
  - '[{"a":1},]'
- name: quote modes
  properties: {<<: *jsonToCSV, Record Writer.Null String: "-", Record Writer.Include Trailing Delimiter: "true", Record Writer.Record Separator: '\r\n'}
  each: {Record Writer.Quote Mode: [ALL, NON_NUMERIC, NONE]}
  inputs: [*awkward]
- name: writing formats
  properties: *jsonToCSV
  each: {Record Writer.CSV Format: [rfc-4180, excel, tdf, mysql, informix-unload, informix-unload-csv]}
  inputs: [*awkward]
- name: UTF-16 without a header
  properties: {<<: *jsonToCSV, Record Writer.Character Set: UTF-16, Record Writer.Include Header Line: "false"}
  inputs: ['{"a":"é"}', "[]"]
- name: JSON to JSON
  properties: &jsonToJSON {Record Reader: JsonTreeReader, Record Writer: JsonRecordSetWriter}
  each: {Record Writer.Suppress Null Values: [never-suppress, always-suppress, suppress-missing]}
  inputs:
  - &nested '[{"b":1,"a":{"x":[1,2],"y":{}}},{"a":{"z":"\u00e9\u0001\/"},"b":2.50,"c":null},{"c":[{"k":1},{"m":null}],"e":[]}]'
  - '{"small":0.00001,"large":1e21} {"small":1}'
- name: pretty
  properties: {<<: *jsonToJSON, Record Writer.Pretty Print JSON: "true"}
  each: {Record Writer.Output Grouping: [output-array, output-oneline]}
  inputs: [*nested, "[]"]
- name: lines, and the inferred schema
  properties: {<<: *jsonToJSON, Record Writer.Output Grouping: output-oneline, Record Writer.Schema Write Strategy: full-schema-attribute}
  inputs: ['{"a":1,"o":{"p":{"q":true}},"l":[]}{"a":"x","n":3000000000}']
- name: mixed types
  differs: In a field of several types, a value keeps the type that it has
  properties: *jsonToJSON
  inputs: ['[{"a":1,"z":null},{"a":"007","z":null}]']
- name: fields that the schema lacks
  properties:
    <<: *jsonToJSON
    Record Reader.Schema Access Strategy: schema-text-property
    Record Reader.Schema Text: *typed
  inputs: ['{"secret":1,"l":"5","i":1}', '{"i":2.9,"text":7,"d":1.5,"b":null}', '{"i":"x"}', '{"i":3000000000}', '{"i":1,"b":1}']
- name: nested schemas
  properties: {<<: *jsonToJSON, Record Reader.Schema Access Strategy: schema-text-property}
  attributes:
    avro.schema: '{"type":"record","name":"node","fields":[{"name":"v","type":["null","int","string"]},{"name":"next","type":["null","node"]},{"name":"all","type":{"type":"array","items":"node"},"default":[]}]}'
  inputs: ['{"v":null,"next":{"v":"x"}}', '{"v":1,"all":[{"v":null}]}', '{"all":3}']
- name: the writer's schema
  properties:
    <<: *jsonToJSON
    Record Writer.Schema Access Strategy: schema-text-property
    Record Writer.Schema Write Strategy: schema-name
  attributes:
    avro.schema: '{"type":"record","name":"out","fields":[{"name":"id","type":"string"},{"name":"m","type":{"type":"map","values":"double"}},{"name":"k","type":"int","default":7},{"name":"raw","type":["null","bytes"]}]}'
  inputs: ['{"m":{"x":1},"id":5,"drop":1,"raw":"hé"}', '{"k":"x"}', {content: "{}", attributes: {avro.schema: nonsense}}]
- name: a starting field
  properties: {<<: *jsonToJSON, Record Reader.Starting Field Strategy: NESTED_FIELD, Record Reader.Starting Field Name: rows}
  inputs: ['{"n":2,"data":{"rows":[{"a":1},{"a":2}]},"next":"x"}', '{"rows":{"a":1}}', '{"other":1}']
- name: a schema by name needs a registry
  properties: {<<: *jsonToJSON, Record Reader.Schema Access Strategy: schema-name}

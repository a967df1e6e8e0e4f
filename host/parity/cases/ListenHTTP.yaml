declaration:
  Request Header Maximum Size: {nifi1: "property names of 1.x and 2.x alike"}
  Max Data to Receive per Second: {nifi2: "property names of 1.x and 2.x alike"}
cases:
- name: bodies
  properties: &port {Listening Port: "@PORT@"}
  requests:
  - {body: "\uFEFFé\r\n"}
  - {}
  - {body: !bytes "\xff\0", headers: ["filename: a b.bin", "Content-Type: application/json"]}
  - {body: !times [100000, a]}
  - {body: "2\r\nab\r\n1\r\nc\r\n0\r\n\r\n", headers: ["Transfer-Encoding: chunked"]}
  - {body: a=1&b=2, headers: ["Content-Type: application/x-www-form-urlencoded", "filename: é"]}
  - {body: blank name, headers: ["filename: ", "uuid: mine"]}
- name: methods
  properties: *port
  requests: [{to: GET /contentListener}, {to: HEAD /contentListener}, {to: PUT /contentListener}, {to: DELETE /contentListener}, {to: OPTIONS /contentListener},
    {to: TRACE /contentListener}, {to: GET /contentListener/healthcheck}, {to: HEAD /contentListener/healthcheck}, {to: POST /contentListener/healthcheck},
    {to: GET /other}, {to: POST /contentListener/holds/x}, {to: DELETE /contentListener/holds/x}]
- {name: paths, properties: *port, requests: [{to: "POST /contentListener?a=1"}, {to: POST /content%4Cistener}]}
- name: wrong paths and methods
  properties: *port
  requests: [{to: POST /other}, {to: PUT /other}, {to: DELETE /other}, {to: PATCH /contentListener}, {to: POST /contentListener/},
    {to: POST /contentListener/x}, {to: POST /contentlistener}, {to: POST /}]
- {name: options of a wrong path, differs: {nifi1: "OPTIONS, and a post to a wrong path with `//` in it, get 405"}, properties: *port, requests: [{to: OPTIONS /other}]}
- {name: doubled slash, differs: {nifi2: "OPTIONS, and a post to a wrong path with `//` in it, get 405"}, properties: *port, requests: [{to: POST //contentListener}]}
- name: paths to be tidied
  properties: *port
  requests: [{to: POST /x/../contentListener}, {to: POST /./contentListener}, {to: "POST /contentListener;a=1"}]
- {name: base paths, properties: *port, each: {Base Path: [a/b, "${literal('a')}/b", "", /a, a/]}, requests: [{to: POST /a/b}, {to: GET /a/b/healthcheck}, {to: GET /healthcheck}]}
- {name: odd base paths, differs: "Base Path is plain text, and may hold a blank or a star", properties: *port, each: {Base Path: [a b, "a/*"]}, requests: [{to: POST /a/b}]}
- name: headers
  properties: *port
  each: {HTTP Headers for Attributes: [".*", "x-.*", "(?i)x-.*"]}
  requests:
  - headers: ["x-low: a", "X-UP:  b ", "X-Twice: 1", "X-Twice: 2", "x-empty:", "content-type: text/plain", "user-agent: u", "X-Text: é", "path: p"]
- name: one header in two spellings
  differs: {nifi1: "A header sent in two spellings gives one attribute"}
  properties: {<<: *port, HTTP Headers for Attributes: "(?i)x-.*"}
  requests: [{headers: ["x-a: 1", "X-A: 2"]}]
- name: standard headers
  properties: {<<: *port, HTTP Headers for Attributes: "(?i)(?!host|connection|content-length|restl).*"}
  requests:
  - headers: ["te: trailers", "accept: a", "authorization: a", "cookie: a=b", "etag: a", "if-range: a", "if-unmodified-since: a", "max-forwards: 1", "content-md5: a", "warning: a", "x-forwarded-for: a",
      "x-forwarded-other: a", "x-powered-by: a", "proxy-authorization: a", "access-control-request-method: a", "x-request-id: a", "expires: a", "location: a", "content-disposition: a",
      "link: a", "mime-version: a", "www-authenticate: a", "sec-websocket-key: a", "content-transfer-encoding: a", "x-forwarded-proto: a"]
- name: header size
  differs: {nifi1: "property names of 1.x and 2.x alike"}
  properties: {<<: *port, Request Header Maximum Size: 1 KB}
  requests: [{headers: [["x: ", !times [800, a]]]}, {headers: [["x: ", !times [1100, a]]]}]
- name: gzip
  properties: *port
  requests:
  - {body: !gzip [a], headers: ["Content-Encoding: gzip"]}
  - {body: [!gzip [b], !gzip [c]], headers: ["flowfile-gzipped: TRUE"]}
  - {body: plain, headers: ["Content-Encoding: gzip"]}
  - {headers: ["Content-Encoding: gzip"]}
  - {body: other, headers: ["Content-Encoding: deflate"]}
- {name: gzip in capitals, properties: *port, requests: [{body: !gzip [a], headers: ["Content-Encoding: GZIP"]}]}
- {name: bytes after gzip, properties: *port, requests: [{body: [!gzip [a], "\r\n"], headers: ["Content-Encoding: gzip"]}]}
- name: form
  properties: *port
  requests:
  - headers: &form ["Content-Type: multipart/form-data; boundary=B", "filename: unused"]
    body: "preamble\r\n--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\né\r\n--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"d/é.txt\"\r\nContent-Type: text/plain\r\n\r\n\r\n--B--\r\n"
- name: form with odd headers
  differs: {nifi2: "a part's header names are capitalised"}
  properties: *port
  requests:
  - {headers: *form, body: "--B\r\ncontent-disposition: form-data; name=a; filename=\"\"\r\ncontent-type: a/b\r\nx-own: 1\r\n\r\na\r\n--B--\r\n"}
- name: form with a Windows path
  properties: *port
  requests:
  - {headers: *form, body: "--B\r\nContent-Disposition: form-data; name=\"a\"; filename=\"C:\\d\\a.txt\"\r\n\r\na\r\n--B--\r\n"}
- {name: form with LF, properties: *port, requests: [{headers: *form, body: "--B\nContent-Disposition: form-data; name=\"a\"\n\na\n--B--\n"}]}
- name: broken forms
  properties: {<<: *port, Multipart Request Max Size: 100 B}
  requests:
  - {headers: *form, body: "--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\ncut"}
  - {headers: *form, body: ["--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n", !times [101, a], "\r\n--B--\r\n"]}
  - {headers: *form}
  - {headers: ["Content-Type: multipart/form-data"], body: a}
- name: packages
  properties: *port
  requests:
  - {headers: ["Content-Type: application/flowfile-v3"], body: ["NiFiFF3\0\x01\0\x01k\0\x02é\0\0\0\0\0\0\0\x01a", "NiFiFF3\0\x01\0\x08filename\0\x01n\0\0\0\0\0\0\0\0"]}
  - {headers: ["Content-Type: application/flowfile-v2"], body: "\0\x01\0\x0cnf.file.name\0\x01v\0\0\0\0\0\0\0\x01b"}
  - {headers: ["Content-Type: application/flowfile-v3"], body: not a package}
  - {headers: ["Content-Type: application/flowfile-v3"], body: "NiFiFF3\0\x01\0\x01k\0\x01v\0\0\0\0\0\0\0\x09cut"}
  - {headers: ["Content-Type: application/flowfile-v3"]}
- name: package with a filename header
  properties: *port
  requests: [{headers: ["Content-Type: application/flowfile-v3", "filename: h"], body: "NiFiFF3\0\x01\0\x08filename\0\x01n\0\0\0\0\0\0\0\0"}]
- name: confirmation
  properties: *port
  requests: [{body: a, headers: ["x-prefer-acknowledge-uri: true"]}, {to: DELETE @LOCATION@}, {to: DELETE @LOCATION@}, {body: never confirmed, headers: ["x-prefer-acknowledge-uri: true"]}]
- {name: return codes, properties: *port, each: {Return Code: [201, 204, 404, -1, x]}, requests: [{body: a}]}
- name: health port
  properties: {<<: *port, Listening Port for Health Check Requests: "@PORT2@"}
  requests: [{to: GET /contentListener/healthcheck, second: true}, {to: GET /contentListener/healthcheck}, {second: true}, {to: HEAD /contentListener, second: true}, {to: GET /, second: true}]
- {name: same port twice, properties: {<<: *port, Listening Port for Health Check Requests: "@PORT@"}}
- {name: ports, each: {Listening Port: [0, 65535, 65536, -1, x, ""]}}
- {name: thread pool sizes, properties: *port, each: {Maximum Thread Pool Size: [8, 1000]}}
- name: records
  properties: {<<: *port, Record Reader: JsonTreeReader, Record Writer: CSVRecordSetWriter}
  requests: [{body: '[{"a": "é"}, {"a": "b"}]', headers: ["filename: a"]}, {body: '{"a'}, {body: "[]"}]
- {name: records without a writer, properties: {<<: *port, Record Reader: JsonTreeReader}}

declaration:
  Request Header Maximum Size: {nifi1: "property names of 1.x and 2.x alike"}
cases:
- name: bodies
  properties: &port {Listening Port: "@PORT@", HTTP Context Map: StandardHttpContextMap, HTTP Context Map.Request Expiration: 1 millis}
  requests:
  - {to: GET /}
  - {to: POST /a, body: "\uFEFFé\r\n", headers: ["content-type: application/json", "x-low: a", "X-Twice: 1", "X-Twice: 2", "X-Text: é"]}
  - {to: PUT /b, body: !bytes "\xff\0"}
  - {to: POST /c, body: !times [100000, a]}
  - {to: POST /d, body: "2\r\nab\r\n0\r\n\r\n", headers: ["Transfer-Encoding: chunked"]}
- {name: charsets, properties: *port, requests: [{to: "POST /?a=%E9", headers: ["Content-Type: text/x; charset=ISO-8859-1"]}, {to: POST /b, headers: ["Content-Type: text/x; charset=utf-8"]}]}
- {name: queries, properties: *port, requests: [{to: "GET /a?x=1&x=2&y=%C3%A9+%26&z&w=&"}, {to: "GET /b?x=%FF;y=1"}]}
- {name: default charset, properties: {<<: *port, Default URL Character Set: ISO-8859-1}, requests: [{to: "GET /?a=%E9"}]}
- {name: paths, properties: *port, requests: [{to: GET /a%20b/%C3%A9}, {to: "GET /a;x=1/b"}, {to: GET /a/../b}]}
- {name: cookies, properties: *port, requests: [{to: GET /, headers: ['Cookie: a=1; b="x y"']}]}
- {name: languages, properties: *port, requests: [{to: GET /a, headers: ["Accept-Language: fr;q=0.5, de-CH"]}, {to: GET /b, headers: ["Accept-Language: en-US,en;q=0.9"]}]}
- {name: methods, properties: {<<: *port, Allow GET: "false", Additional HTTP Methods: "patch, X"}, requests: [{to: GET /}, {to: HEAD /}, {to: OPTIONS /}, {to: TRACE /}, {to: PATCH /}]}
- {name: allowed paths, properties: {<<: *port, Allowed Paths: "/a b/.*"}, requests: [{to: GET /a}, {to: "GET /a%20b/c?d"}]}
- name: form
  properties: {<<: *port, Parameters to Attributes: "a, q"}
  requests:
  - to: POST /?q=1&q=2&r=3
    headers: &form ["Content-Type: multipart/form-data; boundary=b"]
    body: &parts "--b\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\né\r\n--b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"é.txt\"\r\nContent-Type: text/x\r\n\r\n\r\n--b--\r\n"
- {name: malformed form, properties: *port, requests: [{to: POST /, headers: *form, body: "--b\r\nContent-Dispo"}]}
- {name: large form, properties: {<<: *port, Multipart Request Max Size: 1 B}, requests: [{to: POST /, headers: *form, body: *parts}]}
- {name: encoded form, differs: "also reads a URL-encoded body", properties: {<<: *port, Parameters to Attributes: a}, requests: [{to: POST /, headers: ["Content-Type: application/x-www-form-urlencoded"], body: a=%C3%A9&b=2}]}
- {name: no map, properties: {Listening Port: "@PORT@"}}

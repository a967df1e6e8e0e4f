only: nifi1
cases:
- name: bodies
  properties: &get {URL: "http://@SERVER@/a", Filename: "${literal('é')}.txt", User Agent: agent, Accept-Encoding: identity}
  each: {URL: ["http://@SERVER@/a?x=1", "http://@SERVER@/empty", "http://@SERVER@/bytes"]}
  responses: {/a: {status: 200 OK, headers: ["Content-Type:  text/plain; charset=UTF-8 "], body: "\uFEFFé\r\n"}, /bytes: {status: 201 Created, body: !bytes "\xff\0"}}
- {name: statuses, properties: *get, each: {URL: ["http://@SERVER@/204", "http://@SERVER@/304", "http://@SERVER@/404"]}, responses: {/204: {status: 204 None}, /304: {status: 304 Same}, /404: {status: 404 No, body: a}}}
- {name: cut short, properties: *get, responses: {/a: {status: 200 OK, headers: ["Content-Length: 5"], body: a}}}
- {name: headers, properties: {<<: *get, Accept Content-Type: text/x, X-One: "${literal(1)}", X-Blank: " "}}
- {name: validators, properties: *get, rounds: [{}], responses: {/a: {status: 200 OK, headers: ['ETag: "1"', "Last-Modified: Thu, 02 Jan 2020 03:04:05 GMT"], body: a}}}
- name: redirects
  properties: *get
  each: {Follow Redirects: ["true", "false"], redirect-cookie-policy: [default, ignore]}
  responses: {/a: {status: 302 Found, headers: ["Location: /b", "Set-Cookie: c=1"]}, /b: {status: 200 OK, body: b}}
- {name: unasked account, properties: &account {<<: *get, Username: u, Password: p}}
- {name: challenge, properties: *account, responses: {/a: {status: 401 Who, headers: ['WWW-Authenticate: Basic realm="r"']}}}
- name: gzip
  differs: "It asks only for gzip"
  properties: {URL: "http://@SERVER@/a", Filename: a, User Agent: agent}
  responses: {/a: {status: 200 OK, headers: ["Content-Encoding: gzip"], body: !gzip [é]}}
- {name: bad URLs, properties: {Filename: a}, each: {URL: [a, "ftp://127.0.0.1/a"]}}
- {name: half a proxy, properties: {<<: *get, Proxy Host: 127.0.0.1}}

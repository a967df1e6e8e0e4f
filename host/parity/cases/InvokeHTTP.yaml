declaration:
  Proxy Host: &both {nifi2: "property names of 1.x and 2.x alike"}
  Proxy Port: *both
  Proxy Type: *both
  invokehttp-proxy-user: *both
  invokehttp-proxy-password: *both
  OAuth2 Access Token Refresh Strategy: &newer {nifi1: "property names of 1.x and 2.x alike"}
  Response Header Request Attributes Prefix: *newer
  Request Digest Authentication Enabled/required: *newer
  Response Body Attribute Size/required: *newer
cases:
- name: statuses
  properties: &url {HTTP URL: "http://@SERVER@/${to}"}
  each: {Response Generation Required: ["true", "false"]}
  responses: &responses
    /ok: {status: 200 Fine, body: "é\r\n", headers: ["content-type: text/plain; charset=UTF-8", "ETag: x", "x-ID: 1", "X-id: 2", "Empty:"]}
    /empty: {status: 204 No Content}
    /gone: {status: 404 Not Found, body: !bytes "caf\xe9", headers: ["Content-Type: text/html; charset=ISO-8859-1"]}
    /broken: {status: "500 ", body: !times [300, a], headers: ["Content-Type: nonsense"]}
    /bytes: {status: 400 Bad, body: !bytes "a\xffb"}
  inputs: &statuses [{content: in, attributes: {to: ok}}, {attributes: {to: empty}}, {attributes: {to: gone}}, {attributes: {to: broken}}, {attributes: {to: bytes}}]
- name: body in an attribute
  properties: {<<: *url, Response Body Attribute Name: "body.${to}", Response Body Attribute Size: "1"}
  each: {Response Generation Required: ["true", "false"]}
  responses: *responses
  inputs: *statuses
- name: body ignored, headers kept, refusals penalized
  properties: {<<: *url, Response Body Ignored: "true", Response Header Request Attributes Enabled: "true", Request Failure Penalization Enabled: "true"}
  responses: *responses
  inputs: *statuses
- name: prefix
  differs: *newer
  properties: {<<: *url, Response Header Request Attributes Enabled: "true", Response Header Request Attributes Prefix: "${to}."}
  responses: *responses
  inputs: [{attributes: {to: ok}}]
- name: source
  source: true
  each: {HTTP URL: ["http://@SERVER@/ok", "http://@SERVER@/gone"], HTTP Method: [GET, POST]}
  responses: *responses
- {name: source with the body in an attribute, source: true, properties: {HTTP URL: "http://@SERVER@/ok", Response Body Attribute Name: b}, responses: *responses}
- name: methods
  properties: {HTTP URL: "http://@SERVER@/", HTTP Method: "${m}", Request Date Header Enabled: "False"}
  inputs: [{content: é, attributes: {m: POST}}, {content: "", attributes: {m: put, mime.type: text/csv}}, {content: !times [100000, a], attributes: {m: PATCH, mime.type: bad}},
    {content: x, attributes: {m: DELETE}}, {content: x, attributes: {m: HEAD}}, {content: x, attributes: {m: PURGE}}, {content: x, attributes: {m: ""}}]
- name: encodings
  properties: &post {HTTP URL: "http://@SERVER@/", HTTP Method: POST}
  each: {Request Content-Encoding: [GZIP, DISABLED], Request Chunked Transfer-Encoding Enabled: ["true", "false"]}
  inputs: [!bytes "\xff\0", "", !times [100000, ab]]
- {name: no body, properties: {<<: *post, Request Body Enabled: "false"}, inputs: [x]}
- name: form
  properties: {<<: *post, Request Multipart Form-Data Name: file, "post:form:a\"b": "${v}", Request Content-Type: text/plain}
  each: {Request Multipart Form-Data Filename Enabled: ["true", "false"]}
  inputs: [{content: data, attributes: {v: "é\r\n", filename: "a\"\r\nb: é.txt"}}]
- {name: form without content, properties: {<<: *post, Request Body Enabled: "false", "post:form:a": "1"}, inputs: [x]}
- name: headers
  properties: {HTTP URL: "http://@SERVER@/", X-Fixed: "${v}", Request Header Attributes Pattern: "x-.*|path|invokehttp.*", Request User-Agent: "me/${filename}",
    Request Username: " usér", Request Password: "p:ß"}
  inputs: [{attributes: {v: "1", x-a: " 2 ", y: "3", invokehttp.tx.id: old}}, {attributes: {v: "1\r\nX-Evil: 1"}}, {attributes: {x-a: "1\nX-Evil: 1"}},
    {attributes: {"x-a: b": "1"}}, {attributes: {v: é}}]
- name: URLs
  properties: {<<: *url, Response FlowFile Naming Strategy: URL_PATH}
  inputs: [{attributes: {to: ""}}, {attributes: {to: "a/b.txt?x=1&y=%20#top"}}, {attributes: {to: "a/../c/"}}, {attributes: {to: "a%2Fb/[1]"}}]
- name: URLs to be encoded
  properties: *url
  inputs: [{attributes: {to: "a b/é|?q=a b&r=é'\"{}|"}}, {attributes: {to: "a\r\nb\\c"}}]
- name: bad URLs
  properties: {HTTP URL: "${u}", X-Server: "@SERVER@"}
  inputs: [{}, {attributes: {u: "@SERVER@/x"}}, {attributes: {u: "ftp://@SERVER@/"}}, {attributes: {u: "http://127.0.0.1:99999/"}}]
- name: password in the URL
  differs: A user and password in the URL are left out of attributes and provenance
  properties: {HTTP URL: "http://me:secret@@SERVER@/"}
  inputs: [x]
- name: redirects
  properties: {<<: *url, HTTP Method: POST, X-Key: k}
  each: {Response Redirects Enabled: ["True", "False"]}
  responses:
    /302: {status: 302 Found, headers: ["Location: /a b?c"]}
    /307: {status: 307 Again, headers: ["Location: 302"]}
    /nowhere: {status: 301 Moved}
  inputs: [{content: x, attributes: {to: "302"}}, {content: y, attributes: {to: "307"}}, {attributes: {to: nowhere}}]
- {name: circle, properties: {HTTP URL: "http://@SERVER@/", Request Date Header Enabled: "False"}, responses: {/: {status: 302 F, headers: ["Location: /"]}}, inputs: [x]}
- name: odd responses
  properties: *url
  responses:
    /gzip: {status: 200 OK, headers: ["Content-Encoding: gzip"], body: !gzip [abc]}
    /chunks: {status: 200 OK, headers: ["Transfer-Encoding: chunked"], body: "2\r\nab\r\n0\r\n\r\n"}
    /short: {status: 200 OK, headers: ["Content-Length: 10"], body: abc}
    /notgzip: {status: 200 OK, headers: ["Content-Encoding: gzip"], body: this is plain text}
    /named: {status: 200 OK, headers: ["filename: é", "uuid: mine"]}
  inputs: [{attributes: {to: gzip}}, {attributes: {to: chunks}}, {attributes: {to: short}}, {attributes: {to: notgzip}}, {attributes: {to: named}}]
- name: cookies
  properties: *url
  each: {Response Cookie Strategy: [ACCEPT_ALL, DISABLED]}
  responses: {/in: {status: 302 Found, headers: ["Set-Cookie: a=1", "Location: /next"]}}
  inputs: [{attributes: {to: in}}]
- name: proxy
  differs: *both
  properties: {HTTP URL: "http://@SERVER@/a", Proxy Host: 127.0.0.1, Proxy Port: "${literal('@SERVER@'):substringAfter(':')}"}
  inputs: [x]
- {name: invalid URLs, each: {HTTP URL: ["", nothing]}}
- {name: form without a name, properties: {<<: *post, "post:form:a": "1"}}
- {name: name without a body, properties: {<<: *post, Request Multipart Form-Data Name: f, Request Body Enabled: "false"}}
- {name: invalid accounts, properties: *post, each: {Request Username: ["a:b", "中"]}}

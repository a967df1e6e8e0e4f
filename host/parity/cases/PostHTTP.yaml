only: nifi1
declaration:
  User Agent/default: "The User-Agent is `Runnel` unless one is set"
cases:
- name: content
  properties: &post {URL: "http://@SERVER@/${to}", User Agent: agent, Use Chunked Encoding: "false"}
  each: {Use Chunked Encoding: ["true", "false"]}
  attributes: &a {to: a}
  inputs: ["", {content: "\uFEFFé\r\n", attributes: {mime.type: text/x}}, !bytes "\xff\0", !times [100000, a]]
- {name: headers, properties: {<<: *post, Attributes to Send as HTTP Headers (Regex): "x-.*", Content-Type: text/y}, attributes: {to: a, x-a: b}, inputs: [a]}
- name: compression
  properties: {<<: *post, Compression Level: "6"}
  each: {URL: ["http://@SERVER@/a", "http://@SERVER@/plain"]}
  responses: &listener {/a: {status: 200 OK, headers: ["Accept-Encoding: gzip", "Accept: application/flowfile-v3,*/*", "x-nifi-transfer-protocol-version: 3"]}}
  inputs: [é]
- {name: packages, properties: {<<: *post, Send as FlowFile: "true"}, responses: *listener, attributes: {to: a, é: 😀}, inputs: [é]}
- {name: statuses, properties: *post, responses: {/500: {status: 500 No}, /302: {status: 302 Found, headers: ["Location: /a"]}, /303: {status: 303 Other}}, inputs: [{attributes: *a}, {attributes: {to: "500"}}, {attributes: {to: "302"}}, {attributes: {to: "303"}}]}
- name: holds
  properties: *post
  responses:
    /b: {status: 303 Other, headers: ["Location: /b/holds/1", "x-location-uri-intent: flowfile-hold"]}
    /c: {status: 303 Other, headers: ["Location: /contentListener/holds/2", "x-location-uri-intent: flowfile-hold"]}
    /c/holds/2: {status: 404 Gone}
  inputs: [{attributes: *a}, {attributes: {to: b}}, {attributes: {to: c}}]
- {name: malformed URL, properties: {URL: "${x}", Use Chunked Encoding: "true"}, inputs: [{attributes: {x: é}}]}
- {name: bad settings, properties: {URL: "http://127.0.0.1/"}, each: {Compression Level: ["0", "10"]}}

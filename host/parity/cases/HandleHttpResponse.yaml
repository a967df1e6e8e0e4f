cases:
- name: bodies
  properties: &ok {HTTP Status Code: "200", HTTP Context Map: StandardHttpContextMap}
  served: true
  requests: [{to: POST /a, body: "<html>é"}, {to: GET /b}, {to: POST /c, body: !bytes "\xff\0"}, {to: POST /d, body: !times [100000, a]}, {to: HEAD /e}]
- {name: statuses, properties: {<<: *ok, HTTP Status Code: "${http.query.string}"}, served: true, requests: [{to: "POST /?404", body: a}, {to: "GET /?204"}, {to: "POST /?599", body: b}]}
- name: headers
  properties: {<<: *ok, Content-Type: application/json, x-one: "${http.query.param.a}", X-Blank: "${none}", Attributes for HTTP Response: 'http\.query\.param\.b'}
  served: true
  requests: [{to: "GET /?a=%C3%A9&b=1"}, {to: "GET /?a=x%0D%0AX-Other:+y&b=+"}]
- {name: no request, properties: *ok, inputs: [a, {attributes: {http.context.identifier: gone}}]}
- {name: bad status, properties: {<<: *ok, HTTP Status Code: "${x}"}, inputs: [{attributes: {http.context.identifier: a, x: é}}]}
- {name: bad settings, properties: *ok, each: {HTTP Status Code: [x, "-1"]}}

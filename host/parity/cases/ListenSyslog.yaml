declaration:
  Port/required: "property names of 1.x and 2.x alike"
  TCP Port: "property names of 1.x and 2.x alike"
  UDP Port: "property names of 1.x and 2.x alike"
cases:
- name: formats
  properties: &port {Port: "@PORT@"}
  network: udp
  messages:
  - "<34>Oct 11 22:14:15 host su: é 😀\n"
  - "<0>1 Oct  1 22:14:15 fe80::1 "
  - "<165>1 2003-10-11T22:14:15.003Z a.example.com app - ID47 [x y=\"z\"] \uFEFFtext"
  - "<13>2003-10-11T22:14:15+02:00 - no version"
  - "<999>1 - - no time"
  - !bytes "<1>Oct 11 22:14:15 host \xff"
- name: malformed
  properties: *port
  network: udp
  messages: [text, "<1000>Oct 11 22:14:15 host a", "<1>Oct 11 22:14:15 host", "<1>Oct 11 22:14:15 host a\nb", "<1>1 2003-10-11T22:14:15.1234567Z host a", "<1>Oct 11 22:14:15 é a"]
- {name: empty, properties: *port, network: udp, messages: ["", " ", "\n"]}
- {name: stream, properties: &tcp {<<: *port, Protocol: TCP}, network: tcp, messages: ["<34>Oct 11 22:14:15 host a\n\nbad\n"]}
- {name: CRLF, differs: "A CR at the end of a message does not make it invalid", properties: *tcp, network: tcp, messages: ["<34>Oct 11 22:14:15 host a\r\n"]}
- {name: charset, properties: {<<: *port, Character Set: ISO-8859-1}, network: udp, messages: [!bytes "<1>Oct 11 22:14:15 host \xe9"]}
- {name: batches, properties: {<<: *tcp, Max Batch Size: "2"}, each: {Parse Messages: ["true", "false"]}, network: tcp, messages: ["a\n\nb\nc\n"]}
- {name: no port}

# Files come in, a plugin masks the personal data in them, and each goes to a
# folder for its priority. After `make build plugins`:
#
#   bin/runnel run docs/examples/redact.yaml --plugin bin/redact.wasm --once
name: Redact tickets
parameters:
  inbox: docs/examples/inbox
  outbox: out
processors:
  - name: Read tickets
    type: GetFile
    properties:
      Input Directory: "#{inbox}"
      Keep Source File: true
  - name: Mask personal data
    type: Redact
  - name: Find priority
    type: ExtractText
    properties:
      level: '(?im)^Priority:\s*(\w+)'
  - name: Route by priority
    type: RouteOnAttribute
    properties:
      urgent: ${level:toLower():equals('urgent')}
  - name: Write urgent
    type: PutFile
    properties: {Directory: "#{outbox}/urgent", Conflict Resolution Strategy: replace}
    terminate: success
  - name: Write routine
    type: PutFile
    properties: {Directory: "#{outbox}/routine", Conflict Resolution Strategy: replace}
    terminate: success
funnels: [Failed]
connections:
  - {from: Read tickets, to: Mask personal data}
  - {from: Mask personal data, to: Find priority}
  - {from: Find priority, to: Route by priority, on: [matched, unmatched]}
  - {from: Route by priority, to: Write urgent, on: urgent}
  - {from: Route by priority, to: Write routine, on: unmatched}
  - {from: Mask personal data, to: Failed, on: failure}
  - {from: Write urgent, to: Failed, on: failure}
  - {from: Write routine, to: Failed, on: failure}

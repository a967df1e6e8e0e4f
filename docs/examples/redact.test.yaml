# runnel test docs/examples/redact.test.yaml
flow: redact.yaml
# With the plugin stubbed too, these cases need nothing built.
stubs: [Mask personal data, Write urgent, Write routine]
cases:
  - name: an urgent ticket is set apart
    feed:
      Read tickets:
        - file: inbox/ticket-1.txt
        - file: inbox/ticket-2.txt
        - file: inbox/ticket-3.txt
    expect:
      Write urgent:
        attributes: {filename: ticket-1.txt, level: urgent}
        content: {contains: order 20481}
      Write routine: 2

  - name: a priority is read in any case
    feed:
      Find priority: "PRIORITY: Urgent"
    expect:
      Route by priority.urgent: 1

  - name: a ticket that cannot be written is kept
    stubs: {Write routine: failure}
    feed:
      Read tickets: No priority here
    expect:
      Failed: {content: No priority here, attributes: {level: null}}

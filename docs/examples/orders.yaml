# Made-up orders are sorted by size. Small ones are batched, and large ones wait
# for a step that is slower than they come. `make run` starts with this.
name: Orders
variables:
  large: 700
processors:
  - name: Make up an order
    type: GenerateFlowFile
    schedule: 200 millis
    properties:
      Custom Text: '{"id": ${nextInt()}, "total": ${random():mod(1000)}}'
      Mime Type: application/json
    meta: {at: [0, 0]}
  - name: Read its total
    type: EvaluateJsonPath
    properties: {Destination: flowfile-attribute, total: $.total}
    terminate: [failure, unmatched]
    meta: {at: [0, 240]}
  - name: Sort by size
    type: RouteOnAttribute
    properties:
      large: ${total:ge(${large})}
    meta: {at: [0, 480]}
  - name: Review slowly
    type: ControlRate
    properties: {Rate Control Criteria: flowfile count, Maximum Rate: 1, Time Duration: 2 sec}
    terminate: failure
    meta: {at: [624, 480]}
funnels:
  - {name: Done, meta: {at: [776, 784]}}
groups:
  - name: Batch small orders
    inputs: [orders]
    outputs: [batches]
    processors:
      - name: Merge twenty
        type: MergeContent
        properties: {Minimum Number of Entries: 20, Maximum Number of Entries: 20, Delimiter Strategy: Text, Demarcator: "\n"}
        terminate: [original, failure]
    connections:
      - {from: orders, to: Merge twenty}
      - {from: Merge twenty, to: batches, on: merged}
    meta: {at: [-16, 720]}
labels:
  - text: |-
      This flow is running, and touches nothing outside Runnel.

      • Double-click a processor to see its settings.
      • Right-click a connection to list what waits in it.
      • Drag a processor in from the palette.
      • Connect it by the arrow on its lower edge.
      • Press ? for the keyboard shortcuts.
    meta: {at: [480, 0], width: 496, height: 160, style: {font-size: 18px}}
connections:
  - {from: Make up an order, to: Read its total}
  - {from: Read its total, to: Sort by size, on: matched}
  - {from: Sort by size, to: Review slowly, on: large, maxCount: 120, expiration: 1 min}
  - {from: Sort by size, to: Batch small orders/orders, on: unmatched}
  - {from: Review slowly, to: Done, expiration: 5 mins}
  - {from: Batch small orders/batches, to: Done, expiration: 5 mins}

# The flow that docs/performance.md measures: generate 1 KiB of text, set two
# attributes, route on one, replace about one match in every 100 bytes, and drop.
#
#   runnel run docs/examples/reference.yaml --for 10s
name: Reference
parameters:
  text: |
    2027-01-02T10:00:00Z INFO order id-33757 checkout accepted for basket of three items ..............
    2027-01-02T10:00:01Z INFO order id-41676 payment authorised by the card issuer ....................
    2027-01-02T10:00:02Z INFO order id-49595 parcel handed to the carrier at the depot ................
    2027-01-02T10:00:03Z INFO order id-57514 invoice sent to the billing address ......................
    2027-01-02T10:00:04Z INFO order id-65433 refund issued after the goods came back ..................
    2027-01-02T10:00:05Z INFO order id-73352 checkout accepted for basket of three items ..............
    2027-01-02T10:00:06Z INFO order id-81271 payment authorised by the card issuer ....................
    2027-01-02T10:00:07Z INFO order id-89190 parcel handed to the carrier at the depot ................
    2027-01-02T10:00:08Z INFO order id-97109 invoice sent to the billing address ......................
    2027-01-02T10:00:09Z INFO order id-15028 refund issued after the goods came back ..........................................
processors:
  - name: Generate
    type: GenerateFlowFile
    schedule: 0 sec
    properties:
      Custom Text: "#{text}"
      Batch Size: 100
  - name: Set attributes
    type: UpdateAttribute
    properties:
      kind: order
      bytes: ${fileSize}
  - name: Route
    type: RouteOnAttribute
    properties:
      orders: ${kind:equals('order')}
    terminate: unmatched
  - name: Replace
    type: ReplaceText
    properties:
      Search Value: id-[0-9]+
      Replacement Value: id-XXXX
      Evaluation Mode: Entire text
    terminate: [success, failure]
connections:
  - {from: Generate, to: Set attributes}
  - {from: Set attributes, to: Route}
  - {from: Route, to: Replace, on: orders}

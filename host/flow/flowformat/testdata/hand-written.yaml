name: Orders
parameters:
  inbox: ./in
services:
  - {name: Rows, type: CSVReader}
processors:
  - type: GetFile
    properties:
      Input Directory: "#{inbox}"
  - name: Convert
    type: ConvertRecord
    properties:
      Record Reader: Rows
    terminate: failure
groups:
  - name: Store
    inputs: [in]
    processors:
      - type: PutFile
    connections:
      - {from: in, to: PutFile}
connections:
  - {from: GetFile, to: Convert, prioritizers: FirstInFirstOutPrioritizer}
  - {from: Convert, to: Store/in}

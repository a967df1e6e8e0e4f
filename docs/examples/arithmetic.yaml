# Two branches choose an operation (operacja), one step works out the result
# (wynik), and its sign decides which queue it waits in.
#
#   runnel run docs/examples/arithmetic.yaml --for 20s
name: Arithmetic
variables:
  składnikA: 5
  składnikB: 10
processors:
  - name: Every 5 seconds
    type: GenerateFlowFile
    schedule: 5 sec
  - name: Choose addition
    type: UpdateAttribute
    properties: {operacja: dodawanie}
  - name: Choose subtraction
    type: UpdateAttribute
    properties: {operacja: odejmowanie}
  - name: Calculate
    type: UpdateAttribute
    properties:
      wynik: ${operacja:equals('dodawanie'):ifElse(${składnikA:plus(${random():mod(10):plus(1)})}, ${random():mod(20):plus(1):minus(${składnikB})})}
  - name: Route by sign
    type: RouteOnAttribute
    properties:
      positive: ${wynik:gt(0)}
      negative: ${wynik:lt(0)}
funnels: [Positive, Negative, Zero]
connections:
  - {from: Every 5 seconds, to: Choose addition}
  - {from: Every 5 seconds, to: Choose subtraction}
  - {from: Choose addition, to: Calculate}
  - {from: Choose subtraction, to: Calculate}
  - {from: Calculate, to: Route by sign}
  - {from: Route by sign, to: Positive, on: positive}
  - {from: Route by sign, to: Negative, on: negative}
  - {from: Route by sign, to: Zero, on: unmatched}

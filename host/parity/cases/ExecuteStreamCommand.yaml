cases:
- {name: content, properties: &cat {Command Path: cat}, inputs: ["", "\uFEFFé\r\n", !bytes "\xff\0", !times [300000, a]]}
- {name: ignored input, properties: {<<: *cat, Ignore STDIN: "true", Output MIME Type: text/x}, inputs: [a]}
- {name: unread input, properties: {Command Path: "true"}, inputs: [!times [300000, a]]}
- name: arguments
  properties: &show {Command Path: "${program}"}
  attributes: {program: printf, x: é b, list: "[%s];a;b"}
  each: {Command Arguments: ['[%s];a b;;"c;d";', "[%s]\ta\nb", "[%s];${x};$HOME;*", "${list}"]}
  inputs: [""]
- {name: blank arguments, properties: {Command Path: echo}, each: {Command Arguments: [" ", "${none}"]}, inputs: [""]}
- {name: delimiter in an attribute, differs: "stays within its argument", properties: {Command Path: printf, Command Arguments: "[%s];${x}"}, inputs: [{attributes: {x: 'a;"b'}}]}
- {name: delimiters, properties: {Command Path: printf, Command Arguments: "[%s] a;b"}, each: {Argument Delimiter: [" ", "ab"]}, inputs: [""]}
- name: numbered arguments
  differs: "Arguments from added properties are all masked"
  properties: {Command Path: printf, Command Arguments Strategy: Dynamic Property Arguments, command.argument.1: "[%s]", command.argument.10: 'c;"d', command.argument.2: "${x}"}
  inputs: [{attributes: {x: a b}}]
- {name: status, properties: {Command Path: sh}, each: {Command Arguments: ['-c;"cat; echo é >&2; exit 3"', '-c;kill -9 $$', '-c;yes | head -c 5000 >&2']}, inputs: [a]}
- {name: attribute, properties: {<<: *cat, Output Destination Attribute: out, Max Attribute Length: "4", Output MIME Type: text/x}, inputs: ["", "a\n", abcdef, abcé]}
- {name: attribute and status, properties: {Command Path: "false", Output Destination Attribute: out}, inputs: [a]}
- {name: environment, properties: {Command Path: printenv, Command Arguments: GREETING, GREETING: "é ${x}"}, inputs: [""]}
- {name: directory, properties: {Command Path: pwd, Working Directory: "@DIR@/${x}"}, files: {a: a}, inputs: [{attributes: {x: new}}]}
- {name: relative program, properties: {Command Path: ./run, Working Directory: "@DIR@"}, files: {run: {content: "#!/bin/sh\necho ran", mode: 0o755}}, inputs: [""]}

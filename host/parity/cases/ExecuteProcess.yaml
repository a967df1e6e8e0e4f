cases:
- {name: arguments, properties: &show {Command: printf}, each: {Command Arguments: ['[%s] a  "b c" d"e f"g ', "[%s]\ta\nb", "[%s] é😀 $HOME * ; ${literal('x y')}", '[%s] "open a', '\377\0']}}
- {name: delimiters, properties: {<<: *show, Command Arguments: "[%s];a b;c"}, each: {Argument Delimiter: [";", ";;", ""]}}
- {name: no arguments, properties: {Command: echo, MIME Type: text/x}}
- {name: no output, properties: {Command: "true"}}
- {name: no program, properties: {Command: no-such-program}}
- {name: errors, properties: {Command: sh, Command Arguments: '-c "echo a; echo b >&2; exit 3"'}, each: {Redirect Error Stream: ["true", "false"]}}
- {name: environment, properties: {Command: printenv, Command Arguments: GREETING, GREETING: "é ${x}"}}
- {name: directory, properties: {Command: pwd, Working Directory: "@DIR@/new"}, files: {a: a}}
- {name: batch, properties: {<<: *show, Command Arguments: 'a\r\nb\rc\n\né', Batch Duration: 1 sec, MIME Type: text/x}}

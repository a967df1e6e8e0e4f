package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/runnelhq/runnel/host/expr"
	"github.com/runnelhq/runnel/sdk"
)

// maxBatchLine is the longest line that `expr --batch` reads.
const maxBatchLine = 256 << 20

// evaluator evaluates whole property values.
type evaluator struct {
	cache      *expr.Cache
	dialect    sdk.Dialect
	parameters map[string]string
}

func exprCommand() *cobra.Command {
	var attributeArgs, parameterArgs []string
	var batch, nifi1 bool
	cmd := &cobra.Command{
		Use:   "expr EXPRESSION",
		Short: "Evaluate a property value",
		Long: `Expr evaluates one property value in NiFi's Expression Language.

With --batch it reads lines of {"expression", "attributes"}, and answers each
with {"value"} or {"error": "syntax" or "eval", "message"}.`,
		Example: `  runnel expr '${filename:substringBefore("."):toUpper()}' -a filename=report.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if batch {
				return cobra.NoArgs(cmd, args)
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: work(func(cmd *cobra.Command, args []string) (err error) {
			e := evaluator{dialect: dialectOf(nifi1)}
			attributes, err := assignments("-a", attributeArgs)
			if err != nil {
				return err
			}
			if e.parameters, err = assignments("--param", parameterArgs); err != nil {
				return err
			}
			if e.cache, err = expr.NewCache(); err != nil {
				return err
			}
			defer e.cache.Close()
			if batch {
				return e.answerAll(cmd.InOrStdin(), cmd.OutOrStdout())
			}
			result := e.answer(args[0], attributes)
			if result.Value == nil {
				return errors.New(result.Message + pointAt(args[0], result.column))
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), *result.Value)
			return err
		}),
	}
	flags := cmd.Flags()
	flags.StringArrayVarP(&attributeArgs, "attribute", "a", nil, "set an attribute, as `NAME=VALUE` (repeatable)")
	flags.StringArrayVar(&parameterArgs, "param", nil, "set a parameter, as `NAME=VALUE` (repeatable)")
	flags.BoolVar(&batch, "batch", false, "answer lines of JSON from standard input")
	dialectFlag(cmd, &nifi1)
	cmd.MarkFlagsMutuallyExclusive("batch", "attribute")
	return cmd
}

type answer struct {
	Value   *string `json:"value,omitempty"`
	Error   string  `json:"error,omitempty"`
	Message string  `json:"message,omitempty"`
	column  int
}

func (e evaluator) parameter(name string) (expr.Parameter, bool) {
	value, ok := e.parameters[name]
	return expr.Parameter{Value: value, IsSet: ok}, ok
}

func (e evaluator) answer(text string, attributes map[string]string) answer {
	var expression *expr.Expression
	program, err := e.cache.Compile(text, e.dialect)
	if err == nil {
		expression, err = program.Bind(expr.Bindings{Parameter: expr.FollowAliases(e.parameter, e.dialect)})
	}
	if err != nil {
		result := answer{Error: "syntax", Message: err.Error()}
		if syntax, ok := errors.AsType[*expr.SyntaxError](err); ok {
			result.column = syntax.Column
		}
		return result
	}
	value, err := expression.Eval(sdk.Inputs{Extra: attributes})
	if err != nil {
		return answer{Error: "eval", Message: err.Error()}
	}
	return answer{Value: &value}
}

// pointAt shows the line of text that has a column, with a caret under it.
func pointAt(text string, column int) string {
	characters := []rune(text)
	if column < 1 || column > len(characters)+1 {
		return ""
	}
	start, end := column-1, column-1
	for start > 0 && characters[start-1] != '\n' {
		start--
	}
	for end < len(characters) && characters[end] != '\n' {
		end++
	}
	return fmt.Sprintf("\n  %s\n  %*s", string(characters[start:end]), column-start, "^")
}

func (e evaluator) answerAll(in io.Reader, out io.Writer) (err error) {
	buffered := bufio.NewWriter(out)
	encoder := jsonLines(buffered)
	// A caller may wait for each answer before it sends the next question.
	lines := bufio.NewScanner(flushBeforeRead{in, buffered})
	lines.Buffer(nil, maxBatchLine)
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		if len(line) == 0 {
			continue
		}
		text, attributes, problem := readQuestion(line)
		result := answer{Error: "syntax"}
		if problem == nil {
			result = e.answer(text, attributes)
		} else {
			result.Message = fmt.Sprintf("line %d: %v", number, problem)
			err = errors.New(result.Message)
		}
		if err := encoder.Encode(result); err != nil {
			return err
		}
	}
	return errors.Join(err, lines.Err(), buffered.Flush())
}

func readQuestion(line []byte) (text string, attributes map[string]string, err error) {
	var question struct {
		Expression *string
		Attributes map[string]json.RawMessage
	}
	err = json.Unmarshal(line, &question)
	if _, notJSON := errors.AsType[*json.SyntaxError](err); notJSON {
		return "", nil, fmt.Errorf("not valid JSON: %w", err)
	} else if err != nil || question.Expression == nil {
		return "", nil, errors.New(`it must be an object with the string "expression", and perhaps the object "attributes"`)
	}
	attributes = make(map[string]string, len(question.Attributes))
	for name, raw := range question.Attributes {
		value := string(raw) // a number or a boolean, as it is spelled
		switch raw[0] {
		case 'n':
			continue
		case '[', '{':
			return "", nil, fmt.Errorf("the attribute %q must be a string, a number, a boolean or null", name)
		case '"':
			_ = json.Unmarshal(raw, &value) // it has been checked
		}
		attributes[name] = value
	}
	return *question.Expression, attributes, nil
}

type flushBeforeRead struct {
	in  io.Reader
	out *bufio.Writer
}

func (f flushBeforeRead) Read(into []byte) (int, error) {
	if err := f.out.Flush(); err != nil {
		return 0, err
	}
	return f.in.Read(into)
}

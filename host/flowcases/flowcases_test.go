package flowcases

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/builtin"
	"github.com/runnelhq/runnel/host/grant"
	"github.com/runnelhq/runnel/host/plan"
	"github.com/runnelhq/runnel/sdk"
)

const mainFlow = `
parameters: {inbox: in, greeting: hello}
variables: {mark: "!"}
services: [{type: Database}]
processors:
  - {type: GetFile, properties: {Input Directory: "#{inbox}"}}
  - {name: Shout, type: ReplaceText, schedule: 1 hour, properties: {Replacement Value: "${'$1':toUpper()}"}, terminate: failure}
  - {type: PutFile, properties: {Directory: out}, terminate: [success, failure]}
  - {name: Make, type: GenerateFlowFile, properties: {Custom Text: "#{greeting}${mark}"}}
  - {name: Call v1.2, type: InvokeSomething, terminate: [Original, Failure]}
  - {type: Broken}
  - {type: Hoard}
  - {name: Circle, type: UpdateAttribute}
  - {type: Ask, properties: {Pool: Database}}
  - {type: ListenHTTP, properties: {Listening Port: 1}, terminate: success}
inputs: [Top, Side]
funnels: [End, Copy]
groups:
  - name: Inner
    inputs: in
    outputs: out
    processors: [{name: Tag, type: UpdateAttribute, properties: {tag: inner}}]
    connections: [{from: in, to: Tag}, {from: Tag, to: out}]
connections:
  - {from: GetFile, to: Shout}
  - {from: Shout, to: PutFile}
  - {from: Make, to: Inner/in}
  - {from: Make, to: Copy}
  - {from: Circle, to: Circle}
  - {from: Top, to: Inner/in}
  - {from: Side, to: Call v1.2}
  - {from: Inner/out, to: End, maxCount: 1}
  - {from: Call v1.2, to: End, on: Response}
`

func testCatalog([]string) (*plan.Catalog, func(), error) {
	each := func(d sdk.Descriptor, f sdk.Each) sdk.ProcessorType {
		return sdk.ProcessorType{Descriptor: d, New: func(sdk.Config) (sdk.Processor, error) { return f, nil }}
	}
	hold := func(_ context.Context, s sdk.Session, ff sdk.FlowFile) (string, error) {
		s.Hold(ff, "bin")
		return sdk.Handled, nil
	}
	catalog := &plan.Catalog{}
	return catalog, func() {}, errors.Join(
		catalog.AddProcessors(builtin.Processors()...),
		catalog.AddProcessors(
			each(sdk.Descriptor{Type: "Broken"}, func(context.Context, sdk.Session, sdk.FlowFile) (string, error) {
				return "", errors.New("out of order")
			}),
			each(sdk.Descriptor{Type: "Hoard"}, hold),
			each(sdk.Descriptor{Type: "Ask", Properties: []sdk.Property{{Name: "Pool", Service: "Pool"}}}, hold),
		),
		catalog.AddServices(sdk.ServiceType{
			Descriptor: sdk.Descriptor{Type: "Database", Needs: []sdk.Grant{sdk.ReadFiles}}, Provides: []string{"Pool"},
			New: func(sdk.Config) (any, error) { return 1, nil },
		}),
	)
}

func write(t testing.TB, path, content string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func enter(t testing.TB) {
	t.Chdir(t.TempDir())
	write(t, "flow.yaml", mainFlow)
	write(t, "in/a.json", `{"a": [1, 2.0]}`)
}

func runText(t testing.TB, text string) []Result {
	write(t, "cases.yaml", text)
	return Run(t.Context(), "cases.yaml", Options{Catalog: testCatalog, Env: &grant.Env{}})
}

// runCase runs one case, whose settings start on line 4.
func runCase(t testing.TB, settings string) Result {
	results := runText(t, "flow: flow.yaml\ncases:\n- name: case\n  "+strings.ReplaceAll(settings, "\n", "\n  "))
	require.Len(t, results, 1)
	return results[0]
}

func TestCasesThatPass(t *testing.T) {
	enter(t)
	for _, settings := range []string{
		"stubs: PutFile\nfeed: {GetFile: [a, b]}\nexpect: {PutFile: [{content: B}, {content: A}], Shout: 2, GetFile.success: 2, PutFile.success: 2, Shout.failure: 0}",
		"stubs: {PutFile: failure}\nfeed: {Shout: a}\nexpect: {PutFile.failure: {content: A}, Shout: {content: a}}",
		"feed: {Top: 007}\nexpect: {End: {content: '007', attributes: {tag: inner, other: ~, uuid: {}}}, Inner/in: {attributes: {tag: ~}}}",
		"feed: {Inner/in: {count: 20}, Inner/out: x}\nexpect: {End: [{count: 20, content: ''}, {}]}",
		"feed: {End: {file: in/a.json}}\nexpect: {End: {attributes: {filename: a.json}, content: {file: in/a.json, jsonFile: in/a.json, json: {a: [1.0, 2]}}}}",
		"feed: {End: [ab, a]}\nexpect: {End: [{content: {contains: a}}, {content: {regex: 'b$'}}]}",
		"run: Make\nexpect: {End: {content: hello!}, Copy: 1, Make.success: 1}",
		"run: Make\nparameters: {greeting: hi}\nvariables: {mark: '?'}\nset: {Tag.tag: set}\nexpect: {End: {content: 'hi?', attributes: {tag: set}}}",
		"stubs: {Call v1.2: {to: Response, file: in/a.json, attributes: {code: 200}}}\nfeed: {Call v1.2.Response: direct}\nexpect: {Call v1.2.Response: {content: direct}}",
		"stubs: {Tag: {file: in/a.json, attributes: {code: 200}}}\nfeed: {Tag: a}\nexpect: {End: {content: {json: '{\"a\":[1,2]}'}, attributes: {code: 200, tag: ~}}}",
		"stubs: Ask\nfeed: {Ask: a, Hoard: b}\nexpect: {Ask: 1, Hoard: 1}",
	} {
		result := runCase(t, settings)
		require.True(t, result.Passed(), "%s\n%s", settings, result.Text())
	}
	require.NoDirExists(t, "out")
}

func TestOnlyWhatIsAllowedTouchesTheOutside(t *testing.T) {
	enter(t)
	results := runText(t, "\ufeffflow: flow.yaml\r\nstubs: PutFile\r\nrun: GetFile\r\ncases:\r\n- {name: stubbed, expect: {PutFile: 1}}\r\n")
	require.True(t, results[0].Passed(), results[0].Text())
	require.NoDirExists(t, "out")

	results = runText(t, "flow: flow.yaml\nstubs: PutFile\ncases:\n- {name: real, run: [GetFile, PutFile], expect: {PutFile.success: 1}}")
	require.True(t, results[0].Passed(), results[0].Text())
	require.FileExists(t, "out/a.json")
	require.FileExists(t, "in/a.json")
}

func TestAFailureReadsLikeADiff(t *testing.T) {
	enter(t)
	require.Equal(t, `FAIL  case
      cases.yaml:9: PutFile: expected 3 FlowFiles, got 2
      cases.yaml:10: PutFile: FlowFile 1 (x.txt) differs (- expected, + got)
        attribute size is missing
        attribute filename
          - "y.txt"
          + "x.txt"
        content
            ONE
          - 2
          + TWO
            THREE
      cases.yaml:12: PutFile: expected 1 FlowFile like this, got 0
      FlowFiles went:
        2 × Shout → PutFile (success)
`, runCase(t, `stubs: PutFile
feed:
  Shout: [{content: "one\ntwo\nthree\n", attributes: {filename: x.txt}}, b]
expect:
  Shout: 2
  PutFile:
  - {content: "ONE\n2\nTHREE\n", attributes: {size: 1, filename: y.txt}}
  - {content: B}
  - {content: C, attributes: {a: 1, b: 2, c: 3}}`).Text())
}

func TestCasesThatFail(t *testing.T) {
	enter(t)
	for settings, message := range map[string]string{
		"feed: {End: a}\nexpect: {End: 0}":                                                        "5: End: expected 0 FlowFiles, got 1",
		"feed: {End: [a, a]}\nexpect: {End: {content: a}}":                                        "FlowFile 2 is one too many",
		"feed: {End: {count: 50, content: a}}\nexpect: {End: {count: 50, content: b}}":            "FlowFile 3 differs",
		"feed: {End: \"a\\n\"}\nexpect: {End: {content: a}}":                                      `+ "a\n"`,
		"feed: {End: a}\nexpect: {End: {content: {regex: ^b}}}":                                   "- to match ^b",
		"feed: {End: a}\nexpect: {End: {content: {contains: b}}}":                                 `- to contain "b"`,
		"feed: {End: a}\nexpect: {End: {attributes: {path: ~}}}":                                  "- no such attribute",
		"feed: {End: '1 2'}\nexpect: {End: {content: {json: 1}}}":                                 "not valid JSON",
		"feed: {End: '[9007199254740993]'}\nexpect: {End: {content: {json: [9007199254740992]}}}": "+ $[0]: 9007199254740993",
		"feed: {End: {file: in/a.json}}\nexpect: {End: {content: {json: {a: [1, 2], b: ~}}}}":     "- $.b: null",
		"feed: {Broken: a}\nexpect: {Broken: 1}":                                                  "stays queued: out of order",
		"feed: {Hoard: a}\nexpect: {End: 0}":                                                      "Hoard never finished with 1 FlowFile",
		"stubs: {Shout: failure, PutFile: }\nfeed: {Shout: a}\nexpect: {PutFile: 0}":              "Shout dropped 1 FlowFile through failure",
		"stubs: {Call v1.2: Failure}\nfeed: {Call v1.2: a}\nexpect: {End: 0}":                     "Call v1.2 dropped 1 FlowFile",
		"timeout: 20 millis\nfeed: {Circle: a}\nexpect: {End: 1}":                                 "still at work after 20ms",
	} {
		result := runCase(t, settings)
		require.NoError(t, result.Err, settings)
		require.Contains(t, strings.Join(result.Failures, "\n"), message, settings)
	}
}

func TestMistakesAreRefusedWithTheirLine(t *testing.T) {
	enter(t)
	const rest = "\nfeed: {End: a}\nexpect: {End: 1}"
	for settings, message := range map[string]string{
		"feed: {GetFile: a}\nexpect: {PutFile: 1}":             `3:3: "PutFile" would reach outside the flow`,
		"feed: {Ask: a}\nexpect: {Ask: 1}":                     `3:3: "Ask" would reach outside the flow`,
		"run: ListenHTTP" + rest:                               "4:3: ListenHTTP is a listener",
		"expect: {End: 0}":                                     "3:3: nothing enters the flow",
		"feed: {End: a}":                                       `3:3: case "case" has nothing to "expect"`,
		"expects: {}":                                          `4:3: unknown key "expects"; did you mean "expect"?`,
		"feed: {Shuot: a}\nexpect: {End: 1}":                   `4:10: the flow has no processor, port or funnel "Shuot"; did you mean "Shout"?`,
		"feed: {End: a}\nexpect: {Shout.sucess: 0}":            `5:12: Shout has no relationship "sucess"; did you mean "success"?`,
		"feed: {End: a}\nexpect: {Make: 0}":                    "5:12: nothing leads to Make",
		"feed: {End: a}\nexpect: {End: a}":                     "5:12: expect a count",
		"feed: {End: a}\nexpect: {End: {content: {regex: (}}}": "5:28: error parsing regexp",
		"feed: {End: {file: nowhere}}\nexpect: {End: 1}":       "4:16: stat nowhere",
		"stubs: Call v1.2" + rest:                              "4:3: Call v1.2 has no relationship \"success\", so name one of: Failure, Original, Response",
		"stubs: End" + rest:                                    "4:3: End is not a processor",
		"parameters: {inbx: a}" + rest:                         `4:16: nothing declares or uses the parameter "inbx"`,
		"set: {Nobody.a: b}" + rest:                            `4:9: "Nobody.a" names no processor`,
		"set: {Make.Batch Size: x}\nrun: Make" + rest:          "3:3: the flow cannot run:\n  Make: ",
	} {
		require.ErrorContains(t, runCase(t, settings).Err, "cases.yaml:"+message, settings)
	}
	require.NoDirExists(t, "out")
	require.ErrorContains(t, runText(t, mainFlow)[0].Err, "cases.yaml:2:1: this is not a cases file")
	require.ErrorContains(t, runText(t, "flow: gone.yaml\ncases: [{name: a, expect: {b: 1}}]")[0].Err, "cases.yaml:1:1: open gone.yaml")
}

func TestTheManualsExampleRuns(t *testing.T) {
	firstBlock := func(page string) string {
		text, err := os.ReadFile("../../docs/" + page)
		require.NoError(t, err)
		return regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(string(text))[1]
	}
	flow, cases := firstBlock("flows.md"), firstBlock("testing.md")
	enter(t)
	write(t, "shout.yaml", flow)
	require.Equal(t, "ok    text is upper-cased\n", runText(t, cases)[0].Text())
}

func FuzzParse(f *testing.F) {
	example, err := os.ReadFile("../../docs/examples/redact.test.yaml")
	require.NoError(f, err)
	f.Add(string(example))
	f.Add("flow: a\nstubs: {a: {to: b}}\ncases: [{name: a, run: [b], feed: {a: [b, {count: 2}]}, expect: {a: [{content: {json: [1], regex: a}}]}}]")
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := parse("cases.yaml", []byte(text)); err != nil {
			require.Regexp(t, `^line [1-9]\d*, column [1-9]\d*: `, err.Error())
		} else {
			require.NotEmpty(t, parsed.cases)
		}
	})
}

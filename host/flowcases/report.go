package flowcases

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/host/console"
)

// details is all that there is to say of a case that did not pass.
func (r Result) details() string {
	if r.Err != nil {
		return r.Err.Error()
	}
	return strings.Join(slices.Concat(r.Failures, r.Notes), "\n")
}

// Text is the result for a terminal, in whole lines.
func (r Result) Text() string {
	name := console.Line(cmp.Or(r.Name, r.File))
	if r.Passed() {
		return "ok    " + name + "\n"
	}
	verdict := "FAIL  "
	if r.Err != nil {
		verdict = "ERROR "
	}
	return verdict + name + strings.ReplaceAll("\n"+console.Text(r.details()), "\n", "\n      ") + "\n"
}

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	File    string        `xml:"file,attr"`
	Line    int           `xml:"line,attr,omitempty"`
	Seconds string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Details string `xml:",chardata"`
}

// WriteJUnit writes results as JUnit XML, with a suite for each file.
func WriteJUnit(w io.Writer, results []Result) error {
	var report struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []*junitSuite `xml:"testsuite"`
	}
	for i, r := range results {
		if i == 0 || results[i-1].File != r.File {
			report.Suites = append(report.Suites, &junitSuite{Name: r.File})
		}
		suite := report.Suites[len(report.Suites)-1]
		c := junitCase{Name: cmp.Or(r.Name, r.File), Class: r.File, File: r.File, Line: r.Line, Seconds: fmt.Sprintf("%.3f", r.Elapsed.Seconds())}
		message, _, _ := strings.Cut(r.details(), "\n")
		switch problem := (&junitProblem{message, r.details()}); {
		case r.Err != nil:
			c.Error, suite.Errors, report.Errors = problem, suite.Errors+1, report.Errors+1
		case !r.Passed():
			c.Failure, suite.Failures, report.Failures = problem, suite.Failures+1, report.Failures+1
		}
		suite.Cases, suite.Tests, report.Tests = append(suite.Cases, c), suite.Tests+1, report.Tests+1
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	}
	return err
}

// Command greeter is a plugin that needs a grant, can trap, and has markup in its docs.
package main

import (
	"context"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/guest"
)

const markup = `<img src=x onerror=alert(1)>`

func init() {
	guest.Describe(guest.Plugin{Name: "greeter", Version: "1.0.0", Grants: []string{"env:RUNNEL_GREETING"}})
	guest.Register(sdk.ProcessorType{
		Descriptor: sdk.Descriptor{
			Type: "Greet", Description: "Greets " + markup, Tags: []string{markup}, Needs: []sdk.Grant{sdk.Environment},
			Properties:    []sdk.Property{{Name: "Who", Description: "Whom to greet " + markup, Required: true, Expressions: sdk.FlowFileScope}},
			Relationships: []sdk.Relationship{{Name: sdk.Success, Description: markup}, {Name: sdk.Failure}},
		},
		New: func(config sdk.Config) (sdk.Processor, error) {
			return sdk.Each(func(_ context.Context, _ sdk.Session, ff sdk.FlowFile) (string, error) {
				who, err := config.Get("Who").Eval(ff)
				if err != nil || who == "nobody" {
					panic("nobody to greet")
				}
				greeting, _ := config.Host.Getenv("RUNNEL_GREETING")
				return sdk.Success, ff.SetBytes([]byte(greeting + ", " + who))
			}), nil
		},
	})
}

func main() {}

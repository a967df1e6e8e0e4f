package lookup

import (
	"context"

	"github.com/runnelhq/runnel/sdk"
)

// KeyValue declares SimpleKeyValueLookupService.
func KeyValue() sdk.ServiceType {
	return service("SimpleKeyValueLookupService", newKeyValue, sdk.Descriptor{
		Description: "Looks values up in its own properties.",
		Dynamic:     &sdk.DynamicProperty{Name: "A key", Kind: sdk.AnyText, Expressions: sdk.EnvironmentScope, Description: "Its value."},
	})
}

type table map[string]string

func newKeyValue(c sdk.Config) (any, error) {
	values := table{}
	for _, v := range c.Dynamic {
		values[v.Name] = v.Text
	}
	return values, nil
}

func (t table) Find(_ context.Context, _ sdk.Session, key string) (string, bool, error) {
	value, found := t[key]
	return value, found, nil
}

package json

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// These keep the attribute small, however wrong the content is.
const (
	maxFaults      = 100
	maxFaultLength = 500
)

// describeFaults lists the faults in NiFi's form: [$.a[0]: why, $.b: why].
func describeFaults(misfit *jsonschema.ValidationError, instance any) string {
	var all []string
	var collect func(e *jsonschema.ValidationError)
	collect = func(e *jsonschema.ValidationError) {
		for _, cause := range e.Causes {
			collect(cause)
		}
		if len(e.Causes) == 0 {
			for _, reason := range reasons(e.ErrorKind) {
				all = append(all, fmt.Sprintf("%.*s: %.*s", maxFaultLength, pathTo(instance, e.InstanceLocation), maxFaultLength, reason))
			}
		}
	}
	collect(misfit)
	slices.Sort(all)
	if len(all) > maxFaults {
		all = append(all[:maxFaults], fmt.Sprintf("and %d more", len(all)-maxFaults))
	}
	return "[" + strings.Join(all, ", ") + "]"
}

func pathTo(v any, steps []string) string {
	path := "$"
	for _, step := range steps {
		switch container := v.(type) {
		case []any:
			index, _ := strconv.Atoi(step)
			path, v = path+"["+step+"]", container[index]
		case map[string]any:
			path, v = path+"."+step, container[step]
		}
	}
	return path
}

// reasons gives one for each property that is missing or unwanted.
func reasons(fault jsonschema.ErrorKind) (all []string) {
	switch f := fault.(type) {
	case *kind.Required:
		for _, name := range f.Missing {
			all = append(all, fmt.Sprintf("required property '%s' not found", name))
		}
		return all
	case *kind.AdditionalProperties:
		for _, name := range f.Properties {
			all = append(all, fmt.Sprintf("property '%s' is not allowed", name))
		}
		return all
	case *kind.Type:
		return []string{fmt.Sprintf("%s found, %s expected", f.Got, strings.Join(f.Want, " or "))}
	}
	return []string{fault.LocalizedString(message.NewPrinter(language.English))}
}

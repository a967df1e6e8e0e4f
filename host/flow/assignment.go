package flow

import (
	"fmt"
	"slices"
	"strings"
)

const maxCandidatesListed = 20

// target is a processor or service, with its path from the root group.
type target struct {
	*Extension
	path string
}

// reading is one way to take an assignment's COMPONENT.
type reading struct {
	component, property, value string
	targets                    []target
}

// SetProperty carries out "COMPONENT.PROPERTY=VALUE", and gives the component and
// the property that it set. COMPONENT is a processor's or service's name, ID or
// group/path/name. Where dots allow several readings, the one that names a property
// already there wins, and then the one with the longest COMPONENT.
func (f *Flow) SetProperty(assignment string) (*Extension, string, error) {
	// The value may be a secret, so no message repeats it.
	left, _, found := strings.Cut(assignment, "=")
	if !found || !strings.Contains(assignment[:strings.LastIndexByte(assignment, '=')], ".") {
		return nil, "", fmt.Errorf("%q is not of the form COMPONENT.PROPERTY=VALUE", left)
	}
	all := appendTargets(nil, f.Root, "")
	readings := readingsOf(assignment, all, f.Root.Name)
	if len(readings) == 0 {
		return nil, "", fmt.Errorf("%q names no processor or service and property; the flow has %s", left, listTargets(all, false))
	}
	best := readings[max(0, slices.IndexFunc(readings, reading.propertyExists))]
	if len(best.targets) > 1 {
		return nil, "", fmt.Errorf("%q is ambiguous; use the path or id of one of %s", best.component, listTargets(best.targets, true))
	}
	extension := best.targets[0].Extension
	if extension.Properties == nil {
		extension.Properties = map[string]*string{}
	}
	extension.Properties[best.property] = &best.value
	return extension, best.property, nil
}

// readingsOf gives the readings with the longest COMPONENT first.
func readingsOf(assignment string, all []target, rootName string) []reading {
	var readings []reading
	for _, t := range all {
		names := []string{t.ID, t.Name, t.path, "/" + t.path, rootName + "/" + t.path}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			rest, named := strings.CutPrefix(assignment, name+".")
			property, value, assigned := strings.Cut(rest, "=")
			if !named || !assigned || property == "" {
				continue
			}
			i := slices.IndexFunc(readings, func(r reading) bool { return r.component == name })
			if i < 0 {
				i, readings = len(readings), append(readings, reading{component: name, property: property, value: value})
			}
			readings[i].targets = append(readings[i].targets, t)
		}
	}
	slices.SortFunc(readings, func(a, b reading) int { return len(b.component) - len(a.component) })
	return readings
}

func (r reading) propertyExists() bool {
	return slices.ContainsFunc(r.targets, func(t target) bool {
		_, exists := t.Properties[r.property]
		return exists
	})
}

func appendTargets(all []target, g *Group, prefix string) []target {
	for _, e := range g.Extensions() {
		all = append(all, target{e, prefix + e.Name})
	}
	for _, child := range g.Groups {
		all = appendTargets(all, child, prefix+child.Name+"/")
	}
	return all
}

func listTargets(targets []target, exact bool) string {
	if len(targets) == 0 {
		return "none"
	}
	var names []string
	for _, t := range targets[:min(len(targets), maxCandidatesListed)] {
		if exact {
			names = append(names, fmt.Sprintf("%q (%s)", "/"+t.path, t.ID))
		} else {
			names = append(names, fmt.Sprintf("%q", t.path))
		}
	}
	if more := len(targets) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(names, ", ")
}

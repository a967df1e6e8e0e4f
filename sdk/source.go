//go:build !wasip1

package sdk

import "embed"

// Source is the part of the SDK that a new Go plugin takes a copy of.
//
//go:embed *.go units/units.go guest
var Source embed.FS

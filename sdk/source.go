//go:build !wasip1

package sdk

import "embed"

// Source is the part of the SDK that a new plugin takes a copy of.
//
//go:embed *.go units/units.go guest rust/Cargo.toml rust/src
var Source embed.FS

package main

import (
	"github.com/runnelhq/runnel/host/sandbox/internal/specimen"
	"github.com/runnelhq/runnel/sdk/guest"
)

func init() {
	guest.Describe(guest.Plugin{Name: "specimen-2", Version: "1.2.0-rc.1", Grants: []string{"connect:api.example.com:443", "env:APP_*"}})
	guest.Register(specimen.Types()...)
	guest.Register(specimen.Borrowers()...)
}

func main() {}

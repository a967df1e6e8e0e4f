package main

import (
	"github.com/runnelhq/runnel/host/sandbox/internal/specimen"
	"github.com/runnelhq/runnel/sdk/guest"
)

func init() { guest.Register(specimen.Types()...) }

func main() {}

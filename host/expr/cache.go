// Package expr compiles and evaluates NiFi's Expression Language.
//
// Text is compiled to a [Program], a tree of closures that holds nothing of any
// tenant's and so can be shared. Binding a program to parameters and variables
// gives an [Expression].
package expr

import (
	"fmt"
	"strings"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/runnelhq/runnel/sdk"
)

const (
	cacheBytes = 32 << 20
	// Estimates of the memory behind a program, and behind each of its calls.
	programBytes = 512
	callBytes    = 1024
)

// Cache compiles expressions, and keeps the programs most in use. It is safe for
// concurrent use.
type Cache struct {
	programs *ristretto.Cache[string, *Program]
	library  library
}

// NewCache gives an empty cache, which must be closed.
func NewCache() (*Cache, error) {
	programs, err := ristretto.NewCache(&ristretto.Config[string, *Program]{
		NumCounters: 1 << 15,
		MaxCost:     cacheBytes,
		BufferItems: 64,
	})
	if err != nil {
		return nil, fmt.Errorf("create the expression cache: %w", err)
	}
	return &Cache{programs: programs, library: newLibrary()}, nil
}

// Close frees the cache. Its programs and expressions go on working.
func (c *Cache) Close() { c.programs.Close() }

// Compile prepares a whole property value. The error is a [*SyntaxError].
func (c *Cache) Compile(text string, dialect sdk.Dialect) (*Program, error) {
	if !strings.Contains(text, "${") {
		return compile(c.library, text, dialect)
	}
	key := string(rune(dialect)) + text
	// Ristretto keeps only hashes of its keys.
	if program, ok := c.programs.Get(key); ok && program.text == text && program.dialect == dialect {
		return program, nil
	}
	program, err := compile(c.library, text, dialect)
	if err != nil {
		return nil, err
	}
	c.programs.Set(key, program, int64(programBytes+2*len(text)+callBytes*program.calls))
	return program, nil
}

package file

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

// claims knows which tailed path each file is followed for, in one trigger. It is
// only worked out when some path has a file that is new to it.
type claims struct {
	state   sdk.State
	byInode map[uint64][]claim
}

type claim struct {
	path string
	place
}

func (c *claims) on(inode uint64) []claim {
	if c.byInode == nil {
		c.byInode = map[uint64][]claim{}
		for key := range c.state.All() {
			if path, ok := strings.CutPrefix(key, currentPrefix); ok {
				current, rolled, _, _ := placesOf(c.state, path) // its own follower reports an error
				c.add(path, append(rolled, current))
			}
		}
	}
	return c.byInode[inode]
}

func (c *claims) add(path string, places []place) {
	for _, p := range places {
		if c.byInode != nil && p.Position > 0 {
			c.byInode[p.Inode] = append(c.byInode[p.Inode], claim{path, p})
		}
	}
}

// isAnothers says that the file at this path is one that another tailed file was rotated to.
func (f *follower) isAnothers() bool {
	if f.current == nil || f.current.inode() == f.was.Inode {
		return false
	}
	return slices.ContainsFunc(f.claims.on(f.current.inode()), func(c claim) bool {
		return c.path != f.path && filepath.Dir(c.path) == filepath.Dir(f.path) && f.holds(f.current, c.place)
	})
}

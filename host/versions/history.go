package versions

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// registrationPrefix starts the message of the commit with which NiFi makes a
// flow's file, before its first version.
const registrationPrefix = "Registering Flow"

type fileSet map[file]bool

// lead is a commit whose history is yet to be searched for some files.
type lead struct {
	*commit
	files fileSet
}

// search follows files back from a commit, all at once. Like `git log FILE`, it
// leaves a merge by the parent that the file came from.
type search struct {
	*Registry
	leads []lead
	found map[file][]*commit
	// reached keeps a file from being followed twice where two lines of history join.
	reached map[*commit]fileSet
	// latestOnly ends a file's search at its first version.
	latestOnly bool
}

// history gives the versions of files that exist at tip, newest first, since each was added.
func (r *Registry) history(ctx context.Context, tip plumbing.Hash, files fileSet, latestOnly bool) (map[file][]*commit, error) {
	s := search{Registry: r, found: map[file][]*commit{}, reached: map[*commit]fileSet{}, latestOnly: latestOnly}
	err := s.follow(tip, files)
	for err == nil && len(s.leads) > 0 {
		newest := 0
		for i, l := range s.leads {
			if l.time.After(s.leads[newest].time) {
				newest = i
			}
		}
		next := s.leads[newest]
		s.leads = slices.Delete(s.leads, newest, newest+1)
		if err = ctx.Err(); err == nil {
			err = s.step(next)
		}
	}
	return s.found, err
}

func (s *search) follow(hash plumbing.Hash, files fileSet) error {
	if len(files) == 0 {
		return nil
	}
	c, err := s.commit(hash)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(s.leads, func(l lead) bool { return l.commit == c })
	if i < 0 {
		s.leads = append(s.leads, lead{c, files})
		return nil
	}
	if len(files) > len(s.leads[i].files) {
		files, s.leads[i].files = s.leads[i].files, files
	}
	maps.Copy(s.leads[i].files, files)
	return nil
}

func (s *search) step(l lead) error {
	changes, err := s.changesOf(l.commit)
	if err != nil {
		return err
	}
	for f := range changes[0] {
		if !l.files[f] {
			continue
		}
		delete(l.files, f)
		parents, err := s.visit(l.commit, f)
		if err != nil {
			return err
		}
		for _, parent := range parents {
			if err := s.follow(parent, fileSet{f: true}); err != nil {
				return err
			}
		}
	}
	if len(l.parents) == 0 {
		return nil
	}
	return s.follow(l.parents[0], l.files)
}

// visit deals with a file that differs from the first parent's, and gives the
// parents that its history goes on in.
func (s *search) visit(c *commit, f file) (parents []plumbing.Hash, err error) {
	if s.reached[c][f] {
		return nil, nil
	} else if s.reached[c] == nil {
		s.reached[c] = fileSet{}
	}
	s.reached[c][f] = true
	for i, parent := range c.parents {
		if change, differs := c.changes[i][f]; !differs {
			return []plumbing.Hash{parent}, nil
		} else if !change.added {
			parents = append(parents, parent)
		}
	}
	if strings.HasPrefix(c.message, registrationPrefix) {
		if h, err := s.header(c.changes[0][f].blob); err != nil || !h.hasContents {
			return parents, err
		}
	}
	if s.found[f] = append(s.found[f], c); s.latestOnly {
		return nil, nil
	}
	return parents, nil
}

func (c *commit) version(flowID string) Version {
	return Version{ID: c.hash.String(), FlowID: flowID, Author: c.author, Comment: c.message, Time: c.time}
}

package gitstore

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/idxfile"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
	"github.com/go-git/go-git/v5/storage/memory"
)

// addPack durably stores a pack. Its index comes first, as readers go by the packs.
func (s *Store) addPack(pack io.Reader) error {
	file, err := s.temporary()
	if err != nil {
		return err
	}
	name, err := s.indexPack(file, pack)
	if err != nil {
		discard(file)
		return err
	}
	defer s.storage.Reindex()
	return install(file, s.path(name+".pack"))
}

func (s *Store) indexPack(file *os.File, pack io.Reader) (name string, err error) {
	size, err := io.Copy(file, pack)
	if err != nil {
		return "", err
	}
	if err := checkSizes(packfile.NewScanner(io.NewSectionReader(file, 0, size))); err != nil {
		return "", err
	}
	var indexer idxfile.Writer
	parser, err := packfile.NewParser(packfile.NewScanner(io.NewSectionReader(file, 0, size)), &indexer)
	if err != nil {
		return "", err
	}
	checksum, err := parser.Parse()
	if err != nil {
		return "", err
	}
	index, err := indexer.Index()
	if err != nil {
		return "", err
	}
	name = "objects/pack/pack-" + checksum.String()
	return name, s.write(name+".idx", func(file *os.File) error {
		w := bufio.NewWriter(file)
		_, err := idxfile.NewEncoder(w).Encode(index)
		return errors.Join(err, w.Flush())
	})
}

// checkSizes comes before the parser, which holds each object in memory.
func checkSizes(scanner *packfile.Scanner) error {
	_, count, err := scanner.Header()
	if err != nil {
		return err
	}
	for range count {
		if header, err := scanner.NextObjectHeader(); err != nil {
			return err
		} else if header.Length > MaxObjectSize {
			return errLargeObject
		}
	}
	return nil
}

func (d *Draft) pack() (io.Reader, error) {
	objects := memory.NewStorage()
	var hashes []plumbing.Hash
	for _, o := range d.objects {
		hash, err := objects.SetEncodedObject(o)
		if err != nil {
			return nil, err
		}
		hashes = append(hashes, hash)
	}
	var pack bytes.Buffer
	_, err := packfile.NewEncoder(&pack, objects, false).Encode(hashes, 0)
	return &pack, err
}

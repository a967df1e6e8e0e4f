// Package packaging reads and writes NiFi's FlowFile packages, which carry attributes
// together with content.
package packaging

import (
	"archive/tar"
	"bufio"
	"encoding/binary"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Version is a package format.
type Version int

// The formats. V1 is a tar file of one FlowFile; the others hold any number.
const (
	V1 Version = iota + 1
	V2
	V3
)

// One FlowFile may have this many attributes, of this many bytes in all.
const (
	MaxAttributes     = 65536
	MaxAttributeBytes = 16 << 20
)

// ErrTooLarge means that a FlowFile's attributes are over the limits.
var ErrTooLarge = fmt.Errorf("a packaged FlowFile has over %d attributes, or over %d MB of them", MaxAttributes, MaxAttributeBytes>>20)

const magic = "NiFiFF3"

// Visitor is given a FlowFile, and must read its content to the end.
type Visitor func(attributes map[string]string, content io.Reader) error

// Read visits each FlowFile of a package, which must hold at least one.
func Read(in io.Reader, version Version, visit Visitor) error {
	r := bufio.NewReader(in)
	read := func() error { return readFramed(r, version, visit) }
	if version == V1 {
		read = func() error { return readTar(r, visit) }
	}
	for {
		if err := read(); errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return fmt.Errorf("the FlowFile package is cut short: %w", io.ErrUnexpectedEOF)
		} else if err != nil {
			return err
		}
		if version == V1 {
			_, err := io.Copy(io.Discard, r) // a checksum of the stream comes at its end
			return err
		}
		if _, err := r.Peek(1); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func readFramed(r io.Reader, version Version, visit Visitor) error {
	if version == V3 {
		var start [len(magic)]byte
		if _, err := io.ReadFull(r, start[:]); err != nil {
			return err
		}
		if string(start[:]) != magic {
			return errors.New("the data is not a version 3 FlowFile package")
		}
	}
	attributes, err := readAttributes(r)
	if err != nil {
		return err
	}
	var size int64
	if err := binary.Read(r, binary.BigEndian, &size); err != nil {
		return err
	}
	content := &io.LimitedReader{R: r, N: size}
	if err := visit(attributes, content); err != nil || content.N == 0 {
		return err
	}
	return io.ErrUnexpectedEOF
}

func readAttributes(r io.Reader) (map[string]string, error) {
	count, err := readLength(r)
	switch {
	case err != nil:
		return nil, err
	case count == 0:
		return nil, errors.New("a packaged FlowFile has no attributes")
	case count > MaxAttributes:
		return nil, ErrTooLarge
	}
	attributes, room := map[string]string{}, int64(MaxAttributeBytes)
	for range count {
		var pair [2]strings.Builder
		for i := range pair {
			length, err := readLength(r)
			if err != nil {
				return nil, err
			}
			if room -= length; room < 0 {
				return nil, ErrTooLarge
			}
			// Memory grows with what arrives, and not with what is announced.
			if _, err := io.CopyN(&pair[i], r, length); err != nil {
				return nil, err
			}
		}
		attributes[strings.ToValidUTF8(pair[0].String(), "\uFFFD")] = strings.ToValidUTF8(pair[1].String(), "\uFFFD")
	}
	return attributes, nil
}

// readLength reads two bytes or, after 0xFFFF, four more.
func readLength(r io.Reader) (int64, error) {
	var short uint16
	if err := binary.Read(r, binary.BigEndian, &short); err != nil || short != 0xFFFF {
		return int64(short), err
	}
	var long uint32
	err := binary.Read(r, binary.BigEndian, &long)
	return int64(long), err
}

func readTar(r io.Reader, visit Visitor) error {
	archive := tar.NewReader(r)
	header, err := nextEntry(archive, "flowfile.attributes")
	if err != nil {
		return err
	}
	if header.Size > MaxAttributeBytes {
		return ErrTooLarge
	}
	var properties struct {
		Entries []struct {
			Key   string `xml:"key,attr"`
			Value string `xml:",chardata"`
		} `xml:"entry"`
	}
	if err := xml.NewDecoder(archive).Decode(&properties); err != nil {
		return fmt.Errorf("the package's attributes: %w", err)
	}
	if len(properties.Entries) > MaxAttributes {
		return ErrTooLarge
	}
	attributes := map[string]string{}
	for _, entry := range properties.Entries {
		attributes[entry.Key] = entry.Value
	}
	if _, err := nextEntry(archive, "flowfile.content"); err != nil {
		return err
	}
	return visit(attributes, archive)
}

func nextEntry(archive *tar.Reader, name string) (*tar.Header, error) {
	header, err := archive.Next()
	if err == nil && header.Name != name {
		err = fmt.Errorf("the package has %.100q where %s should be", header.Name, name)
	}
	return header, err
}

package merge

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/runnelhq/runnel/sdk"
)

const (
	firstMetadata  = "Use First Metadata"
	commonMetadata = "Keep Only Common Metadata"
	sameMetadata   = "Do Not Merge Uncommon Metadata"
	noMetadata     = "Ignore Metadata"

	avroMagic     = "Obj\x01"
	avroSchema    = "avro.schema"
	avroCodec     = "avro.codec"
	maxAvroHeader = 16 << 20
)

var errNotAvro = errors.New("it is not a whole Avro data file")

// avroFile is a container whose blocks are copied as they are, and never decoded.
type avroFile struct {
	*bufio.Reader
	metadata map[string]string
	sync     [16]byte
}

func avroWriter(strategy string) writer {
	return func(ctx context.Context, w io.Writer, files []sdk.FlowFile) (left []leftOut, _ error) {
		var first map[string]string
		var sync [16]byte
		_, _ = rand.Read(sync[:]) // it never fails
		in := avroFile{Reader: bufio.NewReader(nil)}
		for _, ff := range files {
			in.Reset(ff.Reader())
			err := in.readHeader()
			if err == nil && first == nil {
				first = in.metadata
				_, err = w.Write(append(avroHeader(first, strategy != noMetadata), sync[:]...))
			} else if err == nil {
				if cause := mismatch(first, in.metadata, strategy); cause != nil {
					left = append(left, leftOut{ff, cause})
					continue
				}
			}
			if err == nil {
				err = cmp.Or(in.copyBlocks(w, sync), ctx.Err())
			}
			if err != nil {
				return nil, fmt.Errorf("cannot merge %s: %w", ff.Get(sdk.Filename), err)
			}
		}
		return left, nil
	}
}

func (f *avroFile) readHeader() error {
	if magic, _ := f.Peek(len(avroMagic)); string(magic) != avroMagic {
		return errNotAvro
	}
	_, _ = f.Discard(len(avroMagic)) // they were just seen
	f.metadata = map[string]string{avroCodec: "null"}
	for room := int64(maxAvroHeader); ; {
		count, err := binary.ReadVarint(f)
		if err == nil && count < 0 {
			count = -count
			_, err = binary.ReadVarint(f) // the block's size
		}
		if err != nil || count < 0 {
			return errNotAvro
		} else if count == 0 {
			break
		}
		for range count {
			key, keyErr := f.readText(&room)
			value, valueErr := f.readText(&room)
			if f.metadata[key] = value; keyErr != nil || valueErr != nil {
				return errNotAvro
			}
		}
	}
	if _, err := io.ReadFull(f, f.sync[:]); err != nil || !json.Valid([]byte(f.metadata[avroSchema])) {
		return errNotAvro
	}
	return nil
}

func (f *avroFile) readText(room *int64) (string, error) {
	size, err := binary.ReadVarint(f)
	if err != nil || size < 0 || size >= *room {
		return "", errNotAvro
	}
	*room -= size + 1
	var text strings.Builder
	_, err = io.CopyN(&text, f, size)
	return text.String(), err
}

func (f *avroFile) copyBlocks(w io.Writer, sync [16]byte) error {
	for {
		count, err := binary.ReadVarint(f)
		if errors.Is(err, io.EOF) {
			return nil
		}
		size, sizeErr := binary.ReadVarint(f)
		if err != nil || sizeErr != nil || count < 0 || size < 0 {
			return errNotAvro
		}
		if _, err := w.Write(binary.AppendVarint(binary.AppendVarint(nil, count), size)); err != nil {
			return err
		}
		if _, err := io.CopyN(w, f, size); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		var own [16]byte
		if _, err := io.ReadFull(f, own[:]); err != nil || own != f.sync {
			return errNotAvro
		}
		if _, err := w.Write(sync[:]); err != nil {
			return err
		}
	}
}

func reserved(key string) bool { return strings.HasPrefix(key, "avro.") }

func avroHeader(metadata map[string]string, withOwn bool) []byte {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(metadata)), func(key string) bool { return !withOwn && !reserved(key) })
	header := binary.AppendVarint([]byte(avroMagic), int64(len(keys)))
	for _, key := range keys {
		for _, text := range []string{key, metadata[key]} {
			header = append(binary.AppendVarint(header, int64(len(text))), text...)
		}
	}
	return append(header, 0)
}

func mismatch(first, other map[string]string, strategy string) error {
	if first[avroSchema] != other[avroSchema] && !reflect.DeepEqual(schemaOf(first), schemaOf(other)) {
		return errors.New("its Avro schema is not that of the bin's first file")
	}
	for key, value := range other {
		wanted, known := first[key]
		checked := key == avroCodec || !reserved(key) && (strategy == sameMetadata || strategy == commonMetadata && known)
		if checked && (!known || wanted != value) {
			return fmt.Errorf("its %s is not that of the bin's first file", key)
		}
	}
	return nil
}

func schemaOf(metadata map[string]string) (schema any) {
	_ = json.Unmarshal([]byte(metadata[avroSchema]), &schema) // it was found valid
	dropDocs(schema)
	return schema
}

func dropDocs(schema any) {
	switch node := schema.(type) {
	case map[string]any:
		delete(node, "doc")
		for _, key := range []string{"type", "fields", "items", "values"} {
			dropDocs(node[key])
		}
	case []any:
		for _, item := range node {
			dropDocs(item)
		}
	}
}

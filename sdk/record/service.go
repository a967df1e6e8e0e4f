// Package record is the model that record readers, writers and processors share:
// NiFi's types, schemas and coercions, and the APIs of its record services.
//
// Records stream. A reader reuses the slices of the one that it gave last, but
// strings are never overwritten, so a scalar [Value] may be kept.
package record

import (
	"io"

	"github.com/runnelhq/runnel/sdk"
)

// The names of the service APIs, for [sdk.Property.Service] and [sdk.ServiceType.Provides].
const (
	ReaderFactoryAPI  = "org.apache.nifi.serialization.RecordReaderFactory"
	WriterFactoryAPI  = "org.apache.nifi.serialization.RecordSetWriterFactory"
	SchemaRegistryAPI = "org.apache.nifi.schemaregistry.services.SchemaRegistry"
)

// ReaderFactory is a service that reads one format. It is safe for concurrent use.
type ReaderFactory interface {
	// NewReader reads content from its start, twice if it infers the schema.
	// Expressions in the service's settings see ff.
	NewReader(ff sdk.Metadata, content io.ReadSeeker) (Reader, error)
}

// Reader gives the records of one content.
type Reader interface {
	Schema() *Schema
	// Read gives the next record, which is valid until the next call, or io.EOF.
	Read() (*Record, error)
	// Line is where the last record began, or 0 in a format without lines.
	Line() int
}

// WriterFactory is a service that writes one format. It is safe for concurrent use.
type WriterFactory interface {
	// Schema gives the schema in which to write records that were read in another.
	Schema(ff sdk.Metadata, read *Schema) (*Schema, error)
	NewWriter(ff sdk.Metadata, schema *Schema, out io.Writer) (Writer, error)
}

// Writer writes one set of records. If it is abandoned, it needs no closing.
type Writer interface {
	// Write takes a record of any schema, and matches its fields by name.
	Write(r *Record) error
	// Finish ends the set, and gives the attributes that describe the content,
	// mime.type among them.
	Finish() (attributes map[string]string, err error)
}

// SchemaRegistry is a service that keeps schemas. It is safe for concurrent use.
type SchemaRegistry interface {
	Lookup(id Identifier) (*Schema, error)
}

package packaging

import (
	"archive/tar"
	"bytes"
	"encoding/binary"
	"encoding/xml"
	"iter"
)

// Frame gives what stands before and after a FlowFile's content in a package.
func Frame(version Version, attributes iter.Seq2[string, string], size int64) (before, after []byte) {
	if version == V1 {
		return frameTar(attributes, size)
	}
	var pairs []byte
	count := 0
	for name, value := range attributes {
		pairs = append(appendLength(pairs, len(name)), name...)
		pairs = append(appendLength(pairs, len(value)), value...)
		count++
	}
	if before = make([]byte, 0, len(pairs)+32); version == V3 {
		before = append(before, magic...)
	}
	return binary.BigEndian.AppendUint64(append(appendLength(before, count), pairs...), uint64(size)), nil
}

func appendLength(to []byte, length int) []byte {
	if length < 0xFFFF {
		return binary.BigEndian.AppendUint16(to, uint16(length))
	}
	return binary.BigEndian.AppendUint32(append(to, 0xFF, 0xFF), uint32(length))
}

// frameTar writes only to buffers, which take all.
func frameTar(attributes iter.Seq2[string, string], size int64) (before, after []byte) {
	properties := bytes.NewBufferString(xml.Header + `<!DOCTYPE properties SYSTEM "http://java.sun.com/dtd/properties.dtd">` + "\n<properties>")
	for name, value := range attributes {
		properties.WriteString("\n  <entry key=\"")
		_ = xml.EscapeText(properties, []byte(name))
		properties.WriteString(`">`)
		_ = xml.EscapeText(properties, []byte(value))
		properties.WriteString("</entry>")
	}
	properties.WriteString("</properties>")

	var start bytes.Buffer
	archive := tar.NewWriter(&start)
	_ = archive.WriteHeader(&tar.Header{Name: "flowfile.attributes", Mode: 0o644, Size: int64(properties.Len())})
	_, _ = properties.WriteTo(archive)
	_ = archive.WriteHeader(&tar.Header{Name: "flowfile.content", Mode: 0o644, Size: size})
	const block = 512
	return start.Bytes(), make([]byte, -size&(block-1)+2*block)
}

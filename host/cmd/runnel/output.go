package main

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/runnelhq/runnel/host/console"
	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/sdk/units"
)

// isText says whether content is UTF-8, and rewinds it.
func isText(content io.ReadSeeker) (bool, error) {
	err := eachPiece(content, func(string) {})
	if err != nil && !errors.Is(err, encoding.ErrInvalidUTF8) {
		return false, err
	}
	_, seekErr := content.Seek(0, io.SeekStart)
	return err == nil, seekErr
}

// eachPiece streams UTF-8 in pieces that split no character.
func eachPiece(content io.Reader, use func(string)) error {
	scanner := bufio.NewScanner(content)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n, _, err := encoding.UTF8Validator.Transform(data, data, atEOF)
		if errors.Is(err, transform.ErrShortSrc) && len(data)-n < utf8.UTFMax {
			err = nil
		}
		if n == 0 {
			return 0, nil, err
		}
		return n, data[:n], err
	})
	for scanner.Scan() {
		use(scanner.Text())
	}
	return scanner.Err()
}

func printOutput(out *bufio.Writer, output flowtest.Output, content io.ReadSeeker) error {
	fmt.Fprintf(out, "── %s (%s)\n", console.Line(output.Relationship), units.FormatSize(output.Size))
	width := 0
	for name := range output.Attributes {
		width = max(width, utf8.RuneCountInString(name))
	}
	for _, name := range slices.Sorted(maps.Keys(output.Attributes)) {
		fmt.Fprintf(out, "%-*s  %s\n", width, console.Line(name), console.Line(output.Attributes[name]))
	}
	text, err := isText(content)
	if err != nil || output.Size == 0 {
		return err
	}
	if !text {
		_, err := out.WriteString("\n(not text; --json gives it in base64)\n")
		return err
	}
	fmt.Fprintln(out)
	last, terminal := byte('\n'), isTerminal(os.Stdout)
	err = eachPiece(content, func(piece string) {
		if last = piece[len(piece)-1]; terminal {
			piece = console.Text(piece)
		}
		fmt.Fprint(out, piece)
	})
	if last != '\n' {
		fmt.Fprintln(out)
	}
	return err
}

// printOutputJSON writes the content's string by hand, so that it can stream.
func printOutputJSON(out *bufio.Writer, output flowtest.Output, content io.ReadSeeker) error {
	text, err := isText(content)
	if err != nil {
		return err
	}
	relationship, _ := json.Marshal(output.Relationship)
	attributes, _ := json.Marshal(output.Attributes)
	fmt.Fprintf(out, `{"relationship":%s,"attributes":%s,`, relationship, attributes)
	if text {
		fmt.Fprint(out, `"content":"`)
		err = eachPiece(content, func(piece string) {
			quoted, _ := json.Marshal(piece)
			fmt.Fprintf(out, "%s", quoted[1:len(quoted)-1])
		})
	} else {
		fmt.Fprint(out, `"contentBase64":"`)
		encoder := base64.NewEncoder(base64.StdEncoding, out)
		_, err = io.Copy(encoder, content)
		err = errors.Join(err, encoder.Close())
	}
	fmt.Fprintln(out, `"}`)
	return err
}

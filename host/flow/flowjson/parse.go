package flowjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"strconv"

	"github.com/runnelhq/runnel/host/flow/internal/tree"
)

// Parse reads any JSON, within the limits on a flow.
func Parse(data []byte) (*tree.Node, error) {
	if err := tree.CheckUTF8(data); err != nil {
		return nil, err
	}
	// Unlike the token reader, Unmarshal says exactly where a fault is.
	if !json.Valid(data) {
		err := json.Unmarshal(data, new(json.RawMessage))
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset := max(int(syntax.Offset)-1, 0)
			if rest := data[offset:]; bytes.HasPrefix(rest, []byte("//")) || bytes.HasPrefix(rest, []byte("/*")) {
				err = errors.New("it may not have comments")
			}
			return nil, tree.At(data, offset).Errorf("not valid JSON: %v", err)
		}
		return nil, err
	}
	p := parser{data: data, decoder: json.NewDecoder(bytes.NewReader(data)), place: tree.At(data, 0)}
	p.decoder.UseNumber()
	return p.value(false, 0)
}

type parser struct {
	data    []byte
	decoder *json.Decoder
	budget  tree.Budget
	offset  int
	place   tree.Place
}

// next is the place of the next token.
func (p *parser) next() tree.Place {
	start := len(p.data) - len(bytes.TrimLeft(p.data[p.decoder.InputOffset():], " \t\r\n,:"))
	p.place, p.offset = p.place.After(p.data[p.offset:start]), start
	return p.place
}

func (p *parser) value(keyed bool, depth int) (*tree.Node, error) {
	n := &tree.Node{Place: p.next()}
	if err := p.budget.Spend(n.Place, depth); err != nil {
		return nil, err
	}
	token, err := p.decoder.Token()
	if keyed && err == nil {
		n.Key, _ = token.(string)
		token, err = p.decoder.Token()
	}
	switch token := token.(type) {
	case string:
		n.Kind, n.Text = tree.Text, token
	case json.Number:
		n.Kind, n.Text = tree.Number, string(token)
	case bool:
		n.Kind, n.Text = tree.Bool, strconv.FormatBool(token)
	case json.Delim:
		err = p.collection(n, token == '{', depth)
	}
	return n, err
}

func (p *parser) collection(n *tree.Node, keyed bool, depth int) error {
	for p.decoder.More() {
		item, err := p.value(keyed, depth+1)
		if err != nil {
			return err
		}
		n.Items = append(n.Items, item)
	}
	if _, err := p.decoder.Token(); err != nil {
		return err
	}
	if n.Kind = tree.List; keyed {
		n.Kind = tree.Map
		return n.CheckKeys()
	}
	return nil
}

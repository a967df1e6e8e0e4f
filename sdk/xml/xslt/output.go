package xslt

import (
	"slices"

	"github.com/runnelhq/runnel/sdk/charset"
	"github.com/runnelhq/runnel/sdk/xml/atom"
	"github.com/runnelhq/runnel/sdk/xml/scan"
	"github.com/runnelhq/runnel/sdk/xml/serial"
	"github.com/runnelhq/runnel/sdk/xml/tree"
)

func (c *compiler) outputOptions(n *tree.Node) {
	if n.Has("name") { // it is for xsl:result-document alone
		return
	}
	o := &c.output
	texts := map[string]*string{
		"method": (*string)(&o.Method), "encoding": &o.Encoding, "version": &o.Version, "standalone": &o.Standalone,
		"doctype-public": &o.DoctypePublic, "doctype-system": &o.DoctypeSystem, "media-type": &o.MediaType,
	}
	for a := n.Attributes; a != nil; a = a.Next {
		switch value := atom.Trim(a.Value); a.Name.Raw {
		case "indent":
			isYes(value) // the job decides
		case "omit-xml-declaration":
			o.OmitDeclaration = isYes(value)
		case "byte-order-mark":
			o.ByteOrderMark = isYes(value)
		case "include-content-type":
			o.OmitContentType = isNo(value)
		case "escape-uri-attributes":
			o.KeepURIs = isNo(value)
		case "cdata-section-elements":
			o.CDATA = c.addElements(o.CDATA, n, value)
		case "suppress-indentation":
			o.Unindented = c.addElements(o.Unindented, n, value)
		case "use-character-maps":
			o.Characters = map[rune]string{}
			c.useCharacterMaps(n, nil)
		default:
			if text := texts[a.Name.Raw]; text != nil {
				*text = value
			}
		}
	}
	if o.Standalone == "omit" {
		o.Standalone = ""
	}
	for _, attribute := range []string{"version", "html-version"} {
		if v, ok := atom.ParseDouble(n.Get(attribute)); ok {
			o.HTML4 = v < 5
		}
	}
	if _, err := charset.Lookup(o.Encoding); err != nil && o.Encoding != "" {
		tree.Fail("SESU0007", "%v", err)
	} else if !slices.Contains([]serial.Method{"", serial.XML, serial.HTML, serial.XHTML, serial.Text}, o.Method) {
		tree.Lack("the output method %s", o.Method)
	}
}

func (c *compiler) addElements(set map[scan.Key]bool, n *tree.Node, names string) map[scan.Key]bool {
	if set == nil {
		set = map[scan.Key]bool{}
	}
	space, _ := n.Scope.Lookup("")
	for _, name := range atom.Fields(names) {
		set[c.static(n).Resolve(name, space).Key()] = true
	}
	return set
}

func (c *compiler) useCharacterMaps(user *tree.Node, used []*tree.Node) []*tree.Node {
	for _, name := range atom.Fields(user.Get("use-character-maps")) {
		var found *tree.Node
		for _, d := range c.declarations {
			if isXSL(d.Node, "character-map") && c.name(d.Node, d.Get("name")) == c.name(user, name) {
				found = d.Node
			}
		}
		if found == nil || len(used) > maxNesting {
			tree.Fail("XTSE1590", "the character map %s is missing, or uses itself", name)
		}
		used = c.useCharacterMaps(found, append(used, found))
		entries, _ := c.leading(found, "output-character")
		for _, entry := range entries {
			from, _ := entry.Attr("", "character")
			c.output.Characters[character(from)], _ = entry.Attr("", "string")
		}
	}
	return used
}

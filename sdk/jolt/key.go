package jolt

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

type keyKind uint8

// The first five are matched against the input, and tried in this order.
const (
	templateKey  keyKind = iota // text with & references
	manyStarsKey                // three or more
	twoStarsKey
	oneStarKey
	anyKey // *
	literalKey
	selfKey     // @
	lookupKey   // @(1,path)
	nameKey     // $
	constantKey // #text; in brackets, a count of matches
	appendKey   // []
)

// key is a key of a specification, or a step of a path.
type key struct {
	kind keyKind
	// canonical is the same for keys that mean the same.
	canonical string
	// text is a literal or constant.
	text string
	// pieces are the text around the stars or references.
	pieces     []string
	references []reference
	// up and path say where a lookup reads; up also says whose matches are counted.
	up   int
	path []key
	// inArray means that it stands in brackets.
	inArray bool
}

// reference names the key that was matched some levels up or, from group 1, what its stars matched.
type reference struct{ up, group int }

func (r reference) String() string { return fmt.Sprintf("(%d,%d)", r.up, r.group) }

func literal(text string) key { return key{kind: literalKey, text: text, canonical: text} }

// unescape gives the text without its backslashes, and the characters that had none.
func unescape(raw string) (text, active string) {
	var all, plain []byte
	for i := 0; i < len(raw); i++ {
		if raw[i] != '\\' {
			all, plain = append(all, raw[i]), append(plain, raw[i])
		} else if i++; i < len(raw) {
			all = append(all, raw[i])
		}
	}
	return string(all), string(plain)
}

func parseKey(raw string) key {
	text, active := unescape(raw)
	switch has := func(mark string) bool { return strings.Contains(active, mark) }; {
	case active == "@":
		return key{kind: selfKey, canonical: "@"}
	case strings.HasPrefix(active, "$"):
		r := parseReference(text)
		return key{kind: nameKey, references: []reference{r}, pieces: []string{"", ""}, canonical: "$" + r.String()}
	case strings.HasPrefix(active, "#"):
		return parseConstant(text)
	case strings.HasPrefix(active, "["):
		return parseIndex(text)
	case strings.HasPrefix(active, "@"):
		return parseLookup(raw)
	case has("@"):
		badKey(raw, "@ must come first, or be escaped with a backslash")
	case has("&") && has("*"):
		badKey(raw, "a key cannot have both & and *")
	case has("&"):
		return parseTemplate(text)
	case has("*"):
		return parseStars(text)
	}
	return literal(text)
}

func parseConstant(text string) key {
	constant := text[1:]
	if strings.HasPrefix(constant, "(") && strings.HasSuffix(constant, ")") {
		constant = constant[1 : len(constant)-1]
	} else if constant == "" || constant[0] == '(' {
		badKey(text, "# needs text after it, with any parenthesis closed")
	}
	return key{kind: constantKey, text: constant, canonical: "#(" + constant + ")"}
}

// parseStars takes every character but the star as itself.
func parseStars(text string) key {
	k := key{kind: manyStarsKey, canonical: text, pieces: strings.Split(text, "*")}
	switch {
	case len(k.pieces) == 1:
		return literal(text)
	case text == "*":
		k.kind = anyKey
	case len(k.pieces) == 2:
		k.kind = oneStarKey
	case len(k.pieces) == 3:
		k.kind = twoStarsKey
	}
	return k
}

// parseReference reads &, &1, &(1) or &(1,2), whatever the first character.
func parseReference(text string) (r reference) {
	up, group := cmp.Or(text[1:], "0"), "0"
	if len(up) > 2 && up[0] == '(' && up[len(up)-1] == ')' {
		up, group, _ = strings.Cut(up[1:len(up)-1], ",")
	}
	if r = (reference{arrayIndex(up), arrayIndex(cmp.Or(group, "0"))}); r.up < 0 || r.group < 0 {
		badKey(text, "a reference is a number, or two in parentheses")
	}
	return r
}

func parseTemplate(text string) key {
	parts := strings.Split(text, "&")
	k := key{kind: templateKey, pieces: parts[:1:1], canonical: parts[0]}
	for _, part := range parts[1:] {
		rest := strings.TrimLeft(part, "0123456789(,)")
		r := parseReference("&" + part[:len(part)-len(rest)])
		k.references, k.pieces = append(k.references, r), append(k.pieces, rest)
		k.canonical += "&" + r.String() + rest
	}
	return k
}

func parseIndex(text string) (k key) {
	inner, closed := strings.CutSuffix(text[1:], "]")
	switch {
	case !closed || strings.ContainsAny(inner, "[]"):
		badKey(text, "an index has one pair of brackets, and nothing after them")
	case inner == "":
		k.kind = appendKey
	case inner[0] == '&':
		parseReference(inner)
		k = parseTemplate(inner)
	case inner[0] == '#':
		k = key{kind: constantKey, up: parseReference(inner).up, canonical: inner}
	case inner[0] == '@':
		k = parseLookup(inner)
	case arrayIndex(inner) >= 0:
		k = literal(strconv.Itoa(arrayIndex(inner)))
	default:
		badKey(text, "an index is a number, or starts with &, # or @")
	}
	k.inArray, k.canonical = true, "["+k.canonical+"]"
	return k
}

func parseLookup(raw string) key {
	inner := raw[1:]
	if strings.HasPrefix(inner, "(") && strings.HasSuffix(inner, ")") {
		inner = inner[1 : len(inner)-1]
	}
	if inner == "" || inner[0] == '(' || strings.ContainsAny(inner, "@*") || strings.Contains(inner, "[]") {
		badKey(raw, "a lookup is @(levels up,path), with no @, * or [] inside")
	}
	k := key{kind: lookupKey}
	if inner[0] >= '0' && inner[0] <= '9' {
		var up string
		up, inner, _ = strings.Cut(inner, ",")
		if k.up = arrayIndex(up); k.up < 0 {
			badKey(raw, "the levels up are a number, followed by a comma")
		}
	}
	k.path, k.canonical = parsePath(inner), fmt.Sprintf("@(%d,", k.up)
	for _, step := range k.path {
		k.canonical += strconv.Quote(step.canonical)
	}
	return k
}

// arrayIndex gives -1 for text that is not one.
func arrayIndex(text string) int {
	if text == "" || text[0] > '9' {
		return -1
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if err != nil || n < 0 {
		return -1
	}
	return int(n)
}

// matches is for literals and stars. Each star takes as little as it can, but a character at
// least, and what it takes is added to groups if that is not nil.
func (k *key) matches(name string, groups *[]string) bool {
	switch k.kind {
	case literalKey:
		return name == k.text
	case anyKey:
		return true
	}
	rest, hasPrefix := strings.CutPrefix(name, k.pieces[0])
	rest, hasSuffix := strings.CutSuffix(rest, k.pieces[len(k.pieces)-1])
	if !hasPrefix || !hasSuffix {
		return false
	}
	for _, piece := range k.pieces[1 : len(k.pieces)-1] {
		_, first := utf8.DecodeRuneInString(rest)
		at := strings.Index(rest[first:], piece)
		if at < 0 {
			return false
		}
		if groups != nil {
			*groups = append(*groups, rest[:first+at])
		}
		rest = rest[first+at+len(piece):]
	}
	if groups != nil {
		*groups = append(*groups, rest)
	}
	return rest != ""
}

// compareKeys puts the more particular first.
func compareKeys(a, b *key) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(len(b.canonical), len(a.canonical)), strings.Compare(a.canonical, b.canonical))
}

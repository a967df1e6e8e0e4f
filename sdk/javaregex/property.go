package javaregex

import (
	_ "embed"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

//go:embed unicode.txt
var unicodeData string

const lineTerminators = "\n\r\u0085\u2028\u2029"

// property resolves the name in \p{name}; it returns nil for an unknown one.
func property(name string, flags Flags) runeSet {
	if key, value, ok := strings.Cut(name, "="); ok {
		switch strings.ToLower(key) {
		case "sc", "script":
			return script(value)
		case "blk", "block":
			return block(value)
		case "gc", "general_category":
			return category(value, flags)
		}
		return nil
	}
	if rest, ok := strings.CutPrefix(name, "In"); ok {
		return block(rest)
	}
	if rest, ok := strings.CutPrefix(name, "Is"); ok {
		upper := strings.ToUpper(rest)
		return firstKnown(binaryProperty(upper, flags), unicodePOSIX(upper, flags), category(rest, flags), script(rest))
	}
	if flags&UnicodeCharacterClass != 0 {
		return firstKnown(unicodePOSIX(strings.ToUpper(name), flags), category(name, flags))
	}
	return category(name, flags)
}

func firstKnown(sets ...runeSet) runeSet {
	for _, set := range sets {
		if set != nil {
			return set
		}
	}
	return nil
}

// shorthand resolves \d, \s, \w, \h and \v; it returns nil for another letter.
func shorthand(letter rune, flags Flags) runeSet {
	switch letter {
	case 'D', 'S', 'W', 'H', 'V':
		return shorthand(unicode.ToLower(letter), flags).negated()
	case 'd':
		return property("Digit", flags)
	case 's':
		return property("Space", flags)
	case 'w':
		if flags&UnicodeCharacterClass != 0 {
			return binaryProperty("WORD", 0)
		}
		return between('0', '9', 'A', 'Z', '_', '_', 'a', 'z')
	case 'h':
		return fromTables(unicode.Zs).union(oneOf("\t\u180e"))
	case 'v':
		return oneOf(lineTerminators + "\v\f")
	}
	return nil
}

func dataFields(key string) []string {
	_, rest, _ := strings.Cut(unicodeData, "\n"+key+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}

func dataRanges(key string) runeSet {
	var bounds []rune
	for _, field := range dataFields(key) {
		bound, err := strconv.ParseInt(field, 16, 32)
		if err != nil {
			return nil
		}
		bounds = append(bounds, rune(bound))
	}
	if len(bounds) == 0 || len(bounds)%2 != 0 {
		return nil
	}
	return between(bounds...)
}

func block(name string) runeSet {
	return dataRanges("block:" + strings.NewReplacer(" ", "", "_", "", "-", "").Replace(strings.ToUpper(name)))
}

func script(name string) runeSet {
	if alias := dataFields("script:" + strings.ToUpper(name)); len(alias) == 1 {
		name = alias[0]
	}
	if strings.EqualFold(name, "Unknown") {
		return fromTables(slices.Collect(maps.Values(unicode.Scripts))...).negated()
	}
	for known, table := range unicode.Scripts {
		if strings.EqualFold(known, name) {
			return fromTables(table)
		}
	}
	return nil
}

func alphabetic() runeSet {
	return fromTables(unicode.L, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

// letterCase is the given case, or any case when matching ignores it.
func letterCase(flags Flags, tables ...*unicode.RangeTable) runeSet {
	if flags&CaseInsensitive != 0 {
		return fromTables(unicode.LC, unicode.Other_Lowercase, unicode.Other_Uppercase)
	}
	return fromTables(tables...)
}

func binaryProperty(name string, flags Flags) runeSet {
	switch name {
	case "ALPHABETIC":
		return alphabetic()
	case "ASSIGNED":
		return fromTables(unicode.Cn).negated()
	case "CONTROL":
		return fromTables(unicode.Cc)
	case "HEXDIGIT", "HEX_DIGIT":
		return fromTables(unicode.Nd, unicode.Hex_Digit)
	case "IDEOGRAPHIC":
		return fromTables(unicode.Ideographic)
	case "JOINCONTROL", "JOIN_CONTROL":
		return fromTables(unicode.Join_Control)
	case "LETTER":
		return fromTables(unicode.L)
	case "LOWERCASE":
		return letterCase(flags, unicode.Ll, unicode.Other_Lowercase)
	case "UPPERCASE":
		return letterCase(flags, unicode.Lu, unicode.Other_Uppercase)
	case "TITLECASE":
		return letterCase(flags, unicode.Lt)
	case "NONCHARACTERCODEPOINT", "NONCHARACTER_CODE_POINT":
		return fromTables(unicode.Noncharacter_Code_Point)
	case "PUNCTUATION":
		return fromTables(unicode.P)
	case "WHITESPACE", "WHITE_SPACE":
		return fromTables(unicode.White_Space)
	case "WORD":
		return alphabetic().union(fromTables(unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control))
	}
	return dataRanges("is:" + name)
}

func unicodePOSIX(name string, flags Flags) runeSet {
	switch name {
	case "ALPHA":
		return alphabetic()
	case "LOWER", "UPPER":
		return binaryProperty(name+"CASE", flags)
	case "SPACE":
		return fromTables(unicode.White_Space)
	case "PUNCT":
		return fromTables(unicode.P)
	case "XDIGIT":
		return binaryProperty("HEXDIGIT", flags)
	case "ALNUM":
		return alphabetic().union(fromTables(unicode.Nd))
	case "CNTRL":
		return fromTables(unicode.Cc)
	case "DIGIT":
		return fromTables(unicode.Nd)
	case "BLANK":
		return fromTables(unicode.Zs).union(oneOf("\t"))
	case "GRAPH":
		return fromTables(unicode.Z, unicode.Cc, unicode.Cs, unicode.Cn).negated()
	case "PRINT":
		return fromTables(unicode.Zl, unicode.Zp, unicode.Cc, unicode.Cs, unicode.Cn).negated()
	}
	return nil
}

// category resolves the case-sensitive names: general categories, ASCII POSIX classes and java* classes.
func category(name string, flags Flags) runeSet {
	if flags&CaseInsensitive != 0 {
		switch name {
		case "Lu", "Ll", "Lt":
			name = "LC"
		case "Lower", "Upper":
			name = "Alpha"
		}
	}
	if table, ok := unicode.Categories[name]; ok {
		return fromTables(table)
	}
	if method, ok := strings.CutPrefix(name, "java"); ok {
		return characterMethod(method, flags)
	}
	switch name {
	case "LD":
		return fromTables(unicode.L, unicode.Nd)
	case "L1":
		return between(0, 0xFF)
	case "all":
		return between(0, unicode.MaxRune)
	}
	return asciiPOSIX(name)
}

func asciiPOSIX(name string) runeSet {
	bounds, ok := map[string]string{
		"ASCII": "\x00\x7f", "Alnum": "09AZaz", "Alpha": "AZaz", "Blank": "\t\t  ", "Cntrl": "\x00\x1f\x7f\x7f",
		"Digit": "09", "Graph": "!~", "Lower": "az", "Print": " ~", "Punct": "!/:@[`{~", "Space": "\t\r  ",
		"Upper": "AZ", "XDigit": "09AFaf",
	}[name]
	if !ok {
		return nil
	}
	return between([]rune(bounds)...)
}

// characterMethod resolves \p{javaX}, which stands for Java's Character.isX.
func characterMethod(name string, flags Flags) runeSet {
	switch name {
	case "LowerCase", "UpperCase", "TitleCase", "Alphabetic", "Ideographic", "Letter":
		return binaryProperty(strings.ToUpper(name), flags)
	case "Digit":
		return fromTables(unicode.Nd)
	case "Defined":
		return fromTables(unicode.Cn).negated()
	case "LetterOrDigit":
		return fromTables(unicode.L, unicode.Nd)
	case "JavaIdentifierStart":
		return fromTables(unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
	case "UnicodeIdentifierStart":
		return fromTables(unicode.L, unicode.Nl, unicode.Other_ID_Start)
	case "JavaIdentifierPart":
		return identifierPart(unicode.Sc)
	case "UnicodeIdentifierPart":
		return identifierPart(unicode.Other_ID_Start, unicode.Other_ID_Continue)
	case "IdentifierIgnorable":
		return fromTables(unicode.Cf).union(between(0, 8, 0xE, 0x1B, 0x7F, 0x9F))
	case "SpaceChar":
		return fromTables(unicode.Z)
	case "Whitespace":
		return fromTables(unicode.Z).minus(oneOf("\u00a0\u2007\u202f")).union(between(9, 0xD, 0x1C, 0x1F))
	case "ISOControl":
		return fromTables(unicode.Cc)
	case "Mirrored":
		return dataRanges("mirrored")
	}
	return nil
}

func identifierPart(extra ...*unicode.RangeTable) runeSet {
	return fromTables(append(extra, unicode.L, unicode.Nl, unicode.Pc, unicode.Nd, unicode.Mc, unicode.Mn)...).
		union(characterMethod("IdentifierIgnorable", 0))
}

package main

import (
	"encoding/binary"
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// kinds is a set of the things that can be found.
type kinds uint8

const (
	email kinds = 1 << iota
	card
	iban
	ssn
)

const allKinds = "email, card, iban, ssn"

func kindNamed(name string) (kinds, bool) {
	kind, ok := map[string]kinds{"email": email, "card": card, "iban": iban, "ssn": ssn}[name]
	return kind, ok
}

func isDigit(c byte) bool        { return c-'0' < 10 }
func isLetter(c byte) bool       { return (c|0x20)-'a' < 26 }
func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }

func endsWord(text []byte, at int) bool { return at == len(text) || !isAlphanumeric(text[at]) }

// span is where a find is.
type span struct{ from, to int }

// find adds the finds whose anchor, an @ or their first digit, is from at up to
// end. Those that overlap are joined, so a chance match never uncovers a real one.
func (k kinds) find(found []span, text []byte, at, end int) []span {
	for at = skipPlain(text[:end], at); at < end; at = skipPlain(text[:end], at+1) {
		var s span
		switch c := text[at]; {
		case c == '@' && k&email != 0:
			s.from, s.to = findEmail(text, at)
		case !isDigit(c) || at > 0 && isDigit(text[at-1]):
			continue
		default:
			s.from, s.to = k.findNumber(text, at)
			for at+1 < end && isDigit(text[at+1]) {
				at++
			}
		}
		if s.to == 0 {
			continue
		}
		for last := len(found) - 1; last >= 0 && found[last].to > s.from; last-- {
			s, found = span{min(s.from, found[last].from), max(s.to, found[last].to)}, found[:last]
		}
		found = append(found, s)
	}
	return found
}

// skipPlain passes over bytes that are no anchor, eight at a time, because each
// turn of a loop is slow in Go's WebAssembly. It may stop short of the next anchor.
func skipPlain(text []byte, at int) int {
	const ones = 0x0101010101010101
	firstZero := func(word uint64) uint64 { return (word - ones) &^ word & (ones << 7) }
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		if hits := firstZero(word&(ones*0xf0)^ones*'0') | firstZero(word^ones*'@'); hits != 0 {
			return at + bits.TrailingZeros64(hits)/8
		}
	}
	return at
}

// findNumber gives a to of 0 if there is none.
func (k kinds) findNumber(text []byte, at int) (from, to int) {
	if from = at; at > 0 && isLetter(text[at-1]) {
		if from -= 2; k&iban != 0 && from >= 0 && (from == 0 || endsWord(text, from-1)) {
			to = ibanEnd(text, from)
		}
		return from, to
	}
	if k&card != 0 {
		to = cardEnd(text, at)
	}
	if k&ssn != 0 {
		to = max(to, ssnEnd(text, at))
	}
	return from, to
}

// inWord takes a byte that is not UTF-8 for a letter of an older encoding.
func inWord(c rune) bool {
	if c < utf8.RuneSelf {
		return isAlphanumeric(byte(c)) || c == '-'
	}
	return c == utf8.RuneError || unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark)
}

// findEmail takes the lengths that mail allows, in any script.
func findEmail(text []byte, at int) (from, to int) {
	const maxLocal, maxDomain = 256, 255
	for from = at; from > 0 && at-from < maxLocal; {
		c, size := utf8.DecodeLastRune(text[:from])
		if !inWord(c) && !strings.ContainsRune("._%+'", c) {
			break
		}
		from -= size
	}
	for from < at && (text[from] == '.' || text[from] == '\'') {
		from++
	}
	// The domain ends with its last label, after the first, that starts with two letters.
	dots, length, letters := 0, 0, 0
	for i := at + 1; i < len(text) && i-at <= maxDomain; {
		c, size := utf8.DecodeRune(text[i:])
		if i += size; c == '.' && length > 0 {
			dots, length, letters = dots+1, 0, 0
			continue
		} else if !inWord(c) {
			break
		}
		if length++; length <= 2 && unicode.IsLetter(c) {
			letters++
		}
		if dots > 0 && letters == 2 && c != '-' && c != utf8.RuneError {
			to = i
		}
	}
	if from == at {
		return 0, 0
	}
	return from, to
}

// separator gives the length of a space, hyphen or no-break space within a number.
func separator(text []byte, at int) int {
	c, size := utf8.DecodeRune(text[at:])
	if c == ' ' || c == '-' || c == '\u00a0' || c == '\u202f' {
		return size
	}
	return 0
}

// cardEnd takes 13 to 19 digits that pass Luhn's check, whole or in groups. They
// start with 2 to 6, as payment cards do and times in Unix milliseconds do not.
func cardEnd(text []byte, at int) (end int) {
	const fewest, most, shortestGroup, longestGroup = 13, 19, 3, 8
	if text[at] < '2' || text[at] > '6' {
		return 0
	}
	// Which digits are doubled depends on the length, so sums has the sum for each case.
	var sums [2]int
	for digits := 0; ; {
		group := at
		for ; at < len(text) && isDigit(text[at]) && digits <= most; at, digits = at+1, digits+1 {
			digit := int(text[at] - '0')
			sums[digits%2] += digit*2 - digit/5*9
			sums[(digits+1)%2] += digit
		}
		if digits > most || at-group < shortestGroup && digits < fewest || at == group || !endsWord(text, at) {
			return end
		}
		if digits >= fewest && sums[digits%2]%10 == 0 {
			end = at
		}
		gap := separator(text, at)
		if gap == 0 || at-group > longestGroup {
			return end
		}
		at += gap
	}
}

// ibanEnd takes 15 to 34 letters and digits that pass the check modulo 97, whole
// or in groups of four.
func ibanEnd(text []byte, from int) (end int) {
	const head, fewest, most = 4, 15, 34
	if len(text)-from < fewest || !isLetter(text[from]) || !isDigit(text[from+3]) {
		return 0
	}
	fold := func(remainder int, characters []byte) int {
		for _, c := range characters {
			if isDigit(c) {
				remainder = (remainder*10 + int(c-'0')) % 97
			} else {
				remainder = (remainder*100 + int(c|0x20-'a') + 10) % 97
			}
		}
		return remainder
	}
	for at, length, remainder := from+head, head, 0; length < most; {
		if length%4 == 0 {
			at += separator(text, at)
		}
		if endsWord(text, at) {
			break
		}
		remainder, at, length = fold(remainder, text[at:at+1]), at+1, length+1
		if length >= fewest && endsWord(text, at) && fold(remainder, text[from:from+head]) == 1 {
			end = at
		}
	}
	return end
}

// ssnEnd takes the form 123-45-6789, but for numbers that are never given out.
func ssnEnd(text []byte, at int) int {
	const form = "000-00-0000"
	end := at + len(form)
	if end > len(text) || !endsWord(text, end) {
		return 0
	}
	number := text[at:end]
	for i, c := range number {
		if form[i] == '-' && c != '-' || form[i] == '0' && !isDigit(c) {
			return 0
		}
	}
	if area := string(number[:3]); area == "000" || area == "666" || string(number[4:6]) == "00" || string(number[7:]) == "0000" {
		return 0
	}
	return end
}

package sandbox

import (
	"fmt"
	"strings"

	"github.com/runnelhq/runnel/sdk/guest/wire"
	"github.com/runnelhq/runnel/sdk/javaregex"
)

// fuelPerMatch has the clock read every few hundred matches.
const fuelPerMatch = fuelPerSlice / 256

var errResultTooLarge = fmt.Errorf("the result is over the limit of %s", sizeText(maxBuiltBytes))

func (in *instance) regex(a arguments) (*javaregex.Regexp, error) {
	return in.regexes.get(in, a, 0, func(in *instance, pattern string) (*javaregex.Regexp, int, error) {
		re, err := javaregex.Compile(pattern)
		if err != nil {
			return nil, 0, err
		}
		return re.WithPulse(in.pulse), re.Size(), nil
	})
}

func regexGroups(in *instance, a arguments) int64 {
	re, err := in.regex(a)
	if err != nil {
		return in.status(err)
	}
	r := in.record().Number(int64(re.NumGroups() + 1))
	for _, name := range re.GroupNames() {
		r = r.Text(name)
	}
	return give(in, a, 2, r)
}

func regexMatch(in *instance, a arguments) int64 {
	re, err := in.regex(a)
	if err != nil {
		return in.status(err)
	}
	test := re.FindBytes
	if a.u32(4) != 0 {
		test = re.MatchesBytes
	}
	matched, err := test(in.buffer(a, 2))
	if in.allowance.accountInFull(); err != nil {
		return in.status(err)
	}
	return boolean(matched)
}

// eachMatch adds to a result for each match, up to a limit, which is none unless it is positive.
func (in *instance) eachMatch(re *javaregex.Regexp, text []byte, limit int32, add func(wire.Record, javaregex.Match) wire.Record) (wire.Record, error) {
	result, count := in.record(), int64(0)
	err := re.Each(text, func(match javaregex.Match) bool {
		in.allowance.charge(fuelPerMatch)
		result, count = add(result, match), count+1
		return count != int64(limit) && len(result) <= maxBuiltBytes
	})
	if in.allowance.accountInFull(); len(result) > maxBuiltBytes {
		return nil, errResultTooLarge
	}
	return result, err
}

func regexFind(in *instance, a arguments) int64 {
	re, err := in.regex(a)
	if err != nil {
		return in.status(err)
	}
	result, err := in.eachMatch(re, in.buffer(a, 2), a.i32(4), func(r wire.Record, match javaregex.Match) wire.Record {
		for _, offset := range match {
			r = r.Number(int64(offset))
		}
		return r
	})
	if err != nil {
		return in.status(err)
	}
	return give(in, a, 5, result)
}

func regexReplace(in *instance, a arguments) int64 {
	re, err := in.regex(a)
	if err != nil {
		return in.status(err)
	}
	text, source := in.buffer(a, 2), in.value(a, 4)
	replacement, err := re.ParseReplacement(source)
	if err != nil {
		return in.status(err)
	}
	copied, references, tooLarge := 0, strings.Count(source, "$"), false
	result, err := in.eachMatch(re, text, a.i32(6), func(r wire.Record, match javaregex.Match) wire.Record {
		// One replacement alone could outgrow the host's memory.
		if tooLarge = tooLarge || references*longestGroup(match) > 4*maxBuiltBytes; tooLarge {
			return r
		}
		in.allowance.charge(len(source))
		r = replacement.Append(append(r, text[copied:match[0]]...), text, match)
		copied = match[1]
		return r
	})
	if tooLarge || len(result)+len(text)-copied > maxBuiltBytes {
		err = errResultTooLarge
	}
	if err != nil {
		return in.status(err)
	}
	return give(in, a, 7, append(result, text[copied:]...))
}

func longestGroup(match javaregex.Match) (longest int) {
	for i := 0; i < len(match); i += 2 {
		longest = max(longest, match[i+1]-match[i])
	}
	return longest
}

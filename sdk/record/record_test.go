package record_test

import (
	"math/big"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

func exact(t require.TestingT, text string) string {
	number, ok := new(big.Rat).SetString(text)
	require.True(t, ok, text)
	return number.String()
}

func TestInferenceChangesNoValue(t *testing.T) {
	cell := rapid.OneOf(rapid.StringMatching(`-?[0-9]{1,8}(\.[0-9]{1,8})?`), rapid.StringMatching(`[-+]?[0-9]{0,22}\.?[0-9]{1,20}(e[0-9])?`), rapid.Just("n/a"))
	c := record.Converter{Formats: record.NewTimeFormats(sdk.NiFi2)}
	rapid.Check(t, func(t *rapid.T) {
		column := rapid.SliceOfN(cell, 1, 4).Draw(t, "column")
		var inference record.Inference
		for _, text := range column {
			inference.AddText(text, c.Formats)
		}
		for _, text := range column {
			v, err := c.ConvertText(text, new(inference.Type()))
			require.NoError(t, err)
			if v.Kind == record.String {
				require.Equal(t, text, v.String())
			} else {
				require.Equal(t, exact(t, text), exact(t, v.String()))
				require.NotRegexp(t, `^(\+|-?0[0-9])`, text)
			}
		}
	})
}

func TestAFloatPrintsAlikeFromTextAndFromBits(t *testing.T) {
	var c record.Converter
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`-?(0|[1-9][0-9]{0,8})\.0{0,4}[0-9]{1,8}`).Draw(t, "text")
		for kind, bits := range map[record.Kind]int{record.Float: 32, record.Double: 64} {
			f, _ := strconv.ParseFloat(text, bits)
			v, err := c.ConvertText(text, &record.Type{Kind: kind})
			require.NoError(t, err)
			require.Equal(t, f, v.Float())
			require.Equal(t, record.FloatValue(kind, f).String(), v.String())
		}
	})
}

func TestNumbersNeverWrap(t *testing.T) {
	var c record.Converter
	for kind, limits := range map[record.Kind][2]string{
		record.Byte: {"-128", "128"}, record.Short: {"32767", "-32769"}, record.Int: {"-2147483648", "2147483648"},
		record.Long: {"9223372036854775807", "9223372036854775808"},
	} {
		inside, _ := record.ParseNumber(limits[0])
		v, err := c.Convert(inside, &record.Type{Kind: kind})
		require.NoError(t, err)
		require.Equal(t, limits[0], v.String())
		outside, _ := record.ParseNumber(limits[1])
		_, err = c.Convert(outside, &record.Type{Kind: kind})
		require.ErrorContains(t, err, "cannot be read as "+kind.String())
	}
}

func TestOnlyRealDaysAreInferredAsDates(t *testing.T) {
	for _, dialect := range []sdk.Dialect{sdk.NiFi1, sdk.NiFi2} {
		formats := record.NewTimeFormats(dialect)
		require.NoError(t, formats.Set(record.Date, "yyyy-MM-dd"))
		for text, want := range map[string]record.Kind{"2024-02-29": record.Date, "2023-02-29": record.String, "2024-02-29 noon": record.String} {
			var inference record.Inference
			inference.AddText(text, formats)
			require.Equal(t, want, inference.Type().Kind, text)
		}
	}
}

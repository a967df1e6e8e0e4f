package record

import (
	"errors"

	"github.com/runnelhq/runnel/sdk"
	"github.com/runnelhq/runnel/sdk/record"
)

func timeProperties() []sdk.Property {
	const otherwise = " Without it they are Unix milliseconds."
	return []sdk.Property{
		{Name: "Date Format", Description: "The Java pattern of dates, such as yyyy-MM-dd." + otherwise},
		{Name: "Time Format", Description: "The Java pattern of times of day, such as HH:mm:ss." + otherwise},
		{Name: "Timestamp Format", Description: "The Java pattern of timestamps, such as yyyy-MM-dd'T'HH:mm:ssXXX." + otherwise},
	}
}

func newTimeFormats(c sdk.Config) (*record.TimeFormats, error) {
	formats := record.NewTimeFormats(c.Dialect)
	set := func(kind record.Kind, v sdk.Value) error {
		if v.IsSet {
			if err := formats.Set(kind, v.Text); err != nil {
				return sdk.Invalid(v.Name, "%v", err)
			}
		}
		return nil
	}
	return formats, errors.Join(set(record.Date, c.Get("Date Format")), set(record.Time, c.Get("Time Format")),
		set(record.Timestamp, c.Get("Timestamp Format")))
}

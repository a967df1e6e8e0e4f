// Package cron reads NiFi's cron schedules: Quartz's in 1.x and Spring's in 2.x.
package cron

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	gocron "github.com/netresearch/go-cron"

	"github.com/runnelhq/runnel/sdk"
)

// Schedule gives the first firing after a time, or the zero time if there is none.
type Schedule interface {
	Next(after time.Time) time.Time
}

const dayOfWeek, year = 5, 6

// Parse reads a cron expression. It goes by the zone of the times that it is given.
func Parse(expression string, dialect sdk.Dialect) (Schedule, error) {
	spec, err := parse(expression, dialect)
	if err != nil {
		return nil, fmt.Errorf("%q is not a cron expression: %w", expression, err)
	}
	const everyHour = 1<<24 - 1
	if dialect == sdk.NiFi2 && spec.Hour&everyHour == everyHour {
		// It keeps its pace through a change of the clocks.
		spec.DSTSkip = true
		return farSighted{spec}, nil
	}
	return wallClock{farSighted{spec}, dialect}, nil
}

func parse(expression string, dialect sdk.Dialect) (*gocron.SpecSchedule, error) {
	text, err := translate(strings.Fields(expression), dialect)
	if err != nil {
		return nil, err
	}
	options := gocron.Second | gocron.Minute | gocron.Hour | gocron.Dom | gocron.Month | gocron.Dow |
		gocron.Year | gocron.Descriptor | gocron.Extended | gocron.LenientSteps
	if dialect == sdk.NiFi1 {
		options |= gocron.DowStepToSaturday
	}
	schedule, err := gocron.MustNewParser(options).Parse(text)
	spec, ok := schedule.(*gocron.SpecSchedule)
	if err == nil && !ok {
		err = errors.New("it names no times")
	}
	return spec, err
}

// farSighted looks past the five years that the library searches, as far as
// Quartz's year field goes.
type farSighted struct{ Schedule }

func (s farSighted) Next(after time.Time) time.Time {
	next := s.Schedule.Next(after)
	for ; next.IsZero() && after.Year() < 2100; next = s.Schedule.Next(after) {
		after = after.AddDate(4, 0, 0)
	}
	return next
}

// translate gives the library's spelling, which counts days from Sunday as 0.
func translate(fields []string, dialect sdk.Dialect) (string, error) {
	switch {
	case len(fields) == 1 && fields[0][0] == '@':
		return strings.ToLower(fields[0]), nil
	case len(fields) == 6:
		fields = append(fields, "*")
	case len(fields) == 7 && dialect == sdk.NiFi2:
		return "", errors.New("NiFi 2 has no year field")
	case len(fields) != 7:
		return "", errors.New("it needs six fields: second, minute, hour, day of month, month and day of week")
	}
	if dialect == sdk.NiFi1 {
		for i, field := range fields {
			fields[i] = bareStep.ReplaceAllString(field, "$1*/")
		}
		fields[year] = openYears.ReplaceAllString(strings.ReplaceAll(fields[year], "*/", "1970/"), "$1-2199/")
	}
	days := strings.Split(strings.ToUpper(fields[dayOfWeek]), ",")
	for i, day := range days {
		var err error
		if days[i], err = translateDay(day, dialect); err != nil {
			return "", err
		}
	}
	fields[dayOfWeek] = strings.Join(days, ",")
	return strings.Join(fields, " "), nil
}

var (
	number = regexp.MustCompile(`\d+`)
	// bareStep is Quartz's "/15" for "*/15".
	bareStep = regexp.MustCompile(`(^|,)/`)
	// openYears is a step with no last year, which the library does not follow.
	openYears = regexp.MustCompile(`((?:^|,)\d+)/`)
)

func translateDay(day string, dialect sdk.Dialect) (_ string, err error) {
	if day == "L" && dialect == sdk.NiFi1 {
		return "SAT", nil
	}
	if last, ok := strings.CutSuffix(day, "L"); ok {
		day = last + "#L"
	}
	if dialect == sdk.NiFi2 {
		// Spring's week starts on Monday.
		return strings.Replace(day, "*/", "1-7/", 1), nil
	}
	end := strings.IndexAny(day+"/", "/#")
	days := number.ReplaceAllStringFunc(day[:end], func(digits string) string {
		n, _ := strconv.Atoi(digits)
		if n < 1 || n > 7 {
			err = errors.New("in NiFi 1.x the days of the week are 1 (Sunday) to 7")
		}
		return strconv.Itoa(n - 1)
	})
	return days + day[end:], err
}

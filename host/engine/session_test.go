package engine_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/sdk"
)

func numbers(n int) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = strconv.Itoa(i)
	}
	return list
}

func TestCoreAttributesCannotBeLostOrForged(t *testing.T) {
	r := newRig(t)
	var before string
	r.step("tamper", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		before = ff.Get(sdk.UUID)
		ff.Set(sdk.UUID, "forged")
		ff.Delete(sdk.Filename)
		ff.Delete(sdk.Path)
		ff.Delete("doomed")
		return sdk.Success, nil
	})
	r.line("tamper")
	r.start("out")
	r.feed("hello doomed=yes")
	r.drain()
	r.restart()
	r.start()
	r.drain()

	got := r.items("out")[0]
	require.Equal(t, map[string]string{"uuid": before, "filename": before, "path": "./"}, got.attributes)
	require.Equal(t, uuid.Version(4), uuid.MustParse(before).Version())
	require.EqualValues(t, 5, got.info.Size)
	require.Equal(t, got.info.Entered, got.info.LineageStart)
}

func TestEachFurtherConnectionGetsAClone(t *testing.T) {
	r := newRig(t)
	r.line()
	r.sink("second")
	r.connect("in", "second")
	r.start()
	r.feed("a k=v")
	r.drain()

	first, second := r.items("out")[0], r.items("second")[0]
	require.Equal(t, "a", second.content)
	require.Equal(t, "v", second.attributes["k"])
	require.Equal(t, first.attributes["filename"], second.attributes["filename"])
	require.NotEqual(t, first.attributes["uuid"], second.attributes["uuid"])
	require.Equal(t, []sdk.EventType{record.CreateEvent, record.CloneEvent}, r.events("in"))
}

func TestAFailureIsUndoneAndSparesItsNeighbours(t *testing.T) {
	r := newRig(t)
	r.step("picky", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		content := contentOf(ff)
		s.State(sdk.NodeState).Set(content, "seen")
		s.Count("seen", 1)
		s.Transfer(s.Clone(ff), sdk.Success)
		ff.Set("touched", "yes")
		_ = ff.SetBytes([]byte(content + "!"))
		if content == "bad" {
			return "", errors.New("no good")
		}
		_, leaked := s.State(sdk.NodeState).Get("bad")
		ff.Set("leaked", strconv.FormatBool(leaked))
		return sdk.Success, nil
	})
	r.line("picky")
	r.sink("failed")
	r.connect("picky", "failed", sdk.Failure)
	r.start()
	r.feed("a", "bad", "c")
	r.drain()

	require.ElementsMatch(t, []string{"a", "a!", "c", "c!"}, r.contents("out"))
	for _, got := range r.items("out") {
		require.NotEqual(t, "true", got.attributes["leaked"])
	}
	failed := r.items("failed")
	require.Len(t, failed, 1)
	require.Equal(t, "bad", failed[0].content)
	require.Equal(t, "no good", failed[0].attributes[sdk.ErrorAttribute])
	require.NotContains(t, failed[0].attributes, "touched")
	require.Equal(t, map[string]int64{"seen": 2}, r.status("picky").Counters)
}

func TestAPanicKeepsItsFlowFileAndTheHostLives(t *testing.T) {
	r := newRig(t)
	r.step("fragile", func(_ sdk.Session, ff sdk.FlowFile) (string, error) {
		if contentOf(ff) == "bad" {
			panic("boom")
		}
		return sdk.Success, nil
	})
	r.line("fragile")
	r.start()
	r.feed("a", "bad", "c")
	r.drain()

	require.Equal(t, []string{"a", "c"}, r.contents("out"))
	require.EqualValues(t, 1, r.queued("in>fragile"), "an auto-terminated failure must not drop it")
	require.EqualValues(t, 1, r.status("fragile").Errors)
	require.Contains(t, r.status("fragile").LastError, "boom")
}

func TestAFailedBatchIsTriedInPartsOnlyWithoutEffects(t *testing.T) {
	for _, effects := range []bool{false, true} {
		t.Run(fmt.Sprint("effects=", effects), func(t *testing.T) {
			r := newRig(t)
			all := sdk.TriggerFunc(func(_ context.Context, s sdk.Session) (err error) {
				for ff := s.Next(); ff != nil; ff = s.Next() {
					if contentOf(ff) == "bad" {
						err = errors.New("no good")
					}
					s.Transfer(ff, sdk.Success)
				}
				return err
			})
			r.add("all", sdk.Descriptor{Effects: effects, Takes: 10}, all).Schedule = "1 ms"
			r.line("all")
			r.start()
			r.feed("a", "bad", "c")
			r.drain()
			if effects {
				require.Empty(t, r.contents("out"))
				require.EqualValues(t, 3, r.queued("in>all"))
			} else {
				require.Equal(t, []string{"a", "c"}, r.contents("out"))
				require.EqualValues(t, 1, r.status("all").Dropped)
			}
		})
	}
}

func TestAFlowFileWithoutADestinationIsNotLost(t *testing.T) {
	r := newRig(t)
	r.step("forgetful", func(sdk.Session, sdk.FlowFile) (string, error) { return sdk.Handled, nil })
	r.line("forgetful")
	r.start()
	r.feed("a")
	r.drain()
	require.EqualValues(t, 1, r.queued("in>forgetful"))
	require.Contains(t, r.status("forgetful").LastError, "neither transferred")
}

func TestConcurrentTasksLoseNoStateUpdate(t *testing.T) {
	r := newRig(t)
	r.step("count", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		text, _ := s.State(sdk.NodeState).Get("n")
		n, _ := strconv.Atoi(text)
		s.State(sdk.NodeState).Set("n", strconv.Itoa(n+1))
		return sdk.Success, ff.SetBytes([]byte(strconv.Itoa(n)))
	}).ConcurrentTasks = 8
	r.line("count")
	for range 2 {
		r.start()
		r.feed(numbers(500)...)
		r.drain()
		r.restart()
	}
	require.ElementsMatch(t, numbers(1000), r.contents("out"))
}

func splitLines(s sdk.Session, ff sdk.FlowFile) {
	offset := 0
	for part := range strings.SplitSeq(contentOf(ff), ",") {
		child := s.Clone(ff)
		child.Slice(int64(offset), int64(len(part)))
		s.Transfer(child, sdk.Success)
		offset += len(part) + 1
	}
}

func TestALargeSplitIsAllOrNothing(t *testing.T) {
	r := newRig(t)
	r.step("split", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		if splitLines(s, ff); ff.Get("fail") != "" {
			return "", errors.New("late failure")
		}
		s.Remove(ff)
		return sdk.Handled, nil
	})
	r.line("split")
	r.start()
	many := strings.Join(numbers(95), ",")
	r.feed("w", "x,y", many+" fail=yes", many, "z")
	r.drain()

	require.Equal(t, strings.Split("w,x,y,"+many+",z", ","), r.contents("out"))
	require.EqualValues(t, 100, r.status("split").Out)
	forks := 0
	for _, event := range r.events("split") {
		if event == record.ForkEvent {
			forks++
		}
	}
	require.Equal(t, 99, forks)
}

func mergeInThrees(_ context.Context, s sdk.Session) error {
	for ff := s.Next(); ff != nil; ff = s.Next() {
		s.Hold(ff, ff.Get("key"))
	}
	for _, bin := range s.Bins() {
		if bin.Count < 3 {
			continue
		}
		parts, text := s.Release(bin.Name), ""
		merged := s.Create(parts...)
		for _, part := range parts {
			text += contentOf(part)
			s.Remove(part)
		}
		if err := merged.SetBytes([]byte(text)); err != nil {
			return err
		}
		s.Transfer(merged, sdk.Success)
		s.Settle()
	}
	return nil
}

func TestHeldFlowFilesMergeAndSurviveARestart(t *testing.T) {
	r := newRig(t)
	r.add("merge", sdk.Descriptor{}, sdk.TriggerFunc(mergeInThrees))
	r.line("merge")
	r.start()
	r.feed("a key=1", "x key=2", "b key=1")
	r.drain()
	require.EqualValues(t, 3, r.queued("in>merge"), "held FlowFiles count toward back pressure")
	r.restart()
	r.start()
	r.feed("c key=1")
	r.drain()

	require.Equal(t, []string{"abc"}, r.contents("out"))
	got := r.items("out")[0].attributes
	require.Equal(t, "1", got["key"])
	require.Equal(t, got["uuid"], got["filename"])
	require.EqualValues(t, 1, r.queued("in>merge"))
	require.Contains(t, r.events("merge"), record.JoinEvent)
}

func TestRetriesRestoreTheFlowFileAndThenGiveUp(t *testing.T) {
	r := newRig(t)
	var tries atomic.Int32
	p := r.step("flaky", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		content := contentOf(ff)
		_ = ff.SetBytes([]byte(content + "!"))
		if content != "bad" {
			return sdk.Success, nil
		}
		s.Transfer(s.Clone(ff), sdk.Success)
		ff.Set("tries", fmt.Sprint(tries.Add(1)))
		return sdk.Failure, nil
	})
	p.PenaltyDuration, p.Retry.Relationships, p.Retry.Count = "5 ms", []string{sdk.Failure}, 3
	r.line("flaky")
	r.sink("failed")
	r.connect("flaky", "failed", sdk.Failure)
	r.start()
	r.feed("bad", "good")
	r.drain()

	require.Equal(t, []string{"good!", "bad!"}, r.contents("out"), "only the last try's clone is kept")
	require.Equal(t, []string{"bad!"}, r.contents("failed"))
	require.Equal(t, "4", r.items("failed")[0].attributes["tries"])
}

func TestAfterHearsOfTheSyncOrOfTheUndoing(t *testing.T) {
	r := newRig(t)
	heard, refusal := make(chan error, 2), errors.New("refused")
	r.step("ack", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		s.After(func(err error) { heard <- err })
		if contentOf(ff) == "bad" {
			return "", refusal
		}
		return sdk.Success, nil
	})
	r.line("ack")
	r.start()
	r.feed("good", "bad")
	require.NoError(t, <-heard)
	require.ErrorIs(t, <-heard, refusal)
}

func TestAFailedTransactionCommitsNothing(t *testing.T) {
	r := newRig(t)
	r.line()
	r.start()
	err := r.transact(func(s sdk.Session) error {
		for range 25 {
			s.Transfer(s.Create(), sdk.Success)
			s.Settle()
		}
		panic("boom")
	})
	require.ErrorIs(t, err, sdk.ErrCrashed)
	r.feed("a")
	r.drain()
	require.Equal(t, []string{"a"}, r.contents("out"))
}

func TestEveryStepHasAProvenanceEvent(t *testing.T) {
	r := newRig(t)
	r.step("tag", func(_ sdk.Session, ff sdk.FlowFile) (string, error) { ff.Set("k", "v"); return sdk.Success, nil })
	r.step("route", succeed)
	r.step("rewrite", func(_ sdk.Session, ff sdk.FlowFile) (string, error) { return sdk.Success, ff.SetBytes([]byte("new")) })
	r.step("send", func(s sdk.Session, ff sdk.FlowFile) (string, error) {
		s.Report(ff, sdk.Event{Type: sdk.Send, TransitURI: "file:/x"})
		return sdk.Success, nil
	})
	r.line("tag", "route", "rewrite", "send")
	r.start()
	r.feed("a")
	r.drain()
	for component, want := range map[string]sdk.EventType{
		"in": record.CreateEvent, "tag": record.AttributesModifiedEvent, "route": record.RouteEvent,
		"rewrite": record.ContentModifiedEvent, "send": sdk.Send, "out": record.DropEvent,
	} {
		require.Equal(t, []sdk.EventType{want}, r.events(component), component)
	}
}

func TestAUsersRouteNamedFailureGetsNoErrors(t *testing.T) {
	r := newRig(t)
	d := sdk.Descriptor{Dynamic: &sdk.DynamicProperty{Routes: true}, Relationships: []sdk.Relationship{{Name: sdk.Success}}}
	p := r.add("router", d, sdk.Each(func(context.Context, sdk.Session, sdk.FlowFile) (string, error) { return "", errors.New("no good") }))
	p.Properties[sdk.Failure], p.AutoTerminated = new("rule"), []string{sdk.Failure}
	r.line("router")
	r.start()
	r.feed("a")
	r.drain()
	require.EqualValues(t, 1, r.queued("in>router"))
}

func TestFlowFilesAreQueuedInTheOrderOfTheirTransfers(t *testing.T) {
	r := newRig(t)
	r.add("reverse", sdk.Descriptor{Takes: 3}, sdk.TriggerFunc(func(_ context.Context, s sdk.Session) error {
		for _, ff := range slices.Backward([]sdk.FlowFile{s.Next(), s.Next(), s.Next()}) {
			s.Transfer(ff, sdk.Success)
		}
		return nil
	})).Schedule = "1 ms"
	r.line("reverse")
	r.start("out")
	r.feed("a", "b", "c")
	r.drain()
	r.restart()
	r.start()
	r.drain()
	require.Equal(t, []string{"c", "b", "a"}, r.contents("out"))
}

package sandbox

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/runnelhq/runnel/host/flowtest"
	"github.com/runnelhq/runnel/host/sandbox/internal/specimen"
	"github.com/runnelhq/runnel/sdk"
)

func TestDescriptorsSurviveTheManifest(t *testing.T) {
	for _, native := range specimen.Types() {
		require.Equal(t, native.Descriptor, guestType(t, native.Type, Limits{}).Descriptor)
	}
}

func TestWholeContent(t *testing.T) {
	bothWays(t, "Upper", func(t *testing.T, setup flowtest.Setup) {
		large := strings.Repeat("a", 1<<20)
		results := flowtest.New(t, setup).Enqueue("héllo").Enqueue("").Enqueue(large + "a").Enqueue(large).Process()
		require.Equal(t, []string{"HéLLO", "", large + "a", strings.ToUpper(large)}, column(results, content))
		require.Equal(t, []string{"upper", "upper", "", "upper"}, column(results, attribute("case")))
		require.Equal(t, "the content is 1048577 bytes, over the limit of 1048576", results[2].Attributes[sdk.ErrorAttribute])
	})
}

func TestAttributesReadersEventsAndCounters(t *testing.T) {
	bothWays(t, "Inspect", func(t *testing.T, setup flowtest.Setup) {
		test := flowtest.New(t, setup)
		result := test.Enqueue("abcdef", "gone", "x", "empty", "", "long", strings.Repeat("x", 5000)).Process()[0]
		require.Equal(t, "empty:0 filename:36 long:5001 path:2 uuid:36 true false 6 true true true a def", result.Content)
		require.True(t, result.Penalized)
		require.Equal(t, []sdk.Event{{Type: sdk.Fetch, TransitURI: "test://inspect", Details: "seen"}}, result.Events)
		require.Equal(t, map[string]int64{"inspected": 2}, test.Status().Counters)
	})
}

func TestStreams(t *testing.T) {
	bothWays(t, "Stream", func(t *testing.T, setup flowtest.Setup) {
		large := strings.Repeat("0123456789abcdefg", 200_000)
		results := flowtest.New(t, setup).Enqueue(large).Enqueue("").Process()
		require.True(t, results[0].Content == large+"."+large)
		require.Equal(t, ".", results[1].Content)
	})
}

func TestSplit(t *testing.T) {
	bothWays(t, "Split", func(t *testing.T, setup flowtest.Setup) {
		whole := strings.Repeat("abc", finishedHandles)
		results := flowtest.New(t, setup).Enqueue(whole).Process()
		require.Equal(t, whole, strings.Join(column(results, content), ""))
		require.Equal(t, strconv.Itoa(len(whole)-1), results[len(whole)-1].Attributes["index"])
	})
}

func TestBins(t *testing.T) {
	bothWays(t, "Merge", func(t *testing.T, setup flowtest.Setup) {
		test := flowtest.New(t, setup)
		results := test.Enqueue("a", "bin", "x").Enqueue("-", "bin", "y").Enqueue("bb", "bin", "x").Enqueue("c", "bin", "x").Process()
		require.Equal(t, []string{"abbc"}, column(results, content))
		require.Subset(t, results[0].Attributes, map[string]string{"bin": "x", "bytes": "4"})
		require.EqualValues(t, 1, test.Queued())
	})
}

func TestStateCommitsWithTheSession(t *testing.T) {
	bothWays(t, "Number", func(t *testing.T, setup flowtest.Setup) {
		test := flowtest.New(t, setup)
		results := test.Enqueue("").Enqueue("", "fail", "no").Enqueue("").Process()
		require.NoError(t, test.Restart())
		results = append(results, test.Enqueue("").Process()...)
		require.Equal(t, []string{"1", "", "2", "3"}, column(results, attribute("number")))
		require.Equal(t, []string{"map[]", "", "map[1:seen]", "map[2:seen]"}, column(results, attribute("shared")))
	})
}

func TestSourceFinishesItsListing(t *testing.T) {
	bothWays(t, "List", func(t *testing.T, setup flowtest.Setup) {
		require.Equal(t, []string{"1", "2", "3"}, column(flowtest.New(t, setup).Process(), attribute("page")))
	})
}

func requireOnlyTheMiddleFails(t *testing.T, results []flowtest.Result, reason string) {
	t.Helper()
	require.Equal(t, []string{sdk.Success, sdk.Failure, sdk.Success}, column(results, relationship))
	require.Contains(t, results[1].Attributes[sdk.ErrorAttribute], reason)
	require.Equal(t, "bad", results[1].Content)
	require.NotContains(t, results[1].Attributes, "touched")
}

func TestOneFailureLeavesItsNeighbours(t *testing.T) {
	bothWays(t, "Misbehave", func(t *testing.T, setup flowtest.Setup) {
		test, missing := flowtest.New(t, setup), missingValue
		if strings.HasSuffix(t.Name(), "/native") {
			missing = "nil pointer dereference"
		}
		for do, reason := range map[string]string{
			"error":   "bad data",
			"panic":   "out of cheese",
			"nil":     missing,
			"twice":   "the processor crashed: the FlowFile already has its destination",
			"nowhere": `the processor crashed: the processor has no relationship "nowhere"`,
		} {
			requireOnlyTheMiddleFails(t, test.Enqueue("").Enqueue("bad", "do", do).Enqueue("").Process(), reason)
		}
		require.EqualValues(t, 4, test.Status().Errors, "all but the plain error are crashes")
	})
}

func TestRequeueAndYield(t *testing.T) {
	bothWays(t, "Misbehave", func(t *testing.T, setup flowtest.Setup) {
		test := flowtest.New(t, setup)
		// A run may end at the requeue, which is no progress.
		results := append(test.Enqueue("", "do", "requeue").Process(), test.Process()...)
		require.Equal(t, []string{"yes"}, column(results, attribute("requeued")))
		before := time.Now()
		if results = test.Enqueue("", "do", "yield").Enqueue("").Process(); len(results) == 2 {
			require.GreaterOrEqual(t, time.Since(before), time.Second, "the second waits out the Yield Duration")
		} else {
			require.EqualValues(t, 1, test.Queued())
		}
	})
}

func TestStartCallbacksAndStop(t *testing.T) {
	bothWays(t, "Lifecycle", func(t *testing.T, setup flowtest.Setup) {
		log := logOf(&setup)
		flowtest.New(t, setup).Enqueue("", "name", "good").Enqueue("", "name", "bad").Process()
		require.Regexp(t, `(?s)msg=started .*run.step=1 \S*run.stopped=false.*after good: <nil>.*after bad: undone.*msg=stopped`, log.String())
		require.Equal(t, 1, strings.Count(log.String(), "msg=started"))
	})
}

func TestExpressionsAndDynamicRelationships(t *testing.T) {
	bothWays(t, "Route", func(t *testing.T, setup flowtest.Setup) {
		setup.Dialect, setup.Annotation, setup.Parameters = sdk.NiFi1, "${colour}/${fileSize}", map[string]string{"tone": "red"}
		setup.Properties = map[string]string{
			"Template": `<${colour:toUpper()}|${extra}|${getStateValue("kept")}${n:toNumber():divide(${by})}>`,
			"warm":     "${colour:equals(#{tone})}",
		}
		results := flowtest.New(t, setup).Enqueue("", "colour", "red").Enqueue("", "colour", "blue").Enqueue("", "n", "1", "by", "0").Process()
		require.Equal(t, []string{"warm", sdk.Success, sdk.Failure}, column(results, relationship))
		require.Contains(t, results[0].Attributes["text"], `<"RED"|"more"|"from state"`)
		require.Equal(t, "made up/42 false false 1", results[0].Attributes["rule"])
		require.Contains(t, results[2].Attributes[sdk.ErrorAttribute], `property "Template"`)
	})
}

func TestCustomValidation(t *testing.T) {
	bothWays(t, "Route", func(t *testing.T, setup flowtest.Setup) {
		setup.Properties = map[string]string{"Low": "11"}
		_, err := flowtest.Open(setup)
		var invalid *flowtest.InvalidError
		require.ErrorAs(t, err, &invalid)
		require.EqualError(t, err, `property "Low": is above High; property "High": is below Low`)
		require.Equal(t, []bool{false, true}, []bool{invalid.Problems[0].Unsupported, invalid.Problems[1].Unsupported})

		setup.Properties, setup.Annotation = nil, "${a:nothing()}"
		_, err = flowtest.Open(setup)
		require.ErrorContains(t, err, "the rule: column 5: unknown function")
	})
}

func TestGuestSeesOnlyClocks(t *testing.T) {
	t.Setenv("SECRET", "of the host")
	setup := flowtest.Setup{Type: guestType(t, "Look", Limits{})}
	log := logOf(&setup)
	result := flowtest.New(t, setup).Enqueue("").Process()[0]
	require.Equal(t, "0 0 true true", result.Content)
	now, err := strconv.ParseInt(result.Attributes["now"], 10, 64)
	require.NoError(t, err)
	require.WithinDuration(t, time.Now(), time.Unix(now, 0), time.Minute)
	require.Contains(t, log.String(), `msg="to  [2Jthe console"`)
}

func TestTheSpecimenMeetsItsLimits(t *testing.T) {
	setup := flowtest.Setup{Type: guestType(t, "Misbehave", Limits{Time: shortTime, Memory: 32 << 20})}
	log := logOf(&setup)
	test := flowtest.New(t, setup)
	for do, reason := range map[string]string{
		"spin": "time limit", "sleep": "time limit", "hoard": "memory limit of 32 MiB", "panic": "the processor crashed: panic: out of cheese",
	} {
		requireOnlyTheMiddleFails(t, test.Enqueue("").Enqueue("bad", "do", do).Enqueue("").Process(), reason)
	}
	require.Regexp(t, `level=ERROR .*panic: out of cheese`+panicPlace, log.String())
}

func TestStreamsAndSplitsOutgrowTheLimits(t *testing.T) {
	small := Limits{Memory: 16 << 20, Output: 1, Handles: 8}
	large := strings.Repeat("x", 20<<20)
	result := flowtest.New(t, flowtest.Setup{Type: guestType(t, "Stream", small)}).Enqueue(large).Process()[0]
	require.EqualValues(t, 2*len(large)+1, result.Size)
	require.Len(t, flowtest.New(t, flowtest.Setup{Type: guestType(t, "Split", small)}).Enqueue(large[:100]).Process(), 100)
}

func TestAParkedFlowFileComesBackAtItsTime(t *testing.T) {
	bothWays(t, "Misbehave", func(t *testing.T, setup flowtest.Setup) {
		test := flowtest.New(t, setup)
		require.NoError(t, test.Start())
		began := time.Now()
		results := test.Enqueue("parked", "do", "park").Process()
		require.Len(t, results, 1)
		require.GreaterOrEqual(t, time.Since(began), 299*time.Millisecond)
	})
}

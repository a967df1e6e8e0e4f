//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"runtime"
	"time"

	"github.com/runnelhq/runnel/host/api/dto"
	"github.com/runnelhq/runnel/host/client"
)

const (
	spinnersPerCore = 8
	warmUp          = 2 * time.Second
	answerLimit     = 100 * time.Millisecond
)

func (b *bench) fairness(ctx context.Context) error {
	w, err := b.referenceWork("1 KiB", 1024, false)
	if err != nil {
		return err
	}
	module, err := b.buildGuest(ctx, "rust")
	if err != nil {
		return err
	}
	return b.whileServing(ctx, func(ctx context.Context, s server) error {
		quiet, err := s.addTenant(ctx, "quiet", "write:"+b.outputDir())
		if err != nil {
			return err
		}
		if err := quiet.checkOutput(ctx, w, b.outputDir()); err != nil {
			return err
		}
		group, err := quiet.start(ctx, "reference", w.flow)
		if err != nil {
			return err
		}
		alone, _, err := quiet.watch(ctx, group, w.flow, b.Duration)
		if err != nil {
			return err
		}
		tasks := spinnersPerCore * runtime.NumCPU()
		loud, err := s.startSpinning(ctx, module, tasks)
		if err != nil {
			return err
		}
		beside, answers, err := quiet.watch(ctx, group, w.flow, b.Duration)
		if err != nil {
			return err
		}
		if used, err := loud.pluginUsage(ctx); err != nil {
			return err
		} else if used.CPUSeconds < b.Duration.Seconds()/2 || used.Instances < int64(runtime.NumCPU()) {
			return fmt.Errorf("the plugin spun for only %.1f seconds, in %d instances", used.CPUSeconds, used.Instances)
		}
		work, share, slowest := fmt.Sprintf("Beside a tenant that spins in %d tasks: ", tasks), beside/(alone/2), percentile(answers, 100)
		b.target(work+"the reference flow", "0.8× half its rate alone",
			fmt.Sprintf("%s (%s a second, and %s alone)", times(share), whole(beside), whole(alone)), share >= 0.8)
		b.target(work+"the slowest status request", answerLimit.String(), fmt.Sprintf("%s (median %s of %d)",
			slowest.Round(time.Millisecond), percentile(answers, 50).Round(time.Millisecond), len(answers)), slowest <= answerLimit)
		return nil
	})
}

// startSpinning adds a tenant whose plugin never returns. It has a processor for each
// task, since one task could take a shared queue's whole batch.
func (s server) startSpinning(ctx context.Context, module string, tasks int) (server, error) {
	loud, err := s.addTenant(ctx, "loud")
	if err != nil {
		return loud, err
	}
	if err := loud.push(ctx, module); err != nil {
		return loud, err
	}
	f := flowFile{Processors: []step{{Name: "Generate", Type: "GenerateFlowFile", Schedule: "1 sec"}}}
	for i := range tasks {
		name := fmt.Sprint("Spin ", i)
		f.Processors = append(f.Processors, step{Name: name, Type: "Spin", Terminate: []string{"success", "failure"}})
		f.Connections = append(f.Connections, link{From: "Generate", To: name})
	}
	_, err = loud.start(ctx, "spin", f)
	return loud, err
}

// watch gives the rate at which a running flow's last step takes FlowFiles, and how
// long the server took to answer each request for its status.
func (s server) watch(ctx context.Context, groupID string, f flowFile, d time.Duration) (rate float64, answers []time.Duration, err error) {
	if err := sleep(ctx, warmUp); err != nil {
		return 0, nil, err
	}
	var began, now time.Time
	var first, latest int64
	// The status counts the last five minutes.
	for began.IsZero() || now.Sub(began) < min(d, 2*time.Minute) {
		asked := time.Now()
		if latest, err = s.takenBy(ctx, groupID, f.last().Name); err != nil {
			return 0, nil, err
		}
		if now = time.Now(); began.IsZero() {
			began, first = now, latest
		}
		answers = append(answers, now.Sub(asked))
		if err := sleep(ctx, 50*time.Millisecond); err != nil {
			return 0, nil, err
		}
	}
	if latest <= first {
		return 0, nil, errors.New("nothing reached the flow's end")
	}
	board, err := client.Do[dto.BulletinBoardEntity](ctx, s.Client, http.MethodGet, "/nifi-api/flow/bulletin-board", nil)
	if err == nil && len(board.BulletinBoard.Bulletins) > 0 {
		err = fmt.Errorf("the flow reported: %s", board.BulletinBoard.Bulletins[0].Bulletin.Message)
	}
	return float64(latest-first) / now.Sub(began).Seconds(), answers, err
}

//go:build linux

package main

import (
	"context"
)

func (b *bench) listen(ctx context.Context) error { return b.isolate(ctx, "listen") }

func (s settings) compareListeners(ctx context.Context) (found report, err error) {
	if err := raiseLoopback(); err != nil {
		return found, err
	}
	client, err := newPoster()
	if err != nil {
		return found, err
	}
	const work = "ListenHTTP, 64 clients on the same cores, 1 KiB"
	f := chain(client.listener(), setAttributes("Set"))
	var results []result
	for _, run := range []system{s.runnel, s.nifi} {
		if err := s.checkFlow(ctx, run, f, client.drive, len(client.body), client.body); err != nil {
			return found, err
		}
		r, err := run(ctx, f, client.drive, s.Duration)
		if err != nil {
			return found, err
		}
		found.record(work, r)
		results = append(results, r)
	}
	found.ratio(work, results[0], results[1], 2)
	return found, nil
}

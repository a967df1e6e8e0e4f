package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/runnelhq/runnel/host/store/content"
	"github.com/runnelhq/runnel/host/store/disk"
	"github.com/runnelhq/runnel/host/store/flowfile"
	"github.com/runnelhq/runnel/host/store/journal"
	"github.com/runnelhq/runnel/host/store/queue"
	"github.com/runnelhq/runnel/host/store/record"
	"github.com/runnelhq/runnel/host/store/wire"
	"github.com/runnelhq/runnel/sdk"
)

// checkpoint is the store at one place in the journal. Its file is the header,
// tagged fields, and a CRC-32C of all before it.
type checkpoint struct {
	position    journal.Position
	nextID      uint64
	nextContent uint32
	queues      []queue.Snapshot
	states      map[record.StateKey]map[string]string
}

const (
	headField = iota + 1
	queueField
	stateField
)

// Checkpoint bounds the next recovery, and reclaims what is no longer needed.
func (s *Store) Checkpoint() error {
	s.checkpointing.Lock()
	defer s.checkpointing.Unlock()

	s.gate.Lock()
	at, err := s.log(&record.Record{}, new([]byte))
	point, survey := s.snapshot(at)
	s.gate.Unlock()
	if err != nil {
		return err
	}
	if err := s.journal.Wait(at); err != nil {
		return err
	}
	return s.fail(s.save(point, survey))
}

// snapshot must be called while no session commits.
func (s *Store) snapshot(at journal.Position) (*checkpoint, content.Survey) {
	s.work.Store(0)
	survey := s.content.BeginSurvey()
	point := &checkpoint{position: at, states: map[record.StateKey]map[string]string{}}
	for _, q := range s.sortedQueues() {
		if snapshot := q.Snapshot(); !snapshot.Empty() {
			point.queues = append(point.queues, snapshot)
		}
	}
	s.states.Range(func(key, value any) bool {
		if values := value.(*state).values; len(values) > 0 {
			point.states[key.(record.StateKey)] = maps.Clone(values)
		}
		return true
	})
	point.nextID, point.nextContent = s.IDs.Next(), survey.NextSegment
	return point, survey
}

func (s *Store) sortedQueues() []*queue.Queue {
	return slices.SortedFunc(maps.Values(s.queues), func(a, b *queue.Queue) int { return int(a.Number) - int(b.Number) })
}

func (s *Store) save(point *checkpoint, survey content.Survey) error {
	if err := s.content.Sync(); err != nil {
		return err
	}
	data := point.encode()
	s.lastCheckpoint++
	if err := writeOnly(s.folders.checkpoints, s.lastCheckpoint, data); err != nil {
		return err
	}

	usage, size := content.Usage{}, int64(len(data)/bytesPerWork)
	for i := range point.queues {
		point.queues[i].AddUsage(usage)
		size += int64(len(point.queues[i].Front) + len(point.queues[i].Back))
	}
	s.content.EndSurvey(survey, usage)
	s.replayFrom = point.position
	// A large checkpoint waits longer, which keeps their cost a share of the work.
	s.due.Store(s.options.Tuning.CheckpointWork + 4*size)
	return s.prune()
}

// writeOnly durably makes a file the only one in its folder.
func writeOnly(folder disk.Folder, number uint32, data []byte) error {
	older, err := folder.List()
	if err != nil {
		return err
	}
	file, err := folder.Create(number)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	if err := folder.Sync(); err != nil {
		return err
	}
	for _, info := range older {
		if err := folder.Remove(info.Number); err != nil {
			return err
		}
	}
	return nil
}

func (c *checkpoint) encode() []byte {
	w := &wire.Writer{Data: disk.Checkpoint.Header()}
	w.Field(headField, func() {
		w.Uint(uint64(c.position))
		w.Uint(c.nextID)
		w.Uint(uint64(c.nextContent))
	})
	for _, q := range c.queues {
		w.Field(queueField, func() {
			w.Uint(uint64(q.Number))
			flowfile.WriteAll(w, q.Front)
			queue.WritePages(w, q.Pages)
			flowfile.WriteAll(w, q.Back)
		})
	}
	for key, values := range c.states {
		w.Field(stateField, func() {
			w.Uint(uint64(key.Component))
			w.Text(string(key.Scope))
			for name, value := range values {
				w.Text(name)
				w.Text(value)
			}
		})
	}
	return binary.LittleEndian.AppendUint32(w.Data, wire.Checksum(0, w.Data))
}

func decodeCheckpoint(data []byte) (*checkpoint, error) {
	end := len(data) - 4
	if end < disk.HeaderSize || !bytes.HasPrefix(data, disk.Checkpoint.Header()) ||
		wire.Checksum(0, data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w: it fails its checksum", disk.ErrDamaged)
	}
	c := &checkpoint{states: map[record.StateKey]map[string]string{}}
	return c, wire.NewReader(data[disk.HeaderSize:end]).Fields(func(tag uint64, r *wire.Reader) {
		switch tag {
		case headField:
			c.position, c.nextID, c.nextContent = journal.Position(r.Uint()), r.Uint(), uint32(r.Uint())
		case queueField:
			c.queues = append(c.queues, queue.Snapshot{
				Number: uint32(r.Uint()), Front: flowfile.ReadAll(r), Pages: queue.ReadPages(r), Back: flowfile.ReadAll(r),
			})
		case stateField:
			values := map[string]string{}
			c.states[record.StateKey{Component: uint32(r.Uint()), Scope: sdk.StateScope(r.Text())}] = values
			for r.More() {
				name := r.Text()
				values[name] = r.Text()
			}
		}
	})
}

// loadCheckpoint gives the newest whole checkpoint. One that a crash cut short
// always has its predecessor beside it.
func (s *Store) loadCheckpoint() (*checkpoint, error) {
	files, err := s.folders.checkpoints.List()
	if err != nil {
		return nil, err
	}
	problem := fmt.Errorf("%w: the checkpoint is missing", disk.ErrDamaged)
	for _, info := range slices.Backward(files) {
		s.lastCheckpoint = max(s.lastCheckpoint, info.Number)
		data, err := disk.ReadAll(s.folders.checkpoints, info)
		if err != nil {
			return nil, err
		}
		point, err := decodeCheckpoint(data)
		if err == nil {
			return point, nil
		}
		problem = fmt.Errorf("checkpoint %d: %w", info.Number, err)
	}
	return nil, problem
}

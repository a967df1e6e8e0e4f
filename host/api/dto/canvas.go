package dto

// Layout has places by component.
type Layout struct {
	Places map[string]Place `json:"places"`
}

// Place has a size for a label, and bends in place of a position for a connection.
type Place struct {
	Position   *PositionDTO  `json:"position,omitzero"`
	Width      *float64      `json:"width,omitzero"`
	Height     *float64      `json:"height,omitzero"`
	Bends      []PositionDTO `json:"bends,omitzero"`
	LabelIndex *int64        `json:"labelIndex,omitzero"`
}

// Activity is what a component is doing. Its counts are of the last five minutes.
type Activity struct {
	In          int64 `json:"in,omitzero"`
	BytesIn     int64 `json:"bytesIn,omitzero"`
	Out         int64 `json:"out,omitzero"`
	BytesOut    int64 `json:"bytesOut,omitzero"`
	Tasks       int64 `json:"tasks,omitzero"`
	BusyMillis  int64 `json:"busyMillis,omitzero"`
	Queued      int64 `json:"queued,omitzero"`
	QueuedBytes int64 `json:"queuedBytes,omitzero"`
	// PercentFull is by the nearer of a connection's two thresholds.
	PercentFull int64 `json:"percentFull,omitzero"`
	Threads     int64 `json:"threads,omitzero"`
	// Rate is in FlowFiles a second, over the last few.
	Rate     float64      `json:"rate,omitzero"`
	Bulletin *BulletinDTO `json:"bulletin,omitzero"`
}

// GroupActivity has the group itself and what is on its canvas, but for the idle.
type GroupActivity struct {
	Components map[string]Activity `json:"components"`
}

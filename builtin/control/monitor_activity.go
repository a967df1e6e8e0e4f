package control

import (
	"context"
	"strconv"
	"time"

	"github.com/runnelhq/runnel/sdk"
)

const (
	inactive      = "inactive"
	restored      = "activity.restored"
	quietSince    = "inactivityStartMillis"
	quietFor      = "inactivityDurationMillis"
	lastActiveKey = "LocalFlowActivityInfo.lastSuccessfulTransfer"

	timeNow      = "${now():format('yyyy/MM/dd HH:mm:ss')}"
	minutesQuiet = "${inactivityDurationMillis:toNumber():divide(60000)} minutes"
)

// MonitorActivity declares the processor of that name.
func MonitorActivity() sdk.ProcessorType {
	return sdk.ProcessorType{New: newMonitor, Descriptor: sdk.Descriptor{
		Type: standard + "MonitorActivity", Bundle: bundle, Serial: true, WhenEmpty: true, Takes: 50,
		Description: "Sends a message when no FlowFile has passed for a while, and another when one does again.",
		Tags:        []string{"monitor", "inactive", "alert"},
		Properties: []sdk.Property{
			{Name: "Threshold Duration", Kind: sdk.Duration, Default: "5 min", Required: true, Expressions: sdk.EnvironmentScope, Description: "How long a while is."},
			{Name: "Continually Send Messages", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether the first message is repeated after each such while."},
			{Name: "Inactivity Message", Required: true, Expressions: sdk.FlowFileScope, Description: "The content of the first message.",
				Default: "Lacking activity as of time: " + timeNow + "; flow has been inactive for " + minutesQuiet},
			{Name: "Activity Restored Message", Required: true, Expressions: sdk.FlowFileScope, Description: "The content of the second.",
				Default: "Activity restored at time: " + timeNow + " after being inactive for " + minutesQuiet},
			{Name: "Wait for Activity", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether it stays silent until a first FlowFile has passed."},
			{Name: "Reset State on Restart", Kind: sdk.Boolean, Default: "true", Required: true, Description: "Whether a start forgets that the flow was inactive."},
			{Name: "Copy Attributes", Kind: sdk.Boolean, Default: "false", Required: true, Description: "Whether the second message has the attributes of the FlowFile that came."},
			{Name: "Monitoring Scope", Allowed: sdk.Choices("node", "cluster"), Default: "node", Required: true, Description: "Whose activity counts. On one node they are the same."},
			{Name: "Reporting Node", Allowed: sdk.Choices("all", "primary"), Default: "all", Required: true, When: sdk.If("Monitoring Scope", "cluster"),
				Description: "Which nodes send the messages."},
		},
		Relationships: []sdk.Relationship{
			{Name: sdk.Success, Description: "Every FlowFile, unchanged."},
			{Name: inactive, Description: "The message that nothing has passed."},
			{Name: restored, Description: "The message that something has again."},
		},
		Writes: []sdk.Attribute{
			{Name: quietSince, Description: "On a message, when the last FlowFile passed."},
			{Name: quietFor, Description: "On a message, the milliseconds since then."},
		},
	}}
}

// monitor keeps whether the flow is inactive in its state, so that it commits with the messages.
type monitor struct {
	sdk.Config
	threshold time.Duration
	// last is when a FlowFile last passed, or the start. told is when it last said that none has.
	last, told    time.Time
	seen, resumed bool
}

func newMonitor(c sdk.Config) (sdk.Processor, error) {
	return &monitor{Config: c, threshold: c.Get("Threshold Duration").Duration(), last: time.Now()}, nil
}

func (m *monitor) Trigger(_ context.Context, s sdk.Session) error {
	state, now := s.State(sdk.NodeState), time.Now()
	if !m.resumed && m.Get("Reset State on Restart").Bool() {
		state.Delete(lastActiveKey)
	}
	stored, wasQuiet := state.Get(lastActiveKey)
	if m.resumed = true; wasQuiet {
		millis, _ := strconv.ParseInt(stored, 10, 64) // it wrote that itself
		m.last, m.seen = time.UnixMilli(millis), true
	}
	s.Settle()

	ff := s.Next()
	if ff == nil {
		due := !wasQuiet || m.Get("Continually Send Messages").Bool() && now.Sub(m.told) >= m.threshold
		if !due || now.Sub(m.last) < m.threshold || !m.seen && m.Get("Wait for Activity").Bool() {
			return nil
		}
		m.told = now
		state.Set(lastActiveKey, strconv.FormatInt(m.last.UnixMilli(), 10))
		return m.send(s, s.Create(), inactive, "Inactivity Message", now)
	}
	if wasQuiet {
		state.Delete(lastActiveKey)
		if err := m.send(s, m.messageAbout(s, ff), restored, "Activity Restored Message", now); err != nil {
			return err
		}
	}
	for m.last, m.seen = now, true; ff != nil; ff = s.Next() {
		s.Transfer(ff, sdk.Success)
		s.Settle()
	}
	return nil
}

func (m *monitor) messageAbout(s sdk.Session, ff sdk.FlowFile) sdk.FlowFile {
	message := s.Create()
	if m.Get("Copy Attributes").Bool() {
		for name, value := range ff.Attributes() {
			message.Set(name, value)
		}
	}
	return message
}

func (m *monitor) send(s sdk.Session, message sdk.FlowFile, relationship, property string, now time.Time) error {
	message.Set(quietSince, strconv.FormatInt(m.last.UnixMilli(), 10))
	message.Set(quietFor, strconv.FormatInt(now.UnixMilli()-m.last.UnixMilli(), 10))
	text, err := m.Get(property).Eval(message)
	if err == nil {
		err = message.SetBytes([]byte(text))
	}
	s.Transfer(message, relationship)
	return err
}

package sdk

import "context"

// ProcessorType is all that the host needs to offer a processor.
type ProcessorType struct {
	Descriptor

	// New builds an instance from settings that passed the Descriptor's checks.
	// It is also how settings are validated, so it must not reach the outside or
	// keep anything that needs closing; see [Starter]. Report a bad setting with
	// [Invalid] or [Unsupported], and several with errors.Join.
	New func(Config) (Processor, error)
}

// Processor does one component's work. An instance lives from one start to the
// next stop; it may also implement [Starter] and [Stopper].
type Processor interface {
	// Trigger does one unit of work, and runs concurrently with itself unless
	// the Descriptor is Serial. The host may call it many times in one session.
	// ctx ends when the component is stopped.
	//
	// An error, like a panic, undoes all that came after the last
	// [Session.Settle]. If one FlowFile was taken since then, it goes to
	// [Failure] with the reason in [ErrorAttribute], or, without that route, is
	// penalized and stays queued. If several were, the host tries them one by
	// one, or penalizes them all when the processor has outside Effects.
	Trigger(ctx context.Context, s Session) error
}

// Starter is a processor or service that acquires something before it works.
type Starter interface {
	// Start is called once, before any use. ctx lasts until the component is
	// stopped. After an error the instance is discarded without a Stop.
	Start(ctx context.Context) error
}

// Stopper is a processor or service that has something to release.
type Stopper interface {
	// Stop is called once, after every Trigger and [Session.After] callback has
	// returned. [Host.Transact] works until Stop returns.
	Stop(ctx context.Context) error
}

// TriggerFunc is a Processor that is only a function.
type TriggerFunc func(ctx context.Context, s Session) error

// Trigger calls f.
func (f TriggerFunc) Trigger(ctx context.Context, s Session) error { return f(ctx, s) }

// Each is a Processor that handles FlowFiles one at a time. It returns the
// FlowFile's relationship, or [Handled]. An error fails that FlowFile alone.
type Each func(ctx context.Context, s Session, ff FlowFile) (relationship string, err error)

// Handled is what an [Each] returns when it has itself removed, held, requeued
// or transferred the FlowFile.
const Handled = ""

// Trigger runs f over a batch.
func (f Each) Trigger(ctx context.Context, s Session) error {
	for ff := s.Next(); ff != nil; ff = s.Next() {
		relationship, err := f(ctx, s, ff)
		if err != nil {
			return err
		}
		if relationship != Handled {
			s.Transfer(ff, relationship)
		}
		s.Settle()
	}
	return nil
}

// ServiceType is all that the host needs to offer a controller service. Its
// Descriptor has no relationships.
type ServiceType struct {
	Descriptor

	// Provides names the APIs, as in [Property.Service], that it implements.
	Provides []string
	// Sees names an API whose services, wherever they are in the flow, it is told of.
	Sees string
	// SharedState, if set, names an instance's state. Services that give the same name have one state.
	SharedState func(instance any) string

	// New follows the rules of [ProcessorType.New]. Its result is shared by all
	// the components that refer to the service.
	New func(Config) (any, error)
}

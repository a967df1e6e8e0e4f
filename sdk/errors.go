package sdk

import (
	"errors"
	"fmt"
)

var (
	// ErrBackPressure is why [Host.Transact] refuses work while a connection out
	// of the component is full, or the disk nearly is.
	ErrBackPressure = errors.New("the flow cannot take more data now")

	// ErrDenied is wrapped by every refusal from an [Env].
	ErrDenied = errors.New("not granted")

	// ErrCrashed is wrapped by an error that stands for a panic, a trap or a
	// broken limit. It says nothing against the data, so the FlowFile goes to
	// [Failure] only if that is connected, and is never auto-terminated.
	ErrCrashed = errors.New("the processor crashed")
)

// SettingError says what is wrong with a property.
type SettingError struct {
	Property string `json:"property"`
	Reason   string `json:"reason"`
	// Unsupported means that NiFi accepts the setting and Runnel cannot honour it.
	Unsupported bool `json:"unsupported,omitempty"`
}

func (e *SettingError) Error() string { return fmt.Sprintf("property %q: %s", e.Property, e.Reason) }

// Invalid reports a setting that NiFi would refuse too.
func Invalid(property, format string, args ...any) error {
	return &SettingError{Property: property, Reason: fmt.Sprintf(format, args...)}
}

// Unsupported reports a setting that NiFi accepts and Runnel cannot honour.
func Unsupported(property, format string, args ...any) error {
	return &SettingError{Property: property, Reason: fmt.Sprintf(format, args...), Unsupported: true}
}

// TooLargeError reports content that is longer than its reader allows.
type TooLargeError struct{ Size, Limit int64 }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the content is %d bytes, over the limit of %d", e.Size, e.Limit)
}

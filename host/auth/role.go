package auth

import (
	"slices"

	"github.com/runnelhq/runnel/host/refusal"
)

// Role is what a user may do within a tenant. Each may do all that those before it may.
type Role string

// The roles.
const (
	// Viewer sees the flow and its status, and no data.
	Viewer Role = "viewer"
	// Operator starts and stops things, and sees, drops and replays data.
	Operator Role = "operator"
	// Editor changes the flow.
	Editor Role = "editor"
	// Admin manages users and registries, and reads the audit log.
	Admin Role = "admin"
)

// Roles lists them, least first.
func Roles() []Role { return []Role{Viewer, Operator, Editor, Admin} }

// Covers says whether r may do all that another may. No role covers an unknown one.
func (r Role) Covers(other Role) bool {
	needed := slices.Index(Roles(), other)
	return needed >= 0 && slices.Index(Roles(), r) >= needed
}

func (r Role) check() error {
	if !r.Covers(Viewer) {
		return refusal.Invalid.Errorf("The role %q is not one of %s.", r, Roles())
	}
	return nil
}

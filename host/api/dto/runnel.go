package dto

import "time"

type User struct {
	Name     string  `json:"name,omitzero"`
	Tenant   string  `json:"tenant,omitzero"`
	Role     string  `json:"role,omitzero"`
	Password *string `json:"password,omitzero"`
	OIDC     bool    `json:"oidc"`
}

type Users struct {
	Users []User `json:"users"`
}

type PasswordChange struct {
	Current  string `json:"current"`
	Password string `json:"password"`
}

type Token struct {
	ID      string    `json:"id,omitzero"`
	Name    string    `json:"name"`
	Role    string    `json:"role,omitzero"`
	Created time.Time `json:"created,omitzero"`
	Expires time.Time `json:"expires,omitzero"`
	Token   string    `json:"token,omitzero"`
}

type Tokens struct {
	Tokens []Token `json:"tokens"`
}

// FlowPlan is what applying a file changes, or would change.
type FlowPlan struct {
	GroupID     string             `json:"groupId,omitzero"`
	GroupName   string             `json:"groupName"`
	Creates     bool               `json:"creates"`
	Differences []Difference       `json:"differences"`
	Invalid     []InvalidComponent `json:"invalid"`
	// Consequences are what starts, stops, restarts, or loses state or secrets.
	Consequences []string `json:"consequences"`
	// Failing are meant to run, and could not start.
	Failing []InvalidComponent `json:"failing"`
}

type Difference struct {
	ComponentID   string `json:"componentId"`
	ComponentName string `json:"componentName"`
	GroupID       string `json:"groupId,omitzero"`
	Kind          string `json:"kind"`
	Type          string `json:"type"`
	Description   string `json:"description"`
}

type InvalidComponent struct {
	ID       string   `json:"id"`
	Name     string   `json:"name"`
	Problems []string `json:"problems"`
}

// FlowStatus tells of all that is in a group, at any depth.
type FlowStatus struct {
	GroupID    string            `json:"groupId"`
	GroupName  string            `json:"groupName"`
	Queued     int64             `json:"queued"`
	Components []ComponentStatus `json:"components"`
	Queues     []QueueStatus     `json:"queues"`
}

// ComponentStatus is a processor's, port's or service's. In and Out count from the
// server's start, as in the summary of a run.
type ComponentStatus struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
	// State is running, stopping, stopped, enabled, disabled, invalid, or failing for one that keeps trying to start.
	State    string   `json:"state"`
	In       int64    `json:"in"`
	Out      int64    `json:"out"`
	Problems []string `json:"problems,omitempty"`
}

type QueueStatus struct {
	ID         string `json:"id"`
	Connection string `json:"connection"`
	Count      int64  `json:"count"`
	Bytes      int64  `json:"bytes"`
}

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

type Tenant struct {
	Name      string `json:"name"`
	Available bool   `json:"available"`
}

type Tenants struct {
	Tenants []Tenant `json:"tenants"`
}

// FlowPlan is what applying a file changes, or would change.
type FlowPlan struct {
	GroupID     string             `json:"groupId,omitzero"`
	GroupName   string             `json:"groupName"`
	Creates     bool               `json:"creates"`
	Differences []Difference       `json:"differences"`
	Invalid     []InvalidComponent `json:"invalid"`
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

package file

import (
	"fmt"
	"os/user"
	"strconv"
)

// accounts looks up users and groups, and remembers the answers. An account with
// no name goes by its number.
type accounts struct{ userIDs, groupIDs, userNames, groupNames map[string]string }

func remember[T any](answers *map[string]string, key string, lookup func(string) (T, error), pick func(T) string) string {
	if *answers == nil {
		*answers = map[string]string{}
	}
	answer, known := (*answers)[key]
	if !known {
		answer = key
		if found, err := lookup(key); err == nil {
			answer = pick(found)
		}
		(*answers)[key] = answer
	}
	return answer
}

func (a *accounts) userName(id string) string {
	return remember(&a.userNames, id, user.LookupId, func(u *user.User) string { return u.Username })
}

func (a *accounts) groupName(id string) string {
	return remember(&a.groupNames, id, user.LookupGroupId, func(g *user.Group) string { return g.Name })
}

func (a *accounts) userID(name string) (int, error) {
	return parseID(remember(&a.userIDs, name, user.Lookup, func(u *user.User) string { return u.Uid }))
}

func (a *accounts) groupID(name string) (int, error) {
	return parseID(remember(&a.groupIDs, name, user.LookupGroup, func(g *user.Group) string { return g.Gid }))
}

func parseID(text string) (int, error) {
	id, err := strconv.Atoi(text)
	if err != nil {
		return -1, fmt.Errorf("there is no account named %.100q", text)
	}
	return id, nil
}

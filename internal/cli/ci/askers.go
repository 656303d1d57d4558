package ci

import (
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// askers lists those who must not sign the lane off, starting with the event's person.
func (e Event) askers(users Users) ([]v1alpha1.Asker, error) {
	var askers []v1alpha1.Asker
	add := func(login, user string) {
		if login != "" && !slices.ContainsFunc(askers, func(a v1alpha1.Asker) bool { return strings.EqualFold(a.Login, login) }) {
			askers = append(askers, v1alpha1.Asker{Login: login, User: user})
		}
	}
	starters := []string{e.Person.Login}
	if e.Job.Rerun && e.Job.Starter != "" {
		starters = append(starters, e.Job.Starter)
	}
	for _, login := range starters {
		user, err := users.Name(login)
		if err != nil {
			return nil, err
		}
		add(login, user)
	}
	// Anyone can write an issue. Someone whom users leaves out is not of the team, and must not keep it from signing off.
	for _, login := range append([]string{e.Author.Login}, e.Earlier...) {
		if user, err := users.Name(login); err == nil {
			add(login, user)
		}
	}
	return askers, nil
}

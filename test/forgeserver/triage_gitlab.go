package forgeserver

import (
	"encoding/json"
	"slices"
	"strings"
)

// triageRequest applies an update's labels and reviewers. GitLab creates a label that is missing,
// and the reviewers replace the present ones, without those who cannot read the project.
func (x *exchange) triageRequest(number int) {
	known, has := Part[Triage](x.Repository), PullPart[Triage](x.Repository, number)
	for name := range strings.FieldsFuncSeq(x.field("add_labels"), func(r rune) bool { return r == ',' }) {
		include(&known.Labels, name)
		include(&has.Labels, name)
	}
	var ids []uint32
	if json.Unmarshal(x.fields["reviewer_ids"], &ids) == nil {
		has.People = slices.DeleteFunc(slices.Clone(known.People), func(login string) bool { return !slices.Contains(ids, gitlabUser(login)["id"].(uint32)) })
	}
}

func (x *exchange) withTriage(number int, request object) object {
	has, reviewers := PullPart[Triage](x.Repository, number), []object{}
	for _, login := range has.People {
		reviewers = append(reviewers, gitlabUser(login))
	}
	request["labels"], request["reviewers"] = has.Labels, reviewers
	return request
}

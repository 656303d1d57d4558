package decisions

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lanekeeper/lanekeeper/internal/contract"
)

// Eligible says why the contract does not let an entry's author make that
// decision, whatever RBAC says. The webhook asks when the decision is made, and
// the gate asks again, because the contract in force now is the one that counts.
func (l Ledger) Eligible(e Entry, terms contract.Terms) error {
	account, isAccount := strings.CutPrefix(e.Author, "system:serviceaccount:")
	switch e.Kind {
	case SignOff, Reject:
		role := terms.Reviewer(e.Subject)
		if isAccount && !listsAccount(role.ServiceAccounts, account, terms.Contract.Namespace) {
			return fmt.Errorf("%s is a service account, and contract %s does not list it under reviewers[%s].serviceAccounts",
				e.Author, terms.Contract.Name, e.Subject)
		}
		if e.Kind == SignOff && e.Forge != nil {
			return l.approves(e, terms)
		}
		if e.Kind == SignOff && !role.AllowSelfSignOff {
			return l.independent(e)
		}
	case Bypass:
		switch check, _ := terms.Check(e.Subject); {
		case !check.Bypassable:
			return fmt.Errorf("contract %s has no bypassable check named %s, and built-in requirements such as the scans cannot be bypassed",
				terms.Contract.Name, e.Subject)
		case terms.MeasuresCoverage(check):
			return fmt.Errorf("policy needs the coverage that check %s reports, and nothing bypasses policy", e.Subject)
		case isAccount:
			return fmt.Errorf("%s is a service account, and only a person may bypass a check", e.Author)
		}
	case Verify, Retry, Rebase, Cancel, Amend, Request, Withdraw:
	}
	return nil
}

// listsAccount takes account as NAMESPACE:NAME.
func listsAccount(list []string, account, workspace string) bool {
	namespace, name, _ := strings.Cut(account, ":")
	return slices.Contains(list, namespace+"/"+name) || namespace == workspace && slices.Contains(list, name)
}

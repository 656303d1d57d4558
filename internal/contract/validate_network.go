package contract

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/gateway/egress"
)

// validateEgress covers what a sandbox may reach.
func validateEgress(s v1alpha1.Sandbox, path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for i, entry := range s.Egress {
		if _, err := egress.ParsePattern(entry); err != nil {
			errs = append(errs, invalidAddress(path.Child("egress").Index(i), err))
		}
	}
	type place struct {
		destination egress.Destination
		path        string
	}
	listed := map[place]bool{}
	for i, registry := range s.Registries {
		path := path.Child("registries").Index(i)
		if u, destination, err := parseBaseURL(registry.URL); err != nil {
			errs = append(errs, invalidAddress(path.Child("url"), err))
		} else if at := (place{destination, strings.TrimSuffix(u.Path, "/")}); listed[at] {
			errs = append(errs, field.Duplicate(path.Child("url"), registry.URL))
		} else {
			listed[at] = true
		}
		if strings.Contains(registry.Username, ":") || strings.ContainsFunc(registry.Username, unicode.IsControl) {
			errs = append(errs, invalidAddress(path.Child("username"), errors.New("must be one line without a colon")))
		}
	}
	return errs
}

// invalidAddress does not repeat the value, which may hold a password.
func invalidAddress(path *field.Path, err error) *field.Error {
	return field.Invalid(path, field.OmitValueType{}, err.Error())
}

// parseBaseURL reads a URL that paths are added to.
func parseBaseURL(address string) (*url.URL, egress.Destination, error) {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || strings.ContainsAny(address, " ?#"):
		return nil, egress.Destination{}, errors.New("must look like https://HOST or https://HOST/PATH, without a query")
	case u.User != nil:
		return nil, egress.Destination{}, errors.New("must not hold a user or a password: put the key in a Secret and name that in credentials")
	case !egress.CleanPath(u.Path):
		return nil, egress.Destination{}, errors.New(`must have a plain path, without "..", "//", ";" or "\"`)
	}
	destination, err := egress.OfURL(address)
	return u, destination, err
}

// validateModels covers the agents' models, and the limits that count on their prices.
func validateModels(spec v1alpha1.ContractSpec) field.ErrorList {
	var errs field.ErrorList
	var priced *field.Path
	for _, limit := range []struct {
		amount v1alpha1.Amount
		path   *field.Path
	}{
		{spec.Budget.Cost, specPath.Child("budget", "cost")},
		{spec.Pace.DailyCost, specPath.Child("pace", "dailyCost")},
	} {
		if limit.amount == "" {
			continue
		}
		if priced = limit.path; limit.amount.Micros() == 0 {
			errs = append(errs, field.Invalid(limit.path, limit.amount, "must be above 0: leave it out for no limit"))
		}
	}
	for i, agent := range spec.Agents {
		model, path := agent.Model, specPath.Child("agents").Index(i).Child("model")
		if model == nil {
			continue
		}
		switch spoken := harnessAPIs[agent.Harness]; {
		case spoken == "" && model.API == "":
			errs = append(errs, field.Required(path.Child("api"), "say which API this agent calls: Messages, Responses or Chat"))
		case spoken != "" && model.API != "" && model.API != spoken:
			errs = append(errs, field.Invalid(path.Child("api"), model.API, fmt.Sprintf("%s calls the %s API: leave this field out", agent.Harness, spoken)))
		}
		if _, _, err := parseBaseURL(model.BaseURL); model.BaseURL != "" && err != nil {
			errs = append(errs, invalidAddress(path.Child("baseURL"), err))
		}
		if priced != nil && model.Prices == nil {
			errs = append(errs, field.Required(path.Child("prices"), priced.String()+" cannot be counted without this model's prices"))
		}
	}
	return errs
}

// plaintextWarnings names the keys that would travel unencrypted.
func plaintextWarnings(spec v1alpha1.ContractSpec) []string {
	var warnings []string
	check := func(address string, path *field.Path) {
		if u, _, err := parseBaseURL(address); err == nil && u.Scheme == "http" {
			warnings = append(warnings, path.String()+": over http:// the key travels unencrypted; use https://")
		}
	}
	for i, agent := range spec.Agents {
		if agent.Model != nil && agent.Model.Credentials != nil {
			check(agent.Model.BaseURL, specPath.Child("agents").Index(i).Child("model", "baseURL"))
		}
	}
	if e := spec.Context.Memory.Embeddings; e != nil && e.Credentials != nil {
		check(e.BaseURL, specPath.Child("context", "memory", "embeddings", "baseURL"))
	}
	for i, repo := range spec.Repositories {
		if repo.Forge != nil {
			check(repo.Forge.URL, specPath.Child("repositories").Index(i).Child("forge", "url"))
		}
	}
	for i, registry := range spec.Sandbox.Registries {
		check(registry.URL, specPath.Child("sandbox", "registries").Index(i).Child("url"))
	}
	return warnings
}

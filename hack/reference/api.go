package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// crd and schema hold the parts of a CustomResourceDefinition that the page shows.
type crd struct {
	Spec struct {
		Group string
		Names struct {
			Kind, Plural string
			ShortNames   []string
		}
		Versions []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema schema }
		}
	}
}

type schema struct {
	Type, Format, Description   string
	Properties                  map[string]schema
	Items, AdditionalProperties *schema
	Required, Enum              []string
	Default                     json.RawMessage
	Minimum, Maximum            json.Number
	MinItems, MaxItems          json.Number
	MaxLength, MaxProperties    json.Number
	Rules                       []struct{ Message string } `json:"x-kubernetes-validations"`
}

// kubernetesTypes names the fields whose insides Kubernetes documents.
var kubernetesTypes = map[string]string{"conditions": "Condition", "tolerations": "Toleration"}

func apiPage(crds fs.FS) (*page, error) {
	names, _ := fs.Glob(crds, "*.yaml") // only a malformed pattern fails
	if len(names) == 0 {
		return nil, errors.New("found no CRDs")
	}
	p := newPage("API", "the doc comments in api/v1alpha1")
	p.block("`kubectl explain` shows the same text, as in `kubectl explain agentlane.spec.scope`. Limits of lists and strings are maximums.")
	values := map[string]string{}
	for _, name := range names {
		data, err := fs.ReadFile(crds, name)
		if err != nil {
			return nil, err
		}
		var c crd
		if err := yaml.Unmarshal(data, &c); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, version := range c.Spec.Versions {
			root, kind := version.Schema.OpenAPIV3Schema, c.Spec.Names
			p.block("## " + kind.Kind)
			p.block(fmt.Sprintf("`apiVersion: %s/%s`. Names for kubectl: %s.", c.Spec.Group, version.Name, code(append([]string{kind.Plural}, kind.ShortNames...)...)))
			p.block(prose(root.Description))
			maps.DeleteFunc(root.Properties, func(_ string, s schema) bool { return s.Properties == nil }) // apiVersion, kind and metadata
			writeObjects(p, kind.Kind, root, values)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		p.block("## " + name)
		p.block(prose(values[name]))
	}
	return p, nil
}

// object is a section of the page.
type object struct {
	path string
	schema
}

// writeObjects gives root and each object below it a table. An object that occurs twice has one.
// It adds the named types of list items, such as Glob, to values.
func writeObjects(p *page, kind string, root schema, values map[string]string) {
	sections := []object{{kind, root}}
	for i := 0; i < len(sections); i++ {
		o := sections[i]
		if i > 0 {
			p.block(strings.TrimSpace("### " + o.path + "\n\n" + prose(o.Description)))
		}
		p.table("Field", "Type", "Meaning", "Default and limits")
		next := i + 1
		for _, name := range slices.Sorted(maps.Keys(o.Properties)) {
			field := o.Properties[name]
			prefix, element := unwrap(field)
			typeName := cmp.Or(kubernetesTypes[name], element.Format, element.Type, "integer or string")
			if element.Properties != nil && kubernetesTypes[name] == "" {
				at := slices.IndexFunc(sections, func(s object) bool { return reflect.DeepEqual(s.Properties, element.Properties) })
				if at < 0 {
					if prefix == "" {
						element.Description = "" // the field's row has it
					}
					at, sections = next, slices.Insert(sections, next, object{o.path + "." + name, element})
					next++
				}
				typeName = link("object", sections[at].path)
			} else if prefix != "" && element.Type == "string" && element.Description != "" {
				value, _, _ := strings.Cut(element.Description, " ") // a doc comment starts with its type's name
				typeName, values[value] = link(value, value), element.Description
			}
			limits := limitsOf(field)
			if slices.Contains(o.Required, name) {
				limits = slices.Insert(limits, 0, "required")
			}
			p.row(code(name), prefix+typeName, prose(field.Description), strings.Join(limits, "; "))
		}
	}
}

// unwrap returns what a list or a map holds, and the words that go before its type.
func unwrap(s schema) (prefix string, element schema) {
	switch {
	case s.Items != nil:
		prefix, element = unwrap(*s.Items)
		return "list of " + prefix, element
	case s.AdditionalProperties != nil:
		prefix, element = unwrap(*s.AdditionalProperties)
		return "map of " + prefix, element
	}
	return "", s
}

func limitsOf(s schema) (limits []string) {
	for _, limit := range [][2]string{
		{"default `%s`", strings.Trim(string(s.Default), `"`)}, {"one of %s", code(s.Enum...)},
		{"at least %s", string(cmp.Or(s.Minimum, s.MinItems))}, {"at most %s", string(s.Maximum)},
		{"%s items", string(cmp.Or(s.MaxItems, s.MaxProperties))}, {"%s characters", string(s.MaxLength)},
	} {
		if limit[1] != "" {
			limits = append(limits, fmt.Sprintf(limit[0], limit[1]))
		}
	}
	for _, rule := range s.Rules {
		limits = append(limits, prose(rule.Message))
	}
	if element := cmp.Or(s.Items, s.AdditionalProperties); element != nil {
		if each := limitsOf(*element); each != nil {
			limits = append(limits, "each: "+strings.Join(each, "; "))
		}
	}
	return limits
}

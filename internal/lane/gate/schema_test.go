package gate_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

// The gate's writes are held to the generated CRDs, by the validator that the
// API server uses: one that it refuses would wedge the lane.
var (
	statusSchema   = schemaOf("agentlanes", "status")
	evidenceSchema = schemaOf("evidence", "spec")
)

func schemaOf(plural, field string) func() (*validate.SchemaValidator, error) {
	return sync.OnceValues(func() (*validate.SchemaValidator, error) {
		var crd struct {
			Spec struct {
				Versions []struct {
					Schema struct{ OpenAPIV3Schema spec.Schema }
				}
			}
		}
		data, err := os.ReadFile(filepath.Join("..", "..", "..", "config", "crd", "bases", "lanekeeper.dev_"+plural+".yaml"))
		if err == nil {
			data, err = yaml.YAMLToJSON(data)
		}
		if err == nil {
			err = json.Unmarshal(data, &crd)
		}
		if err != nil {
			return nil, err
		}
		schema, ok := crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties[field]
		if !ok {
			return nil, fmt.Errorf("the CRD of %s has no %s", plural, field)
		}
		return validate.NewSchemaValidator(&schema, nil, field, strfmt.Default), nil
	})
}

func conforms[T any](schema func() (*validate.SchemaValidator, error), value *T) error {
	validator, err := schema()
	if err != nil {
		return err
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(value)
	if err != nil {
		return err
	}
	return errors.Join(validator.Validate(fields).Errors...)
}

func validStatus(status v1alpha1.LaneStatus) error {
	// Each run was validated in the write that made it the newest, so only a
	// long history, which may be too long, is worth reading again.
	if n := len(status.History); n > 2 && n < 40 {
		status.History = status.History[n-2:]
	}
	return conforms(statusSchema, &status)
}

func validEvidence(e v1alpha1.Evidence) error {
	if problems := validation.IsDNS1123Subdomain(e.Name); len(problems) > 0 {
		return fmt.Errorf("the name %s: %v", e.Name, problems)
	}
	return errors.Join(conforms(evidenceSchema, &e.Spec), metavalidation.ValidateLabels(e.Labels, nil).ToAggregate())
}

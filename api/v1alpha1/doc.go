// Package v1alpha1 holds Lanekeeper's three kinds: an AgentLane asks for a
// change, a BackpressureContract says what is forbidden and what must be
// proven, and Evidence records one result for one revision.
//
// +kubebuilder:object:generate=true
// +groupName=lanekeeper.dev
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// GroupVersion names this API.
	GroupVersion = schema.GroupVersion{Group: "lanekeeper.dev", Version: "v1alpha1"}

	schemeBuilder = runtime.NewSchemeBuilder(func(s *runtime.Scheme) error {
		s.AddKnownTypes(GroupVersion,
			&AgentLane{}, &AgentLaneList{},
			&BackpressureContract{}, &BackpressureContractList{},
			&Evidence{}, &EvidenceList{},
		)
		metav1.AddToGroupVersion(s, GroupVersion)
		return nil
	})

	// AddToScheme registers this API's kinds.
	AddToScheme = schemeBuilder.AddToScheme
)

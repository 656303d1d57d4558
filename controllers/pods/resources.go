package pods

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
)

func sandboxResources(own v1alpha1.Resources) corev1.ResourceRequirements {
	r := corev1.ResourceRequirements{Requests: quantities("100m", "256Mi", "256Mi"), Limits: quantities("2", "4Gi", "10Gi")}
	// A default gives way to what the contract sets, so that no request is above its limit.
	set := func(name corev1.ResourceName, request, limit *resource.Quantity) {
		if request != nil {
			r.Requests[name] = *request
		}
		if limit != nil {
			r.Limits[name] = *limit
		}
		if request := r.Requests[name]; request.Cmp(r.Limits[name]) <= 0 {
			return
		}
		if limit == nil {
			r.Limits[name] = r.Requests[name]
		} else {
			r.Requests[name] = r.Limits[name]
		}
	}
	set(corev1.ResourceCPU, own.Requests.CPU, own.Limits.CPU)
	set(corev1.ResourceMemory, own.Requests.Memory, own.Limits.Memory)
	set(corev1.ResourceEphemeralStorage, own.Requests.EphemeralStorage, own.Limits.EphemeralStorage)
	return r
}

// trustedResources gives room for the largest snapshot, twice, to the container
// that has no sandbox beside it. Elsewhere volumes count against the sum of the
// pod's limits, which the contract's limit should decide.
func trustedResources(container string) corev1.ResourceRequirements {
	disk := "256Mi"
	if container == gitContainer {
		disk = "10Gi"
	}
	return corev1.ResourceRequirements{Requests: quantities("20m", "64Mi", "16Mi"), Limits: quantities("2", "2Gi", disk)}
}

func quantities(cpu, memory, disk string) corev1.ResourceList {
	return corev1.ResourceList{
		corev1.ResourceCPU:              resource.MustParse(cpu),
		corev1.ResourceMemory:           resource.MustParse(memory),
		corev1.ResourceEphemeralStorage: resource.MustParse(disk),
	}
}

package pods

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/text"
)

// Bounds of a run's images in the status' schema.
const (
	maxImages      = 32
	maxImageName   = 255
	maxImageDigest = 135
)

// resolved lists the distinct images of a pod that the kubelet has pulled, ours first.
func resolved(pod *corev1.Pod, statuses []corev1.ContainerStatus) []v1alpha1.ResolvedImage {
	var images []v1alpha1.ResolvedImage
	for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
		i := slices.IndexFunc(statuses, func(s corev1.ContainerStatus) bool { return s.Name == container.Name })
		if i < 0 || statuses[i].ImageID == "" {
			continue
		}
		name, _, _ := strings.Cut(container.Image, "@")
		id := statuses[i].ImageID
		image := v1alpha1.ResolvedImage{Name: text.Line(name, maxImageName), Digest: text.Line(id[strings.LastIndex(id, "@")+1:], maxImageDigest)}
		if len(images) < maxImages && !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}

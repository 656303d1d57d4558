package pods

import (
	"maps"
	"path"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/digest"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// annotationSpec holds the digest of the watcher's spec as it was built, before admission added to it.
const annotationSpec = "lanekeeper.dev/spec"

// Watcher returns a workspace's watcher, which is placed as the sandbox says. Each repository must have a forge.
func Watcher(workspace string, repositories []protocol.RepositoryAccess, sandbox v1alpha1.Sandbox, installation Installation) (*corev1.Pod, error) {
	encoded, err := protocol.Task{
		Version: protocol.Version, Lane: protocol.Lane{Namespace: workspace, Name: protocol.WatcherLane},
		Gateway: installation.Gateway, Watch: repositories,
	}.Encode()
	if err != nil {
		return nil, err
	}
	pod := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace: workspace, Name: protocol.WatcherPod,
			Labels: map[string]string{LabelManagedBy: Manager, "app.kubernetes.io/component": "watcher"},
		},
		Spec: restricted(sandbox),
	}
	b := builder{spec: &pod.Spec, image: installation.RunnerImage, task: encoded}
	b.addToken()
	container := b.trusted("watcher", protocol.CommandWatch, b.forgeKeys(repositories))
	container.Resources = corev1.ResourceRequirements{Requests: quantities("10m", "32Mi", "16Mi"), Limits: quantities("500m", "512Mi", "256Mi")}
	pod.Spec.Containers = []corev1.Container{container}
	pod.Annotations = map[string]string{
		annotationSpec: digest.JSON(pod.Spec),
		// Its emptyDir would otherwise keep a node from being scaled down for as long as a pull request is open.
		"cluster-autoscaler.kubernetes.io/safe-to-evict": "true",
	}
	return pod, nil
}

// forgeKeys mounts, in one volume, only the keys that signing in to the forges takes. Each Secret is a directory.
func (b *builder) forgeKeys(repositories []protocol.RepositoryAccess) corev1.VolumeMount {
	keys := map[string][]string{}
	for _, repo := range repositories {
		keys[repo.Secret] = append(keys[repo.Secret], "ca.crt")
		if own := repo.Forge.Secret; own == "" {
			keys[repo.Secret] = append(keys[repo.Secret], "password")
		} else {
			keys[own] = append(keys[own], "ca.crt", "token", "app-id", "installation-id", "private-key")
		}
	}
	delete(keys, "")
	var sources []corev1.VolumeProjection
	for _, name := range slices.Sorted(maps.Keys(keys)) {
		source := &corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: name}, Optional: new(true)}
		slices.Sort(keys[name])
		for _, key := range slices.Compact(keys[name]) {
			source.Items = append(source.Items, corev1.KeyToPath{Key: key, Path: path.Join(name, key)})
		}
		sources = append(sources, corev1.VolumeProjection{Secret: source})
	}
	return b.mount("forge-credentials", protocol.SecretsDir, corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{Sources: sources}})
}

const (
	// watcherStart is how long a watcher may take to find a node and its image before lanes are told.
	watcherStart = time.Minute
	// watcherLife keeps a watcher that ends at once from being made again at once.
	watcherLife = 30 * time.Second
	// watcherTrial is how long a watcher is kept although nothing is heard from it.
	watcherTrial = 3 * time.Minute
)

// ObserveWatcher says whether a watcher must give way to the wanted one, and else what it is stuck on, if anything.
func ObserveWatcher(pod, wanted *corev1.Pod, silent bool, now time.Time) (replace bool, problem string) {
	age := now.Sub(pod.CreationTimestamp.Time)
	waiting, _, _ := holdUp(pod, pod.Status.ContainerStatuses)
	switch {
	case pod.DeletionTimestamp != nil, pod.Annotations[annotationSpec] != wanted.Annotations[annotationSpec]:
		return true, ""
	case pod.Status.Phase == corev1.PodFailed, pod.Status.Phase == corev1.PodSucceeded:
		return age >= watcherLife, ""
	case waiting == "":
		return silent && age >= watcherTrial, ""
	case age < watcherStart:
		return false, ""
	case pod.Status.StartTime == nil: // the scheduler's own words change with the nodes
		return false, "no node takes the pod " + pod.Name + ": kubectl describe says why"
	}
	return false, "the pod " + pod.Name + " is stuck: " + waiting
}

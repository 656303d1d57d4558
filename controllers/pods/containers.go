package pods

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The containers of a lane's pods. The sandboxes and the services are untrusted.
const (
	stageContainer   = "stage"
	wardenContainer  = "warden"
	captureContainer = "capture"
	sandboxContainer = "sandbox"
	gitContainer     = "git"
)

const (
	// sandboxUser also runs the capture, which must be able to read whatever the
	// agent writes. They share no processes.
	sandboxUser int64 = 1000
	// stageUser owns what the sandbox may not change.
	stageUser int64 = 65532
)

type builder struct {
	spec    *corev1.PodSpec
	image   string
	task    string
	sandbox v1alpha1.Sandbox
	token   corev1.VolumeMount
}

// addToken adds a token that is bound to this pod, and that only the gateway accepts.
func (b *builder) addToken() {
	b.token = b.mount("gateway-token", path.Dir(protocol.TokenFile), corev1.VolumeSource{Projected: &corev1.ProjectedVolumeSource{
		Sources: []corev1.VolumeProjection{{ServiceAccountToken: &corev1.ServiceAccountTokenProjection{
			Audience: protocol.Audience, Path: path.Base(protocol.TokenFile), ExpirationSeconds: new(int64(3600)),
		}}},
	}})
}

func (b *builder) addGitContainer(task protocol.Task) {
	mounts := b.keys(task)
	for _, m := range task.Mounts() {
		mounts = append(mounts, b.secret(m.Volume, m.Dir, m.Secret))
	}
	b.spec.Containers = []corev1.Container{b.trusted(gitContainer, protocol.CommandRun, mounts...)}
}

func (b *builder) addSandboxes(task protocol.Task) {
	shared := b.scratch("shared", protocol.SharedDir)
	volume := b.scratch("workspace", protocol.StageDir)
	workspace := corev1.VolumeMount{Name: volume.Name, MountPath: protocol.WorkspaceDir, SubPath: protocol.WorkspaceSubPath}

	stage := b.trusted(stageContainer, protocol.CommandStage, shared, volume)
	if task.LocksPaths() {
		stage.SecurityContext.RunAsUser = new(stageUser)
	}
	warden := b.trusted(wardenContainer, protocol.CommandRun, append(b.keys(task), shared)...)
	capture := b.own(captureContainer, []string{protocol.SharedRunner, protocol.CommandExecute, protocol.CapturePosition}, shared, workspace)
	b.spec.InitContainers, b.spec.Containers = []corev1.Container{stage}, []corev1.Container{warden, capture}

	// The kubelet pulls and starts in order, so a service's image has arrived by the
	// time that the sandboxes answer and the warden starts to wait for its port.
	b.addServices(task.Services())

	shared.ReadOnly, workspace.ReadOnly = true, task.Agent != nil && task.Agent.Purpose == protocol.PurposeReview
	mounts := []corev1.VolumeMount{shared, workspace, b.scratch("home", protocol.HomeDir), b.scratch("sandbox-tmp", "/tmp")}
	cover := func(path string) {
		mounts = append(mounts, corev1.VolumeMount{Name: shared.Name, MountPath: path, SubPath: strings.TrimPrefix(path, "/"), ReadOnly: true})
	}
	if dir := task.ManagedDir(); dir != "" {
		cover(dir)
	}
	if task.LocksPaths() {
		cover(protocol.SystemGitConfig)
	}
	for i, image := range task.Images {
		b.spec.Containers = append(b.spec.Containers, corev1.Container{
			Name:            sandboxName(i),
			Image:           image,
			Command:         []string{protocol.SharedRunner, protocol.CommandExecute, strconv.Itoa(i)},
			Resources:       sandboxResources(b.sandbox.Resources),
			SecurityContext: unprivileged(),
			VolumeMounts:    mounts,
		})
	}
	if name := b.sandbox.RuntimeClassName; name != "" {
		b.spec.RuntimeClassName = &name
	}
}

func sandboxName(i int) string {
	if i == 0 {
		return sandboxContainer
	}
	return fmt.Sprintf("%s-%d", sandboxContainer, i)
}

// keys mounts the models' keys and the registries' tokens, and nothing else of their Secrets.
func (b *builder) keys(task protocol.Task) []corev1.VolumeMount {
	items := map[string][]corev1.KeyToPath{}
	for _, key := range task.Keys() {
		if item := (corev1.KeyToPath{Key: key.Key, Path: key.Key}); !slices.Contains(items[key.Secret], item) {
			items[key.Secret] = append(items[key.Secret], item)
		}
	}
	var mounts []corev1.VolumeMount
	for i, name := range slices.Sorted(maps.Keys(items)) {
		mounts = append(mounts, b.secret(fmt.Sprintf("secret-%d", i), path.Join(protocol.SecretsDir, name), name, items[name]...))
	}
	return mounts
}

// trusted is a container of our own that knows the task, and may speak to the gateway.
func (b *builder) trusted(name, command string, mounts ...corev1.VolumeMount) corev1.Container {
	container := b.own(name, []string{protocol.ImageRunner, command}, append(mounts, b.token)...)
	container.Env = []corev1.EnvVar{{Name: protocol.TaskVariable, Value: b.task}}
	return container
}

// own is a container that runs only our code.
func (b *builder) own(name string, command []string, mounts ...corev1.VolumeMount) corev1.Container {
	security := unprivileged()
	security.ReadOnlyRootFilesystem = new(true)
	return corev1.Container{
		Name:            name,
		Image:           b.image,
		Command:         command,
		Resources:       trustedResources(name),
		SecurityContext: security,
		VolumeMounts:    append(mounts, b.scratch(name+"-tmp", "/tmp")),
	}
}

func unprivileged() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
}

// secret is optional, so that the runner can name a missing one. The kubelet
// would wait for it, and say why only in an Event.
func (b *builder) secret(volume, at, name string, items ...corev1.KeyToPath) corev1.VolumeMount {
	return b.mount(volume, at, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name, Items: items, Optional: new(true)}})
}

func (b *builder) scratch(name, at string) corev1.VolumeMount {
	return b.mount(name, at, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
}

func (b *builder) mount(name, at string, source corev1.VolumeSource) corev1.VolumeMount {
	b.spec.Volumes = append(b.spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	return corev1.VolumeMount{Name: name, MountPath: at, ReadOnly: source.EmptyDir == nil}
}

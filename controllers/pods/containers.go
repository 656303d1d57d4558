package pods

import (
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// The containers of a lane's pods. Only the sandbox is untrusted.
const (
	stageContainer   = "stage"
	wardenContainer  = "warden"
	sandboxContainer = "sandbox"
	gitContainer     = "git"
)

const (
	// sandboxUser also runs the warden, which must be able to read whatever the
	// agent writes. They share no processes and no secrets.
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

func (b *builder) addGitContainer(repo protocol.Repository) {
	git := b.trusted(gitContainer, protocol.CommandRun)
	if repo.Secret != "" {
		git.VolumeMounts = append(git.VolumeMounts, b.secret("git-credentials", protocol.GitSecretDir, repo.Secret))
	}
	b.spec.Containers = []corev1.Container{git}
}

func (b *builder) addSandbox(image string) {
	shared := b.scratch("shared", protocol.SharedDir)
	volume := b.scratch("workspace", protocol.StageDir)
	workspace := corev1.VolumeMount{Name: volume.Name, MountPath: protocol.WorkspaceDir, SubPath: protocol.WorkspaceSubPath}

	stage := b.trusted(stageContainer, protocol.CommandStage, shared, volume)
	stage.SecurityContext.RunAsUser = new(stageUser)
	warden := b.trusted(wardenContainer, protocol.CommandRun, shared, workspace)

	shared.ReadOnly = true
	sandbox := corev1.Container{
		Name:            sandboxContainer,
		Image:           image,
		Command:         []string{protocol.SharedRunner, protocol.CommandExecute},
		Resources:       sandboxResources(b.sandbox.Resources),
		SecurityContext: unprivileged(),
		VolumeMounts:    []corev1.VolumeMount{shared, workspace, b.scratch("home", protocol.HomeDir), b.scratch("sandbox-tmp", "/tmp")},
	}
	b.spec.InitContainers, b.spec.Containers = []corev1.Container{stage}, []corev1.Container{warden, sandbox}
	if name := b.sandbox.RuntimeClassName; name != "" {
		b.spec.RuntimeClassName = &name
	}
}

// trusted is a container that runs only our code, and may speak to the gateway.
func (b *builder) trusted(name, command string, mounts ...corev1.VolumeMount) corev1.Container {
	security := unprivileged()
	security.ReadOnlyRootFilesystem = new(true)
	return corev1.Container{
		Name:            name,
		Image:           b.image,
		Command:         []string{protocol.ImageRunner, command},
		Env:             []corev1.EnvVar{{Name: protocol.TaskVariable, Value: b.task}},
		Resources:       trustedResources(name),
		SecurityContext: security,
		VolumeMounts:    append(mounts, b.token, b.scratch(name+"-tmp", "/tmp")),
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
func (b *builder) secret(volume, at, name string) corev1.VolumeMount {
	return b.mount(volume, at, corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name, Optional: new(true)}})
}

func (b *builder) scratch(name, at string) corev1.VolumeMount {
	return b.mount(name, at, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
}

func (b *builder) mount(name, at string, source corev1.VolumeSource) corev1.VolumeMount {
	b.spec.Volumes = append(b.spec.Volumes, corev1.Volume{Name: name, VolumeSource: source})
	return corev1.VolumeMount{Name: name, MountPath: at, ReadOnly: source.EmptyDir == nil}
}

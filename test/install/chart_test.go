package install

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/lanekeeper/lanekeeper/test/expect"
)

const (
	template  = `helm template lanekeeper --namespace lanekeeper-system --kube-version 1.32.0 `
	chart     = template + `charts/lanekeeper --set image.repository="$IMAGE" --set-string image.tag="$TAG" `
	allValues = ` --values test/install/testdata/values.yaml`
)

// objects maps KIND/NAME to an object.
type objects map[string]*unstructured.Unstructured

func (sh *shell) objects(script string) objects {
	sh.t.Helper()
	all := objects{}
	for document := range strings.SplitSeq(sh.run(script), "\n---\n") {
		var object unstructured.Unstructured
		expect.NoError(sh.t, yaml.Unmarshal([]byte(document), &object))
		all[object.GetKind()+"/"+object.GetName()] = &object
	}
	return all
}

// kustomized renders parts of config/ as a user's overlay would, without the generator.
func (sh *shell) kustomized(parts string) objects {
	sh.t.Helper()
	return sh.objects(`cp -R config "$SCRATCH"
		echo "{resources: [` + parts + `], images: [{name: lanekeeper, newName: $IMAGE, newTag: '$TAG'}]}" >"$SCRATCH/kustomization.yaml"
		kubectl kustomize "$SCRATCH"`)
}

// forHelm makes the two changes that the chart is meant to make.
func (all objects) forHelm() objects {
	delete(all, "Namespace/lanekeeper-system")
	for _, object := range all {
		if object.GetLabels()["lanekeeper.dev/keep"] != "" {
			_ = unstructured.SetNestedField(object.Object, "keep", "metadata", "annotations", "helm.sh/resource-policy")
		}
	}
	return all
}

func typed[T any](t *testing.T, all objects, name string) (object T) {
	t.Helper()
	if all[name] == nil {
		t.Fatalf("there is no %s", name)
	}
	expect.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(all[name].Object, &object, true))
	return object
}

func TestEveryWayInstallsTheSameObjects(t *testing.T) {
	sh := newShell(t)
	want := sh.kustomized("config/default")
	expect.Equal(t, "install.yaml", sh.objects(`sed "s|LANEKEEPER_IMAGE|$IMAGE:$TAG|" install.yaml`), want)
	expect.Equal(t, "the chart", sh.objects(chart), want.forHelm())
	for _, option := range []string{"monitoring", "dashboard"} {
		expect.Equal(t, "the chart with "+option, sh.objects(chart+"--set "+option+".enabled=true"), sh.kustomized("config/default, config/"+option).forHelm())
	}
	expect.Equal(t, "the chart with replicas", sh.objects(chart+"--set manager.replicas=2,gateway.replicas=2,store.bucketSecret=lanekeeper-bucket"),
		sh.kustomized("config/available").forHelm())
}

func TestValuesReachTheObjects(t *testing.T) {
	sh := newShell(t)
	defaults, all := sh.objects(chart+"--set dashboard.enabled=true"), sh.objects(template+"charts/lanekeeper"+allValues)
	const image = "registry.example.com:5000/lanekeeper:v2"
	for name, changes := range map[string]string{
		"manager": `
replicas: 2
template:
  metadata:
    annotations: {example.com/team: platform}
    labels: {team: platform}
  spec:
    nodeSelector: {pool: system}
    tolerations: [{key: system, operator: Exists}]
    affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: spot, operator: DoesNotExist}]}]}}}
    topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
    priorityClassName: high
    hostAliases: [{ip: 10.20.0.1, hostnames: [git.corp.example.com]}]`,
		"gateway":   `template: {spec: {nodeSelector: {pool: storage}}}`,
		"dashboard": `template: {spec: {nodeSelector: {pool: web}}}`,
	} {
		want := typed[appsv1.Deployment](t, defaults, "Deployment/lanekeeper-"+name).Spec
		expect.NoError(t, yaml.UnmarshalStrict([]byte(changes), &want))
		want.Template.Spec.ImagePullSecrets = []corev1.LocalObjectReference{{Name: "registry"}}
		c := &want.Template.Spec.Containers[0]
		c.Image, c.ImagePullPolicy = image, corev1.PullAlways
		c.Resources = corev1.ResourceRequirements{Requests: corev1.ResourceList{"cpu": resource.MustParse("1")}}
		switch name {
		case "dashboard":
			c.Args = append(c.Args, "--details=true", "--host=lanes.example.com,wall.example.com", "--workspace=shop")
		case "gateway":
			c.Args = append(c.Args, "--artifact-retention=2160h", "--memory-retention=4320h", "--record-retention=8760h", "--sweep-grace=12h", "--sweep-interval=2h")
		case "manager":
			c.Args, c.Env[1].Value = append(c.Args, "--lane-retention=720h", "--seal-deadline=1h30m"), image
			c.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 2}}}
			c.Resources = corev1.ResourceRequirements{Limits: corev1.ResourceList{"memory": resource.MustParse("3Gi")}}
		}
		expect.Equal(t, name, typed[appsv1.Deployment](t, all, "Deployment/lanekeeper-"+name).Spec, want)
	}

	for _, name := range []string{"ServiceMonitor/lanekeeper", "PrometheusRule/lanekeeper"} {
		expect.Equal(t, name, all[name].GetLabels(), map[string]string{"app.kubernetes.io/name": "lanekeeper", "release": "prometheus"})
	}
	claim := typed[corev1.PersistentVolumeClaim](t, all, "PersistentVolumeClaim/lanekeeper-store").Spec
	expect.Equal(t, "the claim", claim.Resources.Requests.Storage().String()+" "+*claim.StorageClassName, "200Gi fast")
	expect.Equal(t, "the network settings", typed[corev1.Secret](t, all, "Secret/lanekeeper-network").Data, map[string][]byte{
		"ca.crt":          []byte("-----BEGIN CERTIFICATE-----\n"),
		"proxy":           []byte("http://proxy.corp.example.com:3128"),
		"noProxy":         []byte(".corp.example.com,10.0.0.0/8"),
		"allowedNetworks": []byte("10.20.0.0/16"),
	})
}

func TestChartRefuses(t *testing.T) {
	sh := newShell(t)
	for flags, want := range map[string]string{
		"--namespace tools":                        "only in the namespace lanekeeper-system",
		"--kube-version 1.31.9":                    "kubeVersion",
		"--set image.repository=":                  "Name the image",
		"--set imagePullSecret=registry":           "imagePullSecret",
		"--set manager.nodeselector.pool=system":   "nodeselector",
		"--set gateway.resources.limit.cpu=1":      "limit",
		"--set gateway.replicas=2":                 "cannot share a volume",
		"--set manager.sealDeadline=ten":           "sealDeadline",
		"--set store.size=10GB":                    "size",
		"--set network.ca=company-ca.pem":          "network/ca",
		"--set network.proxy=proxy.example.com:80": "network/proxy",
	} {
		sh.refuses(chart+flags, want)
	}
}

func TestPackageIsPinnedToItsImage(t *testing.T) {
	sh := newShell(t)
	image := "registry.example.com:5000/acme/lanekeeper:v1.2.3@sha256:" + strings.Repeat("a", 64)
	sh.run(`mkdir "$SCRATCH/dist" && touch "$SCRATCH/dist/plugin.zip" && hack/package.sh v1.2.3 ` + image + ` "$SCRATCH/dist"`)
	expect.Equal(t, "checksums", sh.run(`cd "$SCRATCH/dist" && sha256sum --check checksums.txt`), "install.yaml: OK\nlanekeeper-1.2.3.tgz: OK\nplugin.zip: OK\n")
	plain := sh.objects(`cat "$SCRATCH/dist/install.yaml"`)
	expect.Equal(t, "the image", typed[appsv1.Deployment](t, plain, "Deployment/lanekeeper-manager").Spec.Template.Spec.Containers[0].Image, image)
	expect.Equal(t, "the chart", sh.objects(template+`"$SCRATCH/dist/lanekeeper-1.2.3.tgz"`), plain.forHelm())

	sh.refuses(`hack/package.sh 1.2 "$IMAGE:$TAG" "$SCRATCH"`, "must look like v1.2.3")
	sh.refuses(`hack/package.sh v1.2.3 registry.example.com:5000/lanekeeper "$SCRATCH"`, "needs a tag")
	sh.refuses(`hack/package.sh v1.2.3 '' "$SCRATCH"`, "name the image")
}

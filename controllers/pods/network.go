package pods

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	meta "k8s.io/client-go/applyconfigurations/meta/v1"
	networking "k8s.io/client-go/applyconfigurations/networking/v1"

	"github.com/lanekeeper/lanekeeper/api/v1alpha1"
	"github.com/lanekeeper/lanekeeper/internal/protocol"
)

// NetworkPolicy lets a workspace's sandboxed pods reach the gateway and nothing
// else, not even DNS, and lets nothing reach them.
func NetworkPolicy(workspace, operatorNamespace string) *networking.NetworkPolicyApplyConfiguration {
	gateway := networking.NetworkPolicyPeer().
		WithNamespaceSelector(meta.LabelSelector().WithMatchLabels(map[string]string{corev1.LabelMetadataName: operatorNamespace})).
		WithPodSelector(meta.LabelSelector().WithMatchLabels(map[string]string{
			"app.kubernetes.io/name":      "lanekeeper",
			"app.kubernetes.io/component": "gateway",
		}))
	port := networking.NetworkPolicyPort().WithProtocol(corev1.ProtocolTCP).WithPort(intstr.FromInt32(protocol.GatewayPort))

	return networking.NetworkPolicy("lanekeeper-sandbox", workspace).
		WithLabels(map[string]string{"app.kubernetes.io/managed-by": "lanekeeper"}).
		WithSpec(networking.NetworkPolicySpec().
			WithPodSelector(meta.LabelSelector().WithMatchLabels(map[string]string{v1alpha1.LabelSandbox: "true"})).
			WithPolicyTypes(networkingv1.PolicyTypeIngress, networkingv1.PolicyTypeEgress).
			WithEgress(networking.NetworkPolicyEgressRule().WithTo(gateway).WithPorts(port)))
}

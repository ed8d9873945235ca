package argoinstall

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/remotecommand"
	watchtools "k8s.io/client-go/tools/watch"

	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/model/podstate"
)

const controller = "argocd-application-controller"

var workloads = []string{controller, "argocd-redis", "argocd-repo-server", "argocd-server"}

// reachPeers runs in the controller's Pod. A Service gets its rules a moment after its Pod turns Ready,
// and nothing announces that.
const reachPeers = `for peer in argocd-redis/6379 argocd-repo-server/8081; do
	until timeout "$0" bash -c ": </dev/tcp/$peer" 2>/dev/null; do sleep 0.05; done
done`

// Wait returns when Argo's workloads are Ready and the controller reaches its peers by their names.
func Wait(ctx context.Context, config *rest.Config, namespace string) error {
	if err := WaitReady(ctx, config, namespace); err != nil {
		return err
	}
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	eachTry := fmt.Sprint(timeout.Scaled(time.Second).Seconds())
	request := client.CoreV1().RESTClient().Post().Namespace(namespace).Resource("pods").Name(controller+"-0").
		SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{Command: []string{"bash", "-c", reachPeers, eachTry}, Stderr: true},
			scheme.ParameterCodec)
	executor, err := remotecommand.NewSPDYExecutor(config, http.MethodPost, request.URL())
	if err != nil {
		return err
	}
	if err := executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stderr: io.Discard}); err != nil {
		return fmt.Errorf("the controller cannot reach Redis and the repo server through cluster DNS: %w", err)
	}
	return nil
}

// WaitReady returns when Argo's workloads are Ready.
func WaitReady(ctx context.Context, config *rest.Config, namespace string) error {
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	pods := map[string]*corev1.Pod{}
	source := cache.NewListWatchFromClient(client.CoreV1().RESTClient(), "pods", namespace, fields.Everything())
	_, err = watchtools.UntilWithSync(ctx, source, &corev1.Pod{}, nil, func(event watch.Event) (bool, error) {
		if pod, ok := event.Object.(*corev1.Pod); ok {
			pods[pod.Name] = pod
			if event.Type == watch.Deleted || pod.DeletionTimestamp != nil {
				delete(pods, pod.Name)
			}
		}
		return len(unready(slices.Collect(maps.Values(pods)))) == 0, nil
	})
	if err != nil {
		return fmt.Errorf("%w: %s",
			cmp.Or(context.Cause(ctx), err), strings.Join(unready(slices.Collect(maps.Values(pods))), "; "))
	}
	return nil
}

// unready says, for each workload that has no Ready Pod, what is the matter.
func unready(pods []*corev1.Pod) []string {
	var problems []string
	for _, workload := range workloads {
		problem := "has no Pod"
		for _, pod := range pods {
			if pod.Labels["app.kubernetes.io/name"] == workload && problem != "" {
				problem = whyNotReady(pod)
			}
		}
		if problem != "" {
			problems = append(problems, workload+" "+problem)
		}
	}
	return problems
}

func whyNotReady(pod *corev1.Pod) string {
	if podstate.HasReadyCondition(&pod.Status) {
		return ""
	}
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodScheduled && condition.Status == corev1.ConditionFalse {
			return "cannot be scheduled: " + condition.Message
		}
	}
	for _, container := range pod.Status.ContainerStatuses {
		if waiting := container.State.Waiting; waiting != nil {
			return strings.TrimSpace("is waiting: " + waiting.Reason + " " + waiting.Message)
		}
	}
	return fmt.Sprintf("is %s and not Ready", pod.Status.Phase)
}
